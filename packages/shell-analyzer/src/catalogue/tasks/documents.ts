import { attempt, type Fields, fieldsOf } from "@piexis/shared";
import { toml, yaml } from "../../../parsers.cjs";
import type { Call } from "../../specs/spec.ts";
import { keepingLatest } from "../shared.ts";

export type Document = Fields;

/** A parser that cannot be loaded is an error, where a text that it refuses is not. */
const parserOf = (load: () => (text: string) => unknown) =>
  keepingLatest((text) => {
    const parse = load();
    return attempt(() => fieldsOf(parse(text)));
  });

export const reader =
  <T>(parse: (text: string) => T) =>
  (call: Call, file: string) => {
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
export const asItems = (value: unknown): readonly unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

export const asScalar = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
