import { createScanner, type Node } from "jsonc-parser";

// jsonc-parser's own `modify` reformats neighbouring lines and drops the comments beside what it removes.

const endOf = (node: Node) => node.offset + node.length;
const lineStart = (text: string, at: number) => text.lastIndexOf("\n", at) + 1;
const indentAt = (text: string, at: number) => /^[ \t]*/.exec(text.slice(lineStart(text, at)))?.[0] ?? "";

/** Where the comma after a node is, if it has one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** A value in the file's own style, for a line that has this indent. */
function render(text: string, value: unknown, indent: string): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return JSON.stringify(value, undefined, unit).replaceAll("\n", newlineOf(text) + indent);
}

const newlineOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

/** Adds an element to an array, or with a key a property to an object. Every other character stays. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const before =
    last && !hasTrailingComma ? `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}` : text.slice(0, at);
  const after = (hasTrailingComma ? "," : "") + text.slice(at);
  const closesOnOwnLine = text.slice(at, close).includes("\n");
  if (last && !closesOnOwnLine) return `${before} ${label}${JSON.stringify(value)}${after}`;

  const outer = indentAt(text, container.offset);
  const isOnOwnLine = last && lineStart(text, last.offset) > container.offset;
  const indent = isOnOwnLine
    ? indentAt(text, last.offset)
    : outer + (/^\[\s*?([ \t]+)/.exec(render(text, [0], ""))?.[1] ?? "");
  const newline = newlineOf(text);
  return `${before}${newline}${indent}${label}${render(text, value, indent)}${closesOnOwnLine ? "" : newline + outer}${after}`;
}

export const replace = (text: string, node: Node, value: unknown): string =>
  text.slice(0, node.offset) + render(text, value, indentAt(text, node.offset)) + text.slice(endOf(node));

/** Removes an element or a property, and one comma. Comments beside it stay. */
export function remove(text: string, node: Node): string {
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const own = commaAfter(text, node);
  const leading = own === undefined && previous ? commaAfter(text, previous) : undefined;
  const without = (from: number, to: number, comma: number | undefined) =>
    comma === undefined ? text.slice(from, to) : text.slice(from, comma) + text.slice(comma + 1, to);
  const [head, tail] = [without(0, node.offset, leading), without(endOf(node), text.length, own)];
  const kept = head.trimEnd();
  if (/[[{]$/.test(kept) && kept.length - 1 === node.parent?.offset && /^\s*[\]}]/.test(tail))
    return kept + tail.trimStart();
  // The line break before the node may be what ends a comment.
  return (head.slice(kept.length).includes("\n") && !/^[ \t]*\r?\n/.test(tail) ? head : kept) + tail;
}
