import { posix } from "node:path";

export const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** The part of `word` that `%` stands for, or `undefined` if the pattern does not match. */
export function stemOf(pattern: string, word: string): string | undefined {
  const at = pattern.indexOf("%");
  if (at < 0) return pattern === word ? "" : undefined;
  const [start, end] = [pattern.slice(0, at), pattern.slice(at + 1)];
  const fits = word.length >= start.length + end.length && word.startsWith(start) && word.endsWith(end);
  return fits ? word.slice(start.length, word.length - end.length) : undefined;
}

export const withStem = (pattern: string, stem: string): string => pattern.replace("%", () => stem);

const each = (text: string, change: (word: string) => string) => wordsOf(text).map(change).filter(Boolean).join(" ");
const matches = (patterns: string, word: string) => wordsOf(patterns).some((one) => stemOf(one, word) !== undefined);
const suffixOf = (word: string) => /\.[^./]*$/.exec(word)?.[0] ?? "";

type TextFunction = (args: readonly string[], cwd: string) => string;

/** These only pick or decorate words, so a computed word passes through them as it is. */
export const WORD_FUNCTIONS: Readonly<Record<string, readonly [arity: number, TextFunction]>> = {
  strip: [1, ([text = ""]) => wordsOf(text).join(" ")],
  sort: [1, ([text = ""]) => [...new Set(wordsOf(text))].sort().join(" ")],
  firstword: [1, ([text = ""]) => wordsOf(text)[0] ?? ""],
  lastword: [1, ([text = ""]) => wordsOf(text).at(-1) ?? ""],
  addprefix: [2, ([prefix = "", text = ""]) => each(text, (word) => prefix.trim() + word)],
  addsuffix: [2, ([suffix = "", text = ""]) => each(text, (word) => word + suffix.trim())],
  "filter-out": [2, ([patterns = "", text = ""]) => each(text, (word) => (matches(patterns, word) ? "" : word))],
};

export const TEXT_FUNCTIONS: Readonly<Record<string, readonly [arity: number, TextFunction]>> = {
  subst: [3, ([from = "", to = "", text = ""]) => (from === "" ? text + to : text.split(from).join(to))],
  patsubst: [
    3,
    ([from = "", to = "", text = ""]) =>
      each(text, (word) => {
        const stem = stemOf(from.trim(), word);
        return stem === undefined ? word : withStem(to, stem);
      }),
  ],
  findstring: [2, ([needle = "", text = ""]) => (text.includes(needle) ? needle : "")],
  filter: [2, ([patterns = "", text = ""]) => each(text, (word) => (matches(patterns, word) ? word : ""))],
  word: [2, ([index, text = ""]) => wordsOf(text)[Number(index) - 1] ?? ""],
  wordlist: [
    3,
    ([from, to, text = ""]) =>
      wordsOf(text)
        .slice(Number(from) - 1, Number(to))
        .join(" "),
  ],
  words: [1, ([text = ""]) => String(wordsOf(text).length)],
  dir: [1, ([text = ""]) => each(text, (word) => word.slice(0, word.lastIndexOf("/") + 1) || "./")],
  notdir: [1, ([text = ""]) => each(text, (word) => word.slice(word.lastIndexOf("/") + 1))],
  suffix: [1, ([text = ""]) => each(text, suffixOf)],
  basename: [1, ([text = ""]) => each(text, (word) => word.slice(0, word.length - suffixOf(word).length))],
  abspath: [1, ([text = ""], cwd) => each(text, (word) => posix.resolve(cwd, word))],
  realpath: [1, ([text = ""], cwd) => each(text, (word) => posix.resolve(cwd, word))],
};

/** Splits at the commas outside brackets, into at most `arity` parts. */
export function splitArguments(text: string, arity: number): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length && parts.length < arity - 1; at++) {
    const character = text.charAt(at);
    if ("({".includes(character)) depth++;
    else if (")}".includes(character)) depth--;
    else if (character === "," && depth <= 0) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)];
}
