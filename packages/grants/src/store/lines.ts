/** Files of flat JSON objects. We write one on each line, and also read them spread over lines or in a list. */
import { isFields } from "@piexis/shared";
import { LINE_COMMENT, parseJson, STRING, VERSION, versionFault } from "./json.ts";

/** One object, or the text that stands where one should. */
export interface Entry {
  /** Where it starts, from 1. */
  readonly line: number;
  readonly text: string;
  readonly value: unknown;
  readonly fault: string | undefined;
  /** Whether `value` has all that the text says, despite a fault. */
  readonly isWhole: boolean;
  /** Whether it is JSON only once its quotes or blanks are mended. */
  readonly isMended: boolean;
}

type Placed = Entry & { readonly offset: number };

const BETWEEN = String.raw`[\s\p{Cf}[\],]+|${LINE_COMMENT}|/\*[^\r\n]*?\*/`;
/** It ends where the next begins, if not before, so that a broken one cannot swallow its neighbour. */
const OBJECT = String.raw`\{(?:${STRING}|${LINE_COMMENT}|/\*.*?(?:\*/|$)|[^{}])*\}?`;

const MAX_FAULTS = 200;

const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");

function* entriesOf(file: string): Generator<Placed> {
  // Only a comment that starts its line may span lines: a stray `secrets/**` must not open one.
  const visible = file.replace(/(?<![^\r\n])[ \t\uFEFF]*\/\*[^]*?(?:\*\/|$)/g, (comment) =>
    comment.endsWith("*/") ? blank(comment) : comment,
  );
  const parts = new RegExp(String.raw`(?<between>${BETWEEN})|${OBJECT}|[^\r\n]+`, "gmu");
  let line = 1;
  let faulty = 0;
  for (const { 0: text, index: offset, groups } of visible.matchAll(parts)) {
    if (groups?.between === undefined) {
      const { value, faults, isWhole, text: parsed } = parseJson(text);
      if ((faults.length > 0 || !isFields(value) || Object.keys(value).length === 0) && ++faulty > MAX_FAULTS) {
        const fault = `It has over ${MAX_FAULTS} broken lines, so the rest was not read.`;
        yield { line, offset, text: "", value: undefined, fault, isWhole: false, isMended: false };
        return;
      }
      yield { line, offset, text, value, fault: faults[0]?.cause, isWhole, isMended: parsed !== text };
    }
    line += text.match(/\r\n|\n|\r/g)?.length ?? 0;
  }
}

/** The entries, without comments and the version line. `foreign` is set if the file states a version that is not ours. */
export function readLines(text: string) {
  const entries: Placed[] = [];
  let foreign: { line: number; cause: string } | undefined;
  for (const entry of entriesOf(text)) {
    if (entry.fault !== undefined || !isFields(entry.value) || !("version" in entry.value)) {
      entries.push(entry);
      continue;
    }
    const { version, ...rest } = entry.value;
    const cause = versionFault(version);
    if (cause !== undefined) foreign ??= { line: entry.line, cause };
    if (Object.keys(rest).length > 0) entries.push({ ...entry, value: rest });
  }
  return { entries, foreign };
}

/** Adds values in the file's own line ending. A new file starts with its version. */
export function appendLines(text: string, values: readonly object[]): string {
  const before = text || `${JSON.stringify({ version: VERSION })}\n`;
  const ending = /\r\n|\n|\r/.exec(before)?.[0] ?? "\n";
  const separator = /[\r\n]$/.test(before) ? "" : ending;
  return before + separator + values.map((value) => JSON.stringify(value) + ending).join("");
}

/** Takes out these entries, and the lines that they leave empty. A comment beside one stays. */
export function removeEntries(text: string, entries: readonly Placed[]): string {
  const starts = [0, ...entries.map((entry) => entry.offset + entry.text.trimEnd().length)];
  // No file that we write to holds a NUL, so it can mark the gaps.
  const marked = starts.map((start, at) => text.slice(start, entries[at]?.offset)).join("\0");
  return marked.replace(/(?<![^\r\n\uFEFF])[ \t]*\0[\0 \t,]*(?:\r\n|\n|\r|$)|\0[ \t,]*/g, "");
}
