import { styleText } from "node:util";
import type { Verdict } from "@piexis/core";

const COLOURS = { allow: "green", review: "cyan", ask: "yellow", deny: "red" } as const;

/** Coloured where the output is a terminal. */
export const showVerdict = (verdict: Verdict, width = 0): string =>
  styleText(["bold", COLOURS[verdict]], verdict.padEnd(width));

export const dim = (text: string): string => styleText("dim", text);

/** One line of JSON. Some readers also break lines at U+2028 and U+2029. */
export const jsonLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(/[\u2028\u2029]/g, (found) => `\\u${found.charCodeAt(0).toString(16)}`)}\n`;
