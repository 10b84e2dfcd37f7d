import { Unreadable } from "../syntax.ts";

const ESCAPES: Readonly<Record<string, string>> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};
const ESCAPE = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([^]))/g;

export interface Quoting {
  /** In lower case. */
  readonly prefix: string;
  readonly quote: string;
}

export function quotingOf(source: string): Quoting {
  const [, prefix = "", quote = ""] = /^([a-z]*)("""|'''|"|')/i.exec(source) ?? [];
  return { prefix: prefix.toLowerCase(), quote };
}

/** The text that a stretch of a string stands for. Throws unless Python too would take all of it as plain text. */
export function decode(written: string, { prefix, quote }: Quoting): string {
  const isFormat = prefix.includes("f");
  const unescaped = written.replace(/\\[^{}N]/g, "_");
  // The parser takes `\{` for an escape, and Python for the start of code.
  const hidesCode = isFormat && (/\\[{}]/.test(unescaped) || /[{}]/.test(unescaped.replace(/([{}])\1/g, "_")));
  if (hidesCode || unescaped.includes(quote) || (!prefix.includes("r") && unescaped.includes("\\N")))
    throw new Unreadable("has a string that could be read in two ways");
  const plain = isFormat ? written.replace(/([{}])\1/g, "$1") : written;
  if (prefix.includes("r")) return plain;
  return plain.replace(ESCAPE, (whole, octal?: string, hex?: string, letter: string = "") => {
    if (octal) return String.fromCodePoint(parseInt(octal, 8));
    return hex ? String.fromCodePoint(parseInt(hex.slice(1), 16)) : (ESCAPES[letter] ?? whole);
  });
}
