import { once } from "node:events";
import { EXIT } from "@piexis/commands/usage";
import { exitNow } from "./cli.ts";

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
