import { styleText } from "node:util";
import type { Verdict } from "@piexis/core";
import { printable } from "@piexis/shared";

const COLOURS = { allow: "green", review: "cyan", ask: "yellow", deny: "red" } as const;

/** Coloured where the output is a terminal. */
export const showVerdict = (verdict: Verdict, width = 0): string =>
  styleText(["bold", COLOURS[verdict]], verdict.padEnd(width));

export const dim = (text: string): string => styleText("dim", text);

const asEscapes = (text: string) =>
  text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** One printable line of JSON. `JSON.stringify` leaves characters that a terminal obeys, or a reader breaks lines at. */
export const jsonLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(/[^ -~]/gu, (found) => (printable(found) === found ? found : asEscapes(found)))}\n`;
