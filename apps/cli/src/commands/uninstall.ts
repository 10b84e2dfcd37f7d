import { EXIT } from "../cli.ts";
import { HOST_NAMES } from "../hosts/index.ts";
import { changeSettings, parseTarget } from "../settings/change.ts";
import { withoutHooks } from "../settings/hooks.ts";

const USAGE = `Usage: piexis uninstall ${HOST_NAMES.join("|")} [--dry-run]

Removes Piexis's hooks from your own settings for that agent, and shows the change. Everything else in the file stays.

  --dry-run   Show the change without making it
`;

export async function run(args: string[]): Promise<number> {
  const target = parseTarget(args, USAGE);
  if (target === undefined) return EXIT.ok;
  const { host, isDry } = target;
  const changed = await changeSettings(host, isDry, (text) => withoutHooks(text, host));
  if (!changed) console.log(`${host.title} has no Piexis hooks in your settings.`);
  else console.log(isDry ? "\nNothing was changed." : `\nRemoved. Once restarted, ${host.title} is no longer gated.`);
  return EXIT.ok;
}
