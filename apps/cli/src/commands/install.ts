import { messageOf, printable } from "@piexis/shared";
import type { HookedHost } from "../hosts/host.ts";
import { HOOKED_NAMES } from "../hosts/index.ts";
import { changeSettings, parseTarget } from "../settings/change.ts";
import { withHooks } from "../settings/hooks.ts";
import { canSnapshot, launcher, makeSnapshot, removeSnapshot } from "../snapshot/snapshot.ts";

export const USAGE = `Usage: piexis install ${HOOKED_NAMES.join("|")} [--dry-run]

Adds Piexis's hooks to your own settings for that agent, and shows the change. Everything else in the file stays.
The hooks name this Node and this copy of Piexis by their paths. If either moves, install again.
Where that makes this Node start sooner, it also saves a start-up snapshot in $PIEXIS_HOME/snapshots.

  --dry-run   Show the change without making it
`;

function speedUp(host: HookedHost): void {
  try {
    if (canSnapshot()) makeSnapshot(host);
    else removeSnapshot(host);
  } catch (error) {
    console.error(`piexis: The hooks work, but start more slowly without a snapshot. ${printable(messageOf(error))}`);
  }
}

export async function run(args: string[]): Promise<void> {
  const { host, isDry } = parseTarget(args);
  const changed = await changeSettings(host, isDry, (text) => withHooks(text, host, launcher()));
  if (!isDry) speedUp(host);
  if (!changed) console.log(`The hooks for ${host.title} are installed already.`);
  else if (isDry) console.log("\nNothing was changed.");
  else console.log(`\nInstalled. ${host.settings.next} Then check with "piexis doctor ${host.name}".`);
  if (!isDry) for (const hint of host.hints ?? []) console.log(`\n${hint}`);
}
