import { resolve } from "node:path";
import { chooseUndo, describeUndo, listUndo, piexisHomeOf, previewUndo, restoreUndo, shortListOf } from "@piexis/core";
import { count } from "@piexis/shared";
import { EXIT, parse, UsageError } from "@piexis/commands/usage";
import { localProject } from "../local-gate.ts";
import { print, readLine } from "../terminal.ts";

export const USAGE = `Usage: piexis undo [--all]
       piexis undo ID|last [--file PATH] [--yes]
       piexis undo --file PATH [--yes]
       piexis undo [ID] --request [--yes]

Lists what the agent's calls have taken, or shows what would change and then puts it back. "last" is the newest
loss of your own work. What stands in the way is copied first, so an undo can itself be undone.

  --file PATH   Only this file, or the files in this folder
  --request     All that the agent changed since your last request began, or since that of the call ID
  --all         List every copy, of every project
  -y, --yes     Restore without asking
`;

const OPTIONS = {
  all: { type: "boolean" },
  file: { type: "string" },
  request: { type: "boolean" },
  yes: { type: "boolean", short: "y" },
} as const;

async function list(home: string, all: boolean): Promise<void> {
  const entries = await listUndo(home, all ? undefined : localProject());
  const shown = all ? entries : shortListOf(entries);
  const hidden = entries.length - shown.length;
  const more = hidden > 0 ? [`"piexis undo --all" also lists ${count(hidden, "older change")}.`] : [];
  await print(
    [...shown.map(describeUndo), ...more].map((line) => `${line}\n`).join("") || "There is nothing to undo.\n",
  );
}

export async function run(args: string[]): Promise<number | void> {
  const { values, positionals } = parse(args, OPTIONS);
  const { all = false, file, request, yes } = values;
  const [id, ...rest] = positionals;
  if (rest.length > 0) throw new UsageError("Give one id at a time.");
  if (file === "") throw new UsageError("--file needs a path.");
  const home = piexisHomeOf();
  if (id === undefined && file === undefined && !request) return list(home, all);

  const workspace = all ? undefined : localProject();
  const entry = await chooseUndo(home, { workspace, id, request, file: file && resolve(file) });
  console.log((await previewUndo(home, entry)).join("\n"));
  if (!yes) {
    if (!process.stdin.isTTY) throw new Error("There is no terminal to confirm on. Add --yes to restore.");
    if (!/^y(?:es)?$/i.test(await readLine("Restore these files? [y/N] "))) throw new Error("Nothing was restored.");
  }
  const { lines, displaced, isPartial } = await restoreUndo(home, entry);
  console.log(lines.join("\n"));
  if (displaced) console.log(`What stood there is kept as ${displaced.id}.`);
  return isPartial ? EXIT.failed : EXIT.ok;
}
