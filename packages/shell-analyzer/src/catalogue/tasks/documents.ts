import { type Fields, fieldsOf } from "@piexis/shared";
import { toml, yaml } from "../../../parsers.cjs";
import type { Call } from "../../specs/spec.ts";
import { memoise } from "../shared.ts";

export type Document = Fields;

function parserOf(load: () => (text: string) => unknown): (text: string) => Document | undefined {
  return memoise((text) => {
    const parse = load();
    try {
      return fieldsOf(parse(text));
    } catch {
      return undefined;
    }
  });
}

const reader = (parse: (text: string) => Document | undefined) => (call: Call, file: string) => {
  const text = call.disk.readText(file);
  return text === undefined ? undefined : parse(text);
};

export const parseYaml = parserOf(() => {
  const { parse } = yaml();
  return (text) => parse(text, { merge: true, logLevel: "error" });
});

/** Both give `undefined` for a file that is missing or malformed. */
export const readToml = reader(parserOf(() => toml().parse));
export const readYaml = reader(parseYaml);

/** Task files let one item stand for a list of one. */
export const asList = (value: unknown): readonly unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

export const asText = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
