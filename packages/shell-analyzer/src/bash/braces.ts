import { type Budget, checkLimit } from "../model/limits.ts";
import type { WordPart } from "./syntax/tree.ts";

/** Unquoted source text, or a part that brace expansion leaves whole. */
type Atom = string | WordPart;

const SEQUENCE = /^(?:(-?\d+)\.\.(-?\d+)|([a-z])\.\.([a-z])|([A-Z])\.\.([A-Z]))(?:\.\.(-?\d+))?$/;

/** The words that `a{b,c}` and `{1..3}` stand for. `undefined` for the forms that would make new syntax. */
export function expandBraces(parts: readonly WordPart[], budget: Budget): WordPart[][] | undefined {
  const words = expand(parts.flatMap(atoms), budget, 0);
  // In `{$,}x` and `$a{b,c}`, Bash reads the names of variables only afterwards.
  const makesSyntax = (atom: Atom, next: Atom | undefined) =>
    typeof atom === "string"
      ? atom === "$" || /^[A-z]\.\.[A-z]/.test(atom)
      : atom.type === "SimpleExpansion" && typeof next === "string" && /^\w/.test(next);
  return words.some((word) => word.some((atom, index) => makesSyntax(atom, word[index + 1])))
    ? undefined
    : words.map(toParts);
}

function atoms(part: WordPart): Atom[] {
  const split = (text: string) => text.match(/\\.|[{},$]|[^\\{},$]+/gs) ?? [];
  if (part.type === "Literal") return split(part.text);
  if (part.type !== "BraceExpansion") return [part];
  return part.parts ? ["{", ...part.parts.flatMap(atoms), "}"] : split(part.text);
}

function toParts(word: readonly Atom[]): WordPart[] {
  return word.map((atom) =>
    typeof atom === "string"
      ? { type: "Literal", text: atom, value: atom.replace(/\\(.)/gs, "$1"), pos: 0, end: 0 }
      : atom,
  );
}

function expand(word: readonly Atom[], budget: Budget, depth: number): (readonly Atom[])[] {
  checkLimit("nesting", depth);
  for (let open = word.indexOf("{"); open >= 0; open = word.indexOf("{", open + 1)) {
    budget.spend("words", word.length);
    const group = readGroup(word, open, budget);
    if (!group) continue;
    const tails = expand(word.slice(group.close + 1), budget, depth + 1);
    const middles = group.choices.flatMap((choice) => expand(choice, budget, depth + 1));
    budget.spend("words", middles.length * tails.length * (open + 1));
    return middles.flatMap((middle) => tails.map((tail) => [...word.slice(0, open), ...middle, ...tail]));
  }
  return [word];
}

function readGroup(
  word: readonly Atom[],
  open: number,
  budget: Budget,
): { choices: Atom[][]; close: number } | undefined {
  const choices: Atom[][] = [[]];
  let level = 0;
  for (const [offset, atom] of word.slice(open + 1).entries()) {
    if (atom === "}" && level === 0) {
      const close = open + 1 + offset;
      if (choices.length > 1) return { choices, close };
      const body = word[open + 1];
      const items = offset === 1 && typeof body === "string" ? sequence(body, budget) : undefined;
      if (items) return { choices: items.map((item) => [item]), close };
    }
    if (atom === "{") level += 1;
    if (atom === "}" && level > 0) level -= 1;
    if (atom === "," && level === 0) choices.push([]);
    else choices.at(-1)?.push(atom);
  }
  return undefined;
}

function sequence(body: string, budget: Budget): string[] | undefined {
  const match = SEQUENCE.exec(body);
  if (!match) return undefined;
  const [first = "", last = ""] = body.split("..");
  const numeric = match[1] !== undefined;
  const [from, to] = numeric ? [Number(first), Number(last)] : [first.charCodeAt(0), last.charCodeAt(0)];
  const stride = Math.abs(Number(match[7] ?? 1)) || 1;
  const length = Math.floor(Math.abs(to - from) / stride) + 1;
  budget.spend("words", length);
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return Array.from({ length }, (_, index) => {
    const item = from + Math.sign(to - from) * index * stride;
    return numeric ? String(item).padStart(width, "0") : String.fromCharCode(item);
  });
}
