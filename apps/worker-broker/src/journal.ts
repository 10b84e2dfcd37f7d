import { appendFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readIfThere } from "./records.ts";

const Entry = z.discriminatedUnion("type", [
  z.object({ type: z.literal("command"), text: z.string() }),
  z.object({ type: z.literal("exit"), code: z.int() }),
  z.object({ type: z.literal("denial"), text: z.string() }),
  z.object({ type: z.literal("said"), text: z.string() }),
]);
type Entry = z.infer<typeof Entry>;

const fileIn = (folder: string) => join(folder, "journal.jsonl");

export const note = (folder: string, entry: Entry): void =>
  appendFileSync(fileIn(folder), `${JSON.stringify(entry)}\n`, { mode: 0o600 });

export async function readJournal(folder: string) {
  // What follows the last newline is empty, or was cut short by a crash.
  const lines = (await readIfThere(fileIn(folder)))?.split("\n").slice(0, -1) ?? [];
  const entries = lines.map((line) => Entry.parse(JSON.parse(line)));
  return {
    /** A command with no exit code was cut short. */
    commands: entries.flatMap((entry, index) => {
      const next = entries[index + 1];
      return entry.type === "command"
        ? { text: entry.text, exitCode: next?.type === "exit" ? next.code : undefined }
        : [];
    }),
    denials: entries.flatMap((entry) => (entry.type === "denial" ? entry.text : [])),
    /** The worker's last message, which proves nothing. */
    said: entries.find((entry) => entry.type === "said")?.text,
  };
}

/** What the parent saw of a worker. */
export type Journal = Awaited<ReturnType<typeof readJournal>>;
