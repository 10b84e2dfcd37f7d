import type { Content } from "./spec.ts";

export const NOTHING: Content = { kind: "nothing" };
export const TOKEN: Content = { kind: "token" };
export const LABEL: Content = { kind: "label" };
export const UNKNOWN: Content = { kind: "unknown" };

export const textContent = (text: string): Content => ({ kind: "text", text });

/** Whether no word in it can be taken for an option. */
export function neverOption({ kind }: Content): boolean {
  return kind === "token" || kind === "label" || kind === "names" || kind === "own-process";
}

/** What can still be said of some content when only a part of it is taken. */
export function blur(content: Content): Content {
  if (content.kind === "file") return UNKNOWN;
  if (content.kind !== "text") return content;
  if (/^[\d\n]*$/.test(content.text)) return TOKEN;
  return /^[^-\s*?[][^\s*?[]*\n?$/.test(content.text) ? LABEL : UNKNOWN;
}

/** Content that is one or the other. */
export function either(a: Content, b: Content): Content {
  if (a === b || (a.kind === "text" && b.kind === "text" && a.text === b.text)) return a;
  if (a.kind === "download") return a;
  if (b.kind === "download") return b;
  if (a.kind === "nothing") return blur(b);
  if (b.kind === "nothing") return blur(a);
  const [left, right] = [blur(a), blur(b)];
  if (left.kind === right.kind && left.kind !== "names") return left;
  if (left.kind === "names" && right.kind === "names" && JSON.stringify(left) === JSON.stringify(right)) return left;
  return neverOption(left) && neverOption(right) ? LABEL : UNKNOWN;
}

/** One content followed by another. */
export function concat(a: Content, b: Content): Content {
  if (a.kind === "nothing") return b;
  if (b.kind === "nothing") return a;
  if (a.kind === "text" && b.kind === "text") return textContent(a.text + b.text);
  const both = blur(either(a, b));
  // Two labels are two words, and the second could be any path.
  return both.kind === "label" ? UNKNOWN : both;
}

/** Content that something else has joined, or taken an unknown part of. */
export const spoilt = (content: Content): Content => (content.kind === "download" ? content : UNKNOWN);

/** An input of which an earlier command may have read a part. */
export function partlyRead(input: Content): Content {
  return input.kind === "text" && blur(input).kind !== "token" ? UNKNOWN : input;
}
