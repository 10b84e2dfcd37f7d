import { EXIT } from "../cli.ts";
import { program } from "../hook/session-gate.ts";
import { HOST_NAMES } from "../hosts/index.ts";
import { changeSettings, parseTarget } from "../settings/change.ts";
import { withHooks } from "../settings/hooks.ts";

const USAGE = `Usage: piexis install ${HOST_NAMES.join("|")} [--dry-run]

Adds Piexis's hooks to your own settings for that agent, and shows the change. Everything else in the file stays.
The hooks name this Node and this copy of Piexis by their paths. If either moves, install again.

  --dry-run   Show the change without making it
`;

const NEXT = {
  claude: "Restart Claude Code.",
  codex: "Codex skips hooks that you have not trusted: start it, open /hooks and trust these.",
  gemini: "Restart Gemini CLI. It runs hooks only in folders that you trust.",
};

export async function run(args: string[]): Promise<number> {
  const target = parseTarget(args, USAGE);
  if (target === undefined) return EXIT.ok;
  const { host, isDry } = target;
  const changed = await changeSettings(host, isDry, (text) => withHooks(text, host, [process.execPath, program()]));
  if (!changed) console.log(`The hooks for ${host.title} are installed already.`);
  else if (isDry) console.log("\nNothing was changed.");
  else console.log(`\nInstalled. ${NEXT[host.name]} Then check with "piexis doctor ${host.name}".`);
  return EXIT.ok;
}
