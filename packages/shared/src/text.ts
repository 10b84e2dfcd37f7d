const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;
/** The classes above are slow to compile, and most text needs none. */
const NOT_PLAIN_ASCII = /[^ -~]/;
const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** One line that a terminal shows as it is: control, invisible and direction-changing characters are spelled out. */
export const printable = (text: string): string =>
  NOT_PLAIN_ASCII.test(text)
    ? text.replace(UNPRINTABLE, (found) => ESCAPES[found] ?? `\\u{${found.codePointAt(0)?.toString(16)}}`)
    : text;

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;

// The first use of a locale takes several milliseconds.
export const count = (amount: number, noun: string): string =>
  `${amount < 1000 ? amount : amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;

/** The first few names, and how many more there are. */
export const someOf = (names: readonly string[], most = 5): string =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Splits a table's row into its entries. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
