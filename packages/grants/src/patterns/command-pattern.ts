import { isAnything, isLiteral, type Wildcard } from "./wildcard.ts";

const ANYTHING: Wildcard = ["", ""];
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const TOKEN = /'(?<single>[^']*)'|"(?<double>(?:[^"\\]|\\.)*)"|\\(?<escaped>.)|(?<plain>[^'"\\\s*]+)|\s+|./gs;

/** `undefined` if a quote is left open. */
function splitWords(text: string): Wildcard[] | undefined {
  const words: string[][] = [];
  let word: string[] | undefined;
  for (const { 0: token, groups = {} } of text.matchAll(TOKEN)) {
    if (token.trim() === "") {
      word = undefined;
      continue;
    }
    if (!word) words.push((word = [""]));
    const literal = groups.single ?? groups.double?.replace(/\\(["\\])/g, "$1") ?? groups.escaped ?? groups.plain;
    if (literal !== undefined) word.push(`${word.pop()}${literal}`);
    else if (token === "*") word.push("");
    else return undefined;
  }
  return words;
}

/** `undefined` if the text names no program or leaves a quote open. */
export function parseCommandPattern(text: string) {
  const words = splitWords(text) ?? [];
  const start = words.findIndex(([first = ""]) => !ASSIGNMENT.test(first));
  const [program, ...args] = words.slice(start);
  if (start < 0 || !program) return undefined;
  const takesAnyArguments = args.length === 0 && !isLiteral(program) && program.at(-1) === "";
  return { environment: words.slice(0, start), program, args: takesAnyArguments ? [ANYTHING] : args };
}

/** `environment` is the leading `NAME=value` words. A bare star among `args` stands for any number of words. */
export type CommandPattern = NonNullable<ReturnType<typeof parseCommandPattern>>;

export const isEverything = ({ environment, program, args }: CommandPattern): boolean =>
  environment.length === 0 && isAnything(program) && args.every(isAnything);

export const isOption = (word: string): boolean => word.startsWith("-") && word !== "-";

function quoteWord(word: string): string {
  if (/^[\w@%+=:,./~^-]+$/.test(word)) return word;
  return word.includes("'") ? `"${word.replace(/["\\]/g, "\\$&")}"` : `'${word}'`;
}

/** The pattern that matches just these words. */
export const quoteWords = (words: readonly string[]): string => words.map(quoteWord).join(" ");

/** The same pattern, with the quotes that a person would use in place of a shell's way to write an apostrophe. */
export function plainlyQuoted(text: string): string {
  const words = text.includes("'\\''") ? splitWords(text) : undefined;
  return (
    words
      ?.map((parts) => parts.map((part) => (part || parts.length === 1 ? quoteWord(part) : "")).join("*"))
      .join(" ") ?? text
  );
}

/** A pipe, list or redirection, which no single command's words ever hold. */
export function hasShellOperator(text: string): boolean {
  return [...text.matchAll(TOKEN)].some(({ groups }) => /&&|^[|&]$|\|\||;$|^\d?>>?$|^<$/.test(groups?.plain ?? ""));
}
