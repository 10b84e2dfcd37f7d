import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import type { Call } from "../../spec.ts";
import { memoise } from "./memoise.ts";
import { asRecord } from "./recipe.ts";

export type Document = Readonly<Record<string, unknown>>;

function reader(parse: (text: string) => unknown): (call: Call, file: string) => Document | undefined {
  const parsed = memoise((text) => {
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
export const readToml = reader((text) => parseToml(text));
export const readYaml = reader((text) => parseYaml(text, { merge: true, logLevel: "error" }));
