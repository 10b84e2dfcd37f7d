import { once } from "node:events";
import { styleText } from "node:util";
import type { Verdict } from "@piexis/core";
import { EXIT, exitNow } from "./cli.ts";

const COLOURS = { allow: "green", review: "cyan", ask: "yellow", deny: "red" } as const;

/** Coloured where the output is a terminal. */
export const showVerdict = (verdict: Verdict, width = 0): string =>
  styleText(["bold", COLOURS[verdict]], verdict.padEnd(width));

export const dim = (text: string): string => styleText("dim", text);

/** One line of JSON. Some readers also break lines at U+2028 and U+2029. */
export const jsonLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(/[\u2028\u2029]/g, (found) => `\\u${found.charCodeAt(0).toString(16)}`)}\n`;

/** Writes much output at the pace of its reader, and ends quietly when the reader has gone, as with `| head`. */
export async function print(text: string): Promise<void> {
  if (process.stdout.listenerCount("error") === 0)
    process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => exitNow(code === "EPIPE" ? EXIT.ok : EXIT.failed));
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Asks on the terminal. If the input ends, the answer is empty. */
export async function readLine(question: string): Promise<string> {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const typed = await terminal.question(question).catch(() => "");
  terminal.close();
  return typed.trim();
}
