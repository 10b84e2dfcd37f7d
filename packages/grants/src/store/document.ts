import { type Fields, isFields, printable } from "@piexis/shared";
import type { Node } from "jsonc-parser";
import type * as z from "zod/mini";
import { type Json, parseJson, versionFault } from "./json.ts";
import { bare, respell } from "./spelling.ts";
import type { Problem } from "./standing.ts";
import { type Fault, validate } from "./validate.ts";

/** Leaves out each faulty setting or entry whole: half of a command's spec could make the command look harmless. */
function withoutFaults(value: Fields, faults: readonly Fault[]): Fields {
  const isFaulty = (key: string, entry?: string | number) =>
    faults.some(({ path }) => bare(String(path[0])) === bare(key) && path[1] === entry);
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
function brokenSettings(tree: Node, syntax: Json["faults"]): Fault[] {
  return (tree.children ?? []).flatMap(({ children: [key, setting] = [] }) => {
    const isBroken =
      setting?.children &&
      syntax.some(({ offset }) => offset > setting.offset && offset <= setting.offset + setting.length);
    return isBroken ? [{ path: [String(key?.value)], cause: "" }] : [];
  });
}

/** The value under a key however it is spelt, or at an index. If there is none, the node itself. */
function childAt(node: Node, step: string | number): Node {
  if (typeof step === "number") return node.children?.[step] ?? node;
  const property = node.children?.find(({ children }) => bare(String(children?.[0]?.value)) === bare(step));
  return property?.children?.[1] ?? node;
}

/** Reads a settings file in which every key is optional. `data` is all that is sound in it. */
export function readDocument<Value>(given: string, file: string, schema: z.ZodMiniType<Value>) {
  const { text, tree, value: written, faults: syntax } = parseJson(given);
  const value = respell(written, schema);
  /** Whether it is JSON only once its quotes or blanks are mended. */
  const isMended = text !== given;
  const lineAt = (offset: number) => text.slice(0, offset).split(/\r\n|\n|\r/).length;
  /** The line of a value, or of the nearest one around it that is there. */
  const lineOf = (path: Fault["path"]) => lineAt(tree ? path.reduce(childAt, tree).offset : 0);
  const problem = (line: number, cause: string): Problem => ({
    file,
    line,
    cause: printable(cause),
    mayHideDeny: true,
  });
  const unusable = (problems: Problem[]) => ({ data: undefined, problems, isMended, lineOf });

  // Later syntax errors mostly follow from the first.
  const problems = syntax.slice(0, 1).map(({ offset, cause }) => problem(lineAt(offset), cause));
  if (!tree) return unusable(problems);
  if (!isFields(value)) return unusable([problem(lineOf([]), "It must hold one JSON object.")]);
  const foreign = versionFault(value.version);
  if (foreign !== undefined) return unusable([problem(lineOf(["version"]), foreign)]);

  const { faults } = validate(schema, value);
  problems.push(...faults.map(({ path, cause }) => problem(lineOf(path), cause)));
  const broken = brokenSettings(tree, syntax);
  return { data: validate(schema, withoutFaults(value, [...faults, ...broken])).data, problems, isMended, lineOf };
}
