import { program } from "../hook/session-gate.ts";
import { HOOKED_NAMES } from "../hosts/index.ts";
import { changeSettings, parseTarget } from "../settings/change.ts";
import { withHooks } from "../settings/hooks.ts";

export const USAGE = `Usage: piexis install ${HOOKED_NAMES.join("|")} [--dry-run]

Adds Piexis's hooks to your own settings for that agent, and shows the change. Everything else in the file stays.
The hooks name this Node and this copy of Piexis by their paths. If either moves, install again.

  --dry-run   Show the change without making it
`;

export async function run(args: string[]): Promise<void> {
  const { host, isDry } = parseTarget(args);
  const changed = await changeSettings(host, isDry, (text) => withHooks(text, host, [process.execPath, program()]));
  if (!changed) console.log(`The hooks for ${host.title} are installed already.`);
  else if (isDry) console.log("\nNothing was changed.");
  else console.log(`\nInstalled. ${host.settings.next} Then check with "piexis doctor ${host.name}".`);
}
