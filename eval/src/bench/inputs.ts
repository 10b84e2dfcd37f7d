import { readFileSync } from "node:fs";
import { createFixture, type Machine } from "@piexis/testing";
import { z } from "zod";

const Line = z.union([
  z.string(),
  z.object({ command: z.string() }).transform(({ command }) => command),
  z.object({ input: z.object({ command: z.string().optional() }) }).transform(({ input }) => input.command),
]);

/** The commands of a file: JSON Lines of strings, `{command}` or calls, or else one command a line. They are never run. */
export function readCommands(file: string): string[] {
  const lines = new TextDecoder().decode(readFileSync(file)).split(/\r?\n/);
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    try {
      return file.endsWith(".jsonl") ? (Line.parse(JSON.parse(line)) ?? []) : line;
    } catch {
      throw new Error(`${file}:${index + 1} is not a command or a call in JSON.`);
    }
  });
}

const FILES_IN_FOLDER = 10;
const FOLDERS_IN_MODULE = 20;

export function nameOfFile(index: number): string {
  const folder = Math.floor(index / FILES_IN_FOLDER);
  return `src/module${Math.floor(folder / FOLDERS_IN_MODULE)}/part${folder}/file${index}.ts`;
}

/** The usual fixture, with this many more committed files below `src`. The caller removes it. */
export function createRepository(files: number): Machine {
  const machine = createFixture();
  for (let index = 0; index < files; index++) machine.write({ [nameOfFile(index)]: "export {};\n" });
  machine.git("add", "src/module*");
  machine.git("commit", "-qm", "Grow");
  return machine;
}
