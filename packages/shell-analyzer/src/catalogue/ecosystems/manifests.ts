// The name gives bundlers the ES build: they cannot follow the UMD one.
import { parse as parseWithComments } from "#jsonc";
import type { Call } from "../../specs/spec.ts";
import { keepingLatest } from "../shared.ts";
import { readToml, readYaml } from "../tasks/documents.ts";

const parseJson = keepingLatest((text): unknown => parseWithComments(text, [], { allowTrailingComma: true }));

/** The data in a project's JSON, YAML or TOML file. `undefined` if it cannot be read. */
export function readManifest(call: Call, file: string): unknown {
  if (file.endsWith(".yaml")) return readYaml(call, file);
  if (!/\.jsonc?$/.test(file)) return readToml(call, file);
  const text = call.disk.readText(file);
  return text === undefined ? undefined : parseJson(text);
}

const isTable = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null;

export function field(data: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);
}

export const keysOf = (table: unknown): string[] => (isTable(table) ? Object.keys(table) : []);

/** A string, or the strings of a list. */
export const stringsOf = (value: unknown): string[] => [value].flat().filter((entry) => typeof entry === "string");
