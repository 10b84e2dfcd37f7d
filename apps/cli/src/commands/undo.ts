import { describeUndo, listUndo, piexisHomeOf, restoreUndo } from "@piexis/core";
import { count } from "@piexis/shared";
import { EXIT, parse, UsageError } from "../cli.ts";
import { localProject } from "../local-gate.ts";
import { print, readLine } from "../terminal.ts";

export const USAGE = `Usage: piexis undo [--all]
       piexis undo ID|last [--yes]

Lists the copies that were made before calls deleted, replaced or discarded uncommitted work, or puts one back.
Newer work that stands in the way is copied first, so an undo can itself be undone.

  --all       List the copies of every project
  -y, --yes   Restore without asking
`;

const OPTIONS = { all: { type: "boolean" }, yes: { type: "boolean", short: "y" } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, OPTIONS);
  const [id, ...rest] = positionals;
  if (rest.length > 0) throw new UsageError("Give one id at a time.");
  const home = piexisHomeOf();
  const everywhere = values.all || (id !== undefined && id !== "last");
  const entries = await listUndo(home, everywhere ? undefined : localProject());

  if (id === undefined) {
    await print(entries.map((entry) => `${describeUndo(entry)}\n`).join("") || "There is nothing to undo.\n");
    return EXIT.ok;
  }
  const entry = id === "last" ? entries[0] : entries.find((one) => one.id === id);
  if (entry === undefined)
    throw new Error(id === "last" ? "There is nothing to undo." : `There is no copy "${id}". See "piexis undo".`);
  console.log(describeUndo(entry));
  if (!values.yes) {
    if (!process.stdin.isTTY) throw new Error("There is no terminal to confirm on. Add --yes to restore.");
    if (!/^y(?:es)?$/i.test(await readLine("Restore these files? [y/N] "))) throw new Error("Nothing was restored.");
  }
  const { restored, displaced } = await restoreUndo(home, entry);
  console.log(`Restored ${count(restored, "file")}.`);
  if (displaced) console.log(`What stood there is kept as ${displaced.id}.`);
  return EXIT.ok;
}
