import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Machine } from "@piexis/testing";
import { checkpoints } from "./checkpoints.ts";
import { growth, monorepo } from "./growth.ts";
import { masks } from "./masks.ts";
import { createRepository, readCommands } from "./inputs.ts";
import { cases, decisions, memory, sweeps } from "./library.ts";
import type { Figure } from "./measure.ts";
import { insidePi, task } from "./pi.ts";
import { batch, replay, startUp } from "./programs.ts";

interface Part {
  readonly measure: (machine: Machine, commands: readonly string[]) => Promise<Figure[]>;
  /** It walks or copies the repository, so it runs at every size. The others run at one. */
  readonly everySize?: true;
}

const PARTS: Readonly<Record<string, Part>> = {
  decisions: { measure: decisions },
  cases: { measure: cases },
  sweeps: { measure: sweeps, everySize: true },
  checkpoints: { measure: checkpoints, everySize: true },
  growth: { measure: growth },
  monorepo: { measure: monorepo },
  masks: { measure: masks, everySize: true },
  "start-up": { measure: startUp },
  batch: { measure: batch },
  replay: { measure: replay },
  pi: { measure: insidePi },
  task: { measure: task, everySize: true },
  memory: { measure: memory },
};

const USUAL_SIZE = 2000;

const USAGE = `Usage: tooling/pnpm bench [--commands FILE] [--files 100,2000,100000] [--only PARTS]

Times Piexis beside cc-safety-net. Commands are judged, never run.

  --commands   One command a line, or .jsonl of strings, {"command"} objects or calls
  --files      The sizes of the generated repositories
  --only       Any of ${Object.keys(PARTS).join(",")}
`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      commands: { type: "string", default: join(import.meta.dirname, "../../cases/ecosystems.jsonl") },
      files: { type: "string", default: `100,${USUAL_SIZE},100000` },
      only: { type: "string", default: Object.keys(PARTS).join(",") },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  const sizes = values.files.split(",").map(Number);
  if (!sizes.every((size) => Number.isInteger(size) && size > 0))
    throw new Error("--files takes whole numbers above 0.");
  const parts = values.only.split(",").map((name) => {
    if (!PARTS[name]) throw new Error(`There is no part named "${name}".`);
    return PARTS[name];
  });
  const commands = readCommands(values.commands);
  if (commands.length === 0) throw new Error(`${values.commands} holds no commands.`);

  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, ${commands.length} commands\n`);
  console.log("| Files | What | Piexis | Beside |\n| --: | --- | --- | --- |");
  const usual = sizes.includes(USUAL_SIZE) ? USUAL_SIZE : sizes[0];
  for (const size of sizes) {
    const due = parts.filter(({ everySize }) => everySize || size === usual);
    if (due.length === 0) continue;
    const machine = createRepository(size);
    try {
      for (const { measure } of due)
        for (const { what, piexis, beside = "" } of await measure(machine, machine.localise(commands)))
          console.log(`| ${size} | ${what.replaceAll("|", "\\|")} | ${piexis} | ${beside} |`);
    } finally {
      machine.remove();
    }
  }
}

await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
