import { isFields } from "@piexis/shared";
import { parseJson, VERSION, versionFault } from "./json.ts";

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
  readonly value: unknown;
  /** Where the value stands in `text`. */
  readonly span: readonly [start: number, end: number];
  readonly fault: string | undefined;
}

export interface LineFile {
  /** Without blank lines, comments and the version line. */
  readonly lines: readonly Line[];
  /** Set if the file states a version that is not ours. */
  readonly foreign: { line: number; cause: string } | undefined;
}

const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");
const splitKeepingEnds = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/);

function readLine(text: string, number: number): Line | undefined {
  if (text.trimStart().startsWith("#")) return undefined;
  const { tree, value, faults } = parseJson(text);
  if (!tree && faults.length === 0) return undefined;
  const start = tree?.offset ?? 0;
  const end = start + (tree?.length ?? 0);
  const comma = /^\s*,/.exec(text.slice(end))?.[0] ?? "";
  if (tree && comma) {
    const line = readLine(
      text.slice(0, end) + blank(comma) + text.slice(end + comma.length).replace(/^[\s,]+/, blank),
      number,
    );
    return line && { ...line, span: [start, end + comma.length] };
  }
  return { number, text, value, span: [start, end], fault: faults[0]?.cause };
}

/** Reads each line alone, so that one bad line cannot swallow the next. */
export function readLines(text: string): LineFile {
  // Only a comment that starts its line may span lines: a stray `secrets/**` must not open one.
  const visible = text
    .replace(/^\uFEFF/gm, " ")
    .replace(/^[ \t]*\/\*[^]*?(?:\*\/|(?![^]))/gm, (comment) => (comment.endsWith("*/") ? blank(comment) : comment));
  const lines: Line[] = [];
  let foreign: LineFile["foreign"];
  for (const [index, each] of splitKeepingEnds(visible).entries()) {
    const line = readLine(each, index + 1);
    if (!line) continue;
    if (line.fault !== undefined || !isFields(line.value) || !("version" in line.value)) {
      lines.push(line);
      continue;
    }
    const { version, ...rest } = line.value;
    const cause = versionFault(version);
    if (cause !== undefined) foreign ??= { line: line.number, cause };
    if (Object.keys(rest).length > 0) lines.push({ ...line, value: rest });
  }
  return { lines, foreign };
}

/** Adds values in the file's own line ending. A new file starts with its version. */
export function appendLines(text: string | undefined, values: readonly object[]): string {
  const before = text || `${JSON.stringify({ version: VERSION })}\n`;
  const ending = /\r\n|\n|\r/.exec(before)?.[0] ?? "\n";
  const separator = /[\r\n]$/.test(before) ? "" : ending;
  return before + separator + values.map((value) => JSON.stringify(value) + ending).join("");
}

/** Takes out these lines' values. A comment beside one stays. */
export function removeLines(text: string, lines: readonly Line[]): string {
  const all = splitKeepingEnds(text);
  for (const { number, span } of lines) {
    const line = all[number - 1] ?? "";
    const rest = line.slice(0, span[0]) + line.slice(span[1]).replace(/^[ \t]+/, "");
    all[number - 1] = rest.trim() === "" ? rest.replace(/[^\uFEFF]/g, "") : rest;
  }
  return all.join("");
}
