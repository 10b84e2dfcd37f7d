import { asList, fieldsOf } from "@piexis/shared";
import { converse } from "../../doctor/converse.ts";

/** Only Codex can say whether it trusts a hook. */
export async function problemOf(): Promise<string | undefined> {
  const { result, error } = await converse(
    "codex",
    ["app-server"],
    [
      { id: 1, method: "initialize", params: { clientInfo: { name: "piexis", version: "1" } } },
      { method: "initialized" },
      { id: 2, method: "hooks/list", params: { cwds: [process.cwd()] } },
    ],
  );
  if (error) return `Codex could not list its hooks: ${JSON.stringify(fieldsOf(error).message)}.`;
  const { hooks, warnings } = fieldsOf(asList(fieldsOf(result).data)[0]);
  const own = asList(hooks)
    .map(fieldsOf)
    .filter(({ command }) => /piexis.* hook codex/.test(String(command)));
  if (!own.some(({ eventName }) => eventName === "preToolUse"))
    return ["Codex does not load the hook.", ...asList(warnings)].join(" ");
  if (own.some(({ trustStatus }) => trustStatus !== "trusted" && trustStatus !== "managed"))
    return "Codex does not trust the hooks, and skips them without a word. Start it, open /hooks and trust them.";
  return own.some(({ enabled }) => enabled === false)
    ? "A hook is switched off. Turn it on in Codex's /hooks."
    : undefined;
}
