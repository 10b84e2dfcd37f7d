import type { Span } from "@piexis/core";
import { count } from "@piexis/shared";
import { type Line, type Piece, piece, rowsOf, type Section } from "./lines.ts";

/** A command that needs approval, and the word in it that is the cause. */
export interface Mark {
  readonly command: Span;
  readonly cause: Span;
  readonly dangerous: boolean;
}

interface Row extends Span {
  /** The line of the text that it belongs to, from 1. */
  readonly number: number;
  readonly continues: boolean;
}

const TONES = ["plain", "asked", "danger"] as const;
/** No window has room for more. */
const MAX_MARKS = 50;
const CONTEXT = 12;

function rowsOfText(text: string, width: number, gravest: Span | undefined): Row[] {
  let next = 0;
  return text.split("\n").flatMap((line, index) => {
    const offset = next;
    next += line.length + 1;
    const together = gravest && { start: gravest.start - offset, end: gravest.end - offset };
    return rowsOf(line, width, together).map(({ start, end }) => ({
      start: offset + start,
      end: offset + end,
      number: index + 1,
      continues: start > 0,
    }));
  });
}

/** For each character, its place in `TONES`. */
function shadesOf(text: string, marks: readonly Mark[]): Uint8Array {
  const shades = new Uint8Array(text.length);
  for (const shade of [1, 2]) {
    const spans = marks.flatMap(({ command, cause, dangerous }) =>
      dangerous === (shade === 2) ? [command, cause] : [],
    );
    for (const { start, end } of new Set(spans)) shades.fill(shade, start, end);
  }
  return shades;
}

function piecesOf(text: string, shades: Uint8Array, { start, end }: Span): Piece[] {
  const pieces: Piece[] = [];
  for (let from = start, to = start + 1; to <= end; to++) {
    if (to < end && shades[to] === shades[from]) continue;
    pieces.push(piece(text.slice(from, to), TONES[shades[from] ?? 0]));
    from = to;
  }
  return pieces;
}

/** Indexes of rows, the most telling first: each cause and its program, the start of the text, then what is near. */
function byImportance(rows: readonly Row[], marks: readonly Mark[]): number[] {
  const rowAt = (offset: number) =>
    Math.max(
      0,
      rows.findLastIndex(({ start }) => start <= offset),
    );
  const anchors = marks.slice(0, MAX_MARKS).flatMap(({ command, cause }) => {
    const first = rowAt(cause.start);
    return [first, rowAt(command.start), Math.min(first + 1, rowAt(cause.end - 1))];
  });
  const centres = [...new Set(anchors.length > 0 ? anchors : [0])];
  const near = Array.from({ length: CONTEXT }, (_, step) => centres.flatMap((row) => [row + step + 1, row - step - 1]));
  return [...new Set([...centres, 0, ...near.flat()])].filter((index) => rows[index] !== undefined);
}

/** Says what lies in the rows from `start` up to `end`. */
function gapLine(rows: readonly Row[], { start, end }: Span): Line {
  const hidden = rows.slice(start, end);
  const isWholeLines = !hidden[0]?.continues && !rows[end]?.continues;
  const amount = isWholeLines
    ? count(hidden.filter(({ continues }) => !continues).length, "line")
    : count((hidden.at(-1)?.end ?? 0) - (hidden[0]?.start ?? 0), "character");
  return [piece(`… ${amount} hidden`, "quiet")];
}

/** The chosen rows in order, with the gaps between them. A gap of one row is no shorter than the row. */
function withGaps(chosen: readonly number[], total: number): (number | Span)[] {
  let start = 0;
  return [...chosen.toSorted((one, other) => one - other), total].flatMap((end) => {
    const gap = end - start > 1 ? [{ start, end }] : end > start ? [start] : [];
    start = end + 1;
    return end < total ? [...gap, end] : gap;
  });
}

/** A text with its marks highlighted. However little of it fits, the first mark is in it. */
export function excerptOf(text: string, prompt: string, marks: readonly Mark[], width: number): Section {
  const lineCount = text.split("\n").length;
  const gutter = lineCount > 1 ? String(lineCount).length + 3 : prompt.length;
  const rows = rowsOfText(text, width - gutter, marks[0]?.command);
  const shades = shadesOf(text, marks);
  const lines = rows.map((row): Line => {
    const pieces = piecesOf(text, shades, row);
    if (lineCount === 1) return [piece(row.continues ? " ".repeat(gutter) : prompt, "quiet"), ...pieces];
    const marked = pieces.find(({ tone }) => tone !== "plain");
    const number = String(row.continues ? "" : row.number).padStart(gutter - 3);
    return [piece(number, "quiet"), marked ? piece(" ┃ ", marked.tone) : piece(" │ ", "quiet"), ...pieces];
  });

  function fit(height: number): readonly Line[] {
    if (lines.length <= height) return lines;
    const [first = 0, ...others] = byImportance(rows, marks);
    const chosen = [first];
    for (const index of others) if (withGaps([...chosen, index], rows.length).length <= height) chosen.push(index);
    const parts = withGaps(chosen, rows.length);
    return (parts.length <= height ? parts : chosen).map((part) =>
      typeof part === "number" ? (lines[part] ?? []) : gapLine(rows, part),
    );
  }
  return { lines, fit };
}
