import { memoise } from "../shared.ts";
import { onDemand } from "../../on-demand.ts";
import type { Call } from "../../specs/spec.ts";
import { asRecord } from "./recipe.ts";

export type Document = Readonly<Record<string, unknown>>;

function parserOf(load: () => Promise<(text: string) => unknown>): (text: string) => Document | undefined {
  const parser = onDemand(load);
  return memoise((text) => {
    const parse = parser();
    try {
      return asRecord(parse(text));
    } catch {
      return undefined;
    }
  });
}

const reader = (parse: (text: string) => Document | undefined) => (call: Call, file: string) => {
  const text = call.disk.readText(file);
  return text === undefined ? undefined : parse(text);
};

export const parseYaml = parserOf(async () => {
  const { parse } = await import("yaml");
  return (text) => parse(text, { merge: true, logLevel: "error" });
});

/** Both give `undefined` for a file that is missing or malformed. */
export const readToml = reader(parserOf(async () => (await import("smol-toml")).parse));
export const readYaml = reader(parseYaml);
