import { asList, fieldsOf } from "@piexis/shared";
import { converse } from "../../doctor/converse.ts";

/** Pi says nothing of a package that has vanished or is filtered out, so we ask it what it has loaded. */
export async function problemOf(): Promise<string | undefined> {
  const { data } = await converse(
    "pi",
    ["--mode", "rpc", "--no-session", "--offline"],
    [{ id: "1", type: "get_commands" }],
  );
  const isLoaded = asList(fieldsOf(data).commands)
    .map(fieldsOf)
    .some(({ name, source }) => name === "piexis-init" && source === "extension");
  return isLoaded
    ? undefined
    : 'Pi does not load Piexis here. See "pi list" for whether it is installed, and "pi config" for whether it is filtered out.';
}
