import { type Fields, isFields, printable } from "@piexis/shared";
import { findNodeAtLocation, type Node } from "jsonc-parser";
import type * as z from "zod/mini";
import { parseJson, versionFault } from "./json.ts";
import type { Problem } from "./standing.ts";
import { type Fault, validate } from "./validate.ts";

export interface Document<Value> {
  /** All that is sound in the file. */
  readonly data: Value | undefined;
  readonly problems: Problem[];
  /** The line of a value, or of the nearest one around it that is there. */
  readonly lineOf: (path: Fault["path"]) => number;
}

/** Leaves out each faulty setting or entry whole: half of a command's spec could make the command look harmless. */
function withoutFaults(value: Fields, faults: readonly Fault[]): Fields {
  const isFaulty = (key: string, entry?: string | number) =>
    faults.some(({ path }) => path[0] === key && path[1] === entry);
  const soundPart = (key: string, setting: unknown) => {
    if (Array.isArray(setting)) return setting.filter((_, index) => !isFaulty(key, index));
    return isFields(setting)
      ? Object.fromEntries(Object.entries(setting).filter(([name]) => !isFaulty(key, name)))
      : setting;
  };
  const sound = Object.entries(value).filter(([key]) => !isFaulty(key));
  return Object.fromEntries(sound.map(([key, setting]) => [key, soundPart(key, setting)]));
}

/** The lists and objects in which the syntax broke. What the parser made of them is a guess. */
function brokenSettings(tree: Node, offsets: readonly number[]): Fault[] {
  return (tree.children ?? []).flatMap(({ children: [key, setting] = [] }) => {
    const isBroken =
      setting?.children &&
      offsets.some((offset) => offset > setting.offset && offset <= setting.offset + setting.length);
    return isBroken ? [{ path: [String(key?.value)], cause: "" }] : [];
  });
}

/** Reads a settings file in which every key is optional. */
export function readDocument<Value>(text: string, file: string, schema: z.ZodMiniType<Value>): Document<Value> {
  const { tree, value, faults: syntax } = parseJson(text);
  const lineAt = (offset: number) => text.slice(0, offset).split(/\r\n|\n|\r/).length;
  const lineOf = (path: Fault["path"]): number => {
    const node = tree && findNodeAtLocation(tree, [...path]);
    return node || path.length === 0 ? lineAt(node?.offset ?? 0) : lineOf(path.slice(0, -1));
  };
  const problem = (line: number, cause: string): Problem => ({
    file,
    line,
    cause: printable(cause),
    mayHideDeny: true,
  });
  const unusable = (problems: Problem[]) => ({ data: undefined, problems, lineOf });

  // Later syntax errors mostly follow from the first.
  const problems = syntax.slice(0, 1).map(({ offset, cause }) => problem(lineAt(offset), cause));
  if (!tree) return unusable(problems);
  if (!isFields(value)) return unusable([problem(lineOf([]), "It must hold one JSON object.")]);
  const foreign = versionFault(value.version);
  if (foreign !== undefined) return unusable([problem(lineOf(["version"]), foreign)]);

  const { faults } = validate(schema, value);
  problems.push(...faults.map(({ path, cause }) => problem(lineOf(path), cause)));
  const broken = brokenSettings(
    tree,
    syntax.map(({ offset }) => offset),
  );
  return { data: validate(schema, withoutFaults(value, [...faults, ...broken])).data, problems, lineOf };
}
