import { HOOKED_NAMES } from "../hosts/index.ts";
import { changeSettings, parseTarget } from "../settings/change.ts";
import { withoutHooks } from "../settings/hooks.ts";
import { removeSnapshot } from "../snapshot/snapshot.ts";

export const USAGE = `Usage: piexis uninstall ${HOOKED_NAMES.join("|")} [--dry-run]

Removes Piexis's hooks from your own settings for that agent, and shows the change. Everything else in the file stays.
Their start-up snapshot is deleted.

  --dry-run   Show the change without making it
`;

export async function run(args: string[]): Promise<void> {
  const { host, isDry } = parseTarget(args);
  const changed = await changeSettings(host, isDry, (text) => withoutHooks(text, host));
  if (!isDry) removeSnapshot(host);
  if (!changed) console.log(`${host.title} has no Piexis hooks in your settings.`);
  else console.log(isDry ? "\nNothing was changed." : `\nRemoved. Once restarted, ${host.title} is no longer gated.`);
}
