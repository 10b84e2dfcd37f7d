import { visibleWidth } from "@earendil-works/pi-tui";
import type { Span } from "@piexis/core";
import { count, printable } from "@piexis/shared";

/** What a piece of text means. The terminal gives each a colour, and RPC none. */
export type Tone =
  | "plain"
  | "quiet"
  /** A place that is empty. */
  | "absent"
  | "asked"
  | "danger"
  | "warning"
  | "good"
  | "added"
  | "removed"
  | "selected"
  /** Stands for the field in which the user types. */
  | "field";

/** Its text is printable. */
export interface Piece {
  readonly text: string;
  readonly tone: Tone;
}

export type Line = readonly Piece[];

/** A line of text or code as it is given to a dialog. Its text is not yet printable. */
export interface BodyLine {
  readonly text: string;
  readonly tone: Tone;
}

/** One part of the dialog. */
export interface Section {
  /** All of it. */
  readonly lines: readonly Line[];
  /** What matters most in it, in at most this many lines, of which there is at least one. */
  fit(height: number): readonly Line[];
}

export const piece = (text: string, tone: Tone = "plain"): Piece => ({ text: printable(text.toWellFormed()), tone });

export const plainText = (line: Line): string => line.map(({ text }) => text).join("");

/** Where the longest piece from `start` ends that takes at most `width` columns once it is printable. */
function endOfRow(text: string, start: number, width: number): number {
  let length = Math.min(width, text.length - start);
  for (;;) {
    const splitsPair = (text.codePointAt(start + length - 1) ?? 0) > 0xffff;
    if (splitsPair && length === 1) return start + 2;
    if (splitsPair) length--;
    const columns = visibleWidth(piece(text.slice(start, start + length)).text);
    if (columns <= width || length <= 2) return start + length;
    length = Math.max(2, Math.floor((length * width) / columns));
  }
}

/**
 * Splits one line into rows: before `together` if that would be cut, else after a space where there is one.
 * Unlike Pi's wrapping, it drops no character.
 */
export function rowsOf(text: string, width: number, together?: Span): Span[] {
  const rows: Span[] = [];
  let start = 0;
  do {
    let end = endOfRow(text, start, Math.max(1, width));
    const afterSpace = text.slice(start, end).lastIndexOf(" ") + 1;
    if (end < text.length && afterSpace > (end - start) / 2) end = start + afterSpace;
    if (together && end < Math.min(together.end, text.length) && together.start > start)
      end = Math.min(end, together.start);
    rows.push({ start, end });
    start = end;
  } while (start < text.length);
  return rows;
}

/** The rows after the first are indented. */
export const wrap = (text: string, tone: Tone, width: number, indent = 0): Line[] =>
  rowsOf(text, width - indent).map(({ start, end }) => [
    piece(" ".repeat(start > 0 ? indent : 0) + text.slice(start, end), tone),
  ]);

export function clip(line: Line, width: number): Line {
  const kept: Piece[] = [];
  for (const { text, tone } of line) {
    const before = plainText(kept);
    const points = Array.from(text);
    while (points.length > 0 && visibleWidth(before + points.join("")) > width) points.pop();
    kept.push({ text: points.join(""), tone });
    if (points.join("") !== text) break;
  }
  return kept;
}

/** The first lines, ending in a sign that there are more. */
export function firstOf(lines: readonly Line[], height: number, width: number): readonly Line[] {
  if (lines.length <= height) return lines;
  const kept = lines.slice(0, height - 1);
  if (height > 3) return [...kept, [piece(`… ${count(lines.length - kept.length, "more line")}`, "quiet")]];
  return [...kept, [...clip(lines[height - 1] ?? [], width - 1), piece("…", "quiet")]];
}

export const sectionOf = (lines: readonly Line[], width: number): Section => ({
  lines,
  fit: (height) => firstOf(lines, height, width),
});

/** A line that wraps goes on beneath its text, past its indent, its bullet or its sign. */
export function textSection(body: readonly (string | BodyLine)[], width: number): Section {
  const lines = body.flatMap((line) => {
    const { text, tone }: BodyLine = typeof line === "string" ? { text: line, tone: "plain" } : line;
    const spaced = text.replaceAll("\t", "    ");
    const lead = /^ *(?:[-+*] |\d+\. )? */.exec(spaced)?.[0].length ?? 0;
    return wrap(spaced, tone, width, Math.min(lead, Math.floor(width / 4)));
  });
  return sectionOf(lines, width);
}
