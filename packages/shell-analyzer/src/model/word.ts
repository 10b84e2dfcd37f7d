import { type Content, either, LABEL, neverOption, textContent, UNKNOWN, withoutIds } from "./content.ts";
import type { Span } from "./effect.ts";

/** One argument, after the shell's expansions. */
export interface Word {
  /** The value if `literal`. Otherwise the known parts, with each computed part as it was written. */
  readonly text: string;
  readonly literal: boolean;
  /** The start of the value that is known for certain: all of it if `literal`. */
  readonly prefix: string;
  /** What the computed part holds. */
  readonly content?: Content;
  readonly span: Span;
}

/** A run of text. With `content` it is computed, and `text` is how it was written. */
export interface Piece {
  readonly text: string;
  readonly content?: Content | undefined;
  /** The script in which it was written. */
  readonly origin?: string | undefined;
}

/** What a variable or a word holds. */
export type Value = readonly Piece[];

/** A word with what only the engine needs to know of it. */
export interface ShellWord extends Word {
  readonly pieces?: Value;
  readonly origin?: string | undefined;
  /** It is computed and unquoted, so it may turn out to be several words. */
  readonly splits?: boolean;
  readonly globbedIn?: string;
  /** For a program's name: the manifest that declares it. */
  readonly declaredIn?: string | undefined;
  /** For a process substitution, what reading it gives. */
  readonly stream?: Content;
}

/** The shell may cut a value anywhere, so how its lines begin is no longer known. */
export const computedValue = (content: Content, text = "…"): Value => [
  { text, content: content.kind === "numbered" ? UNKNOWN : content },
];

export function valueText(value: Value): string {
  let text = "";
  for (const piece of value) text += piece.text;
  return text;
}

/** The text of a value that has no computed part. */
export function knownText(value: Value): string | undefined {
  return value.some((piece) => piece.content) ? undefined : valueText(value);
}

/** The one script in which all of these were written. */
export function commonOrigin(parts: readonly { readonly origin?: string | undefined }[]): string | undefined {
  const origin = parts[0]?.origin;
  return origin !== undefined && parts.every((part) => part.origin === origin) ? origin : undefined;
}

/** What a value holds as a whole, with its known parts. */
export function contentOf(value: Value): Content {
  let whole: Content | undefined;
  for (const piece of value) {
    if (piece.text === "" && !piece.content) continue;
    const content = piece.content ?? textContent(piece.text);
    whole = whole ? (content.kind === "names" ? either(whole, LABEL) : either(withoutIds(whole), content)) : content;
  }
  const known = knownText(value);
  return known === undefined ? (whole ?? UNKNOWN) : textContent(known);
}

export function literalWord(text: string, span: Span, origin?: string): ShellWord {
  return { text, literal: true, prefix: text, span, origin };
}

export function makeWord(value: Value, span: Span, splits = false): ShellWord {
  const origin = commonOrigin(value);
  const known = knownText(value);
  if (known !== undefined) return literalWord(known, span, origin);
  const pieces = value.filter((piece) => piece.content ?? piece.text);
  const start = pieces.findIndex((piece) => piece.content);
  const prefix = valueText(pieces.slice(0, start));
  return {
    text: valueText(pieces),
    literal: false,
    prefix,
    content: computedPart(pieces),
    span,
    origin,
    pieces,
    splits,
  };
}

function computedPart(pieces: Value): Content {
  const content = pieces.flatMap((piece) => piece.content ?? []).reduce(either);
  if (pieces.length === 1 || content.kind === "download") return content;
  // What comes first may be empty, and the dash would then lead.
  const dashMayLead = pieces[0]?.content && pieces.find((piece) => !piece.content)?.text.startsWith("-");
  if (dashMayLead || !neverOption(content)) return UNKNOWN;
  return content.kind === "names" ? LABEL : content;
}

export function valueOf(word: ShellWord): Value {
  if (word.literal) return [{ text: word.text, origin: word.origin }];
  // A spec may have built this word from another, whose pieces no longer describe it.
  if (word.pieces && valueText(word.pieces) === word.text) return word.pieces;
  const rest = {
    text: word.text.slice(word.prefix.length),
    content: word.pieces ? UNKNOWN : (word.content ?? UNKNOWN),
  };
  return word.prefix === "" ? [rest] : [{ text: word.prefix }, rest];
}

export function sliceWord(word: ShellWord, start: number, end = word.text.length): ShellWord {
  if (word.literal) return literalWord(word.text.slice(start, end), word.span, word.origin);
  const [from, to] = [start < 0 ? word.text.length + start : start, end < 0 ? word.text.length + end : end];
  const kept: Piece[] = [];
  let offset = 0;
  for (const piece of valueOf(word)) {
    const text = piece.text.slice(Math.max(from - offset, 0), Math.max(to - offset, 0));
    offset += piece.text.length;
    if (text === piece.text) kept.push(piece);
    else if (text !== "") kept.push({ ...piece, text, content: piece.content && UNKNOWN });
  }
  return makeWord(kept, word.span, word.splits);
}

/** The words as one, with a space between each two. */
export function joinWords(words: readonly ShellWord[], span: Span): ShellWord {
  const pieces = words.flatMap((word, index) => [
    { text: index > 0 ? " " : "", origin: word.origin },
    ...valueOf(word),
  ]);
  return makeWord(pieces, span);
}

/** Whether a word stands for any number of file names. */
export const isManyNames = (word: ShellWord): boolean => word.splits === true && word.content?.kind === "names";

/** Whether a computed word could be an option, or be split into one. */
export function mayBeOption(word: ShellWord): boolean {
  if (word.literal) return false;
  if (word.prefix.startsWith("-")) return true;
  return (word.prefix === "" || word.splits === true) && !neverOption(word.content ?? UNKNOWN);
}
