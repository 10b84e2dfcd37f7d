import { memoise } from "../shared.ts";
import { onDemand } from "../../on-demand.ts";
import type { Call } from "../../specs/spec.ts";
import { asRecord } from "./recipe.ts";

export type Document = Readonly<Record<string, unknown>>;

function reader(load: () => Promise<(text: string) => unknown>): (call: Call, file: string) => Document | undefined {
  const parser = onDemand(load);
  const parsed = memoise((text) => {
    const parse = parser();
    try {
      return asRecord(parse(text));
    } catch {
      return undefined;
    }
  });
  return (call, file) => {
    const text = call.disk.readText(file);
    return text === undefined ? undefined : parsed(text);
  };
}

/** Both give `undefined` for a file that is missing or malformed. */
export const readToml = reader(async () => (await import("smol-toml")).parse);
export const readYaml = reader(async () => {
  const { parse } = await import("yaml");
  return (text) => parse(text, { merge: true, logLevel: "error" });
});
