// What a call makes besides files: noted before it runs, and looked for once it has.
import type { Environment, Snapshot } from "@piexis/path-policy";
import type { CallAnalysis } from "../calls/analysis.ts";
import type { ToolCall } from "../calls/call.ts";
import type { GatheredCall } from "../facts/digests.ts";
import { spansSince } from "../facts/stamp.ts";
import { expectCommits, findCommits } from "./commits.ts";
import type { Changes, Claims, Ledger, Made } from "./ledger.ts";
import { findWorktrees } from "./worktrees.ts";

// Few calls start or end a process, so this stays off the start-up path.
const record = () => import("../processes/record.ts");

export async function expectMade({ lookup, effects, analysis }: GatheredCall): Promise<Partial<Changes>> {
  const { ledger, earlier } = lookup;
  const launches = analysis.commands.some(({ background }) => background);
  const hasProcesses = launches || effects.some(({ kind }) => kind === "process");
  const { launching, processes } = hasProcesses ? (await record()).expectProcesses(ledger, effects, launches) : {};
  const { committing, commits } = expectCommits(ledger, effects);
  const adding = earlier.worktrees.map(({ path, of }) => [path, of]);
  return {
    ...(launching && { launching }),
    ...(committing && { committing }),
    ...(adding.length > 0 && { adding: Object.fromEntries(adding) }),
    ...((processes ?? commits) && { made: { processes, commits } }),
  };
}

/** A call that has reported back, and the means to look at what it did. */
interface Ended {
  readonly ledger: Ledger;
  readonly failed: boolean;
  readonly env: Environment;
  readonly disk: () => Promise<Snapshot>;
  readonly read: () => Promise<{ readonly call: ToolCall; readonly found: CallAnalysis }>;
}

async function processesOf(launching: NonNullable<Claims["launching"]>, { ledger, env, read }: Ended) {
  const [{ findProcesses }, { call, found }] = await Promise.all([record(), read()]);
  const isLeftRunning = call.about?.kind === "built-in" && call.about.background === true;
  return findProcesses(ledger, launching, { text: found.text ?? "", commands: found.commands, env, isLeftRunning });
}

/** `undefined` if it has made nothing. */
export async function findMade(claims: Claims, ended: Ended): Promise<Made | undefined> {
  const { stashing = {}, committing = {}, launching, adding, filling } = claims;
  const { ledger, failed, disk } = ended;
  const built = filling && (await spansSince(filling.since, filling.folders));
  const stashes: string[] = [];
  const commits = {};
  for (const [repository, before] of Object.entries(stashing))
    stashes.push(...(await (await disk()).stashEntries(repository)).filter((id) => !before.includes(id)));
  for (const claim of Object.entries(committing))
    Object.assign(commits, await findCommits(disk, ledger.commits ?? {}, claim, failed));
  const processes = launching && (await processesOf(launching, ended));
  const parts = Object.entries({ built, stashes, commits, processes, worktrees: adding && findWorktrees(adding) });
  const made = parts.filter(([, part = {}]) => Object.keys(part).length > 0);
  return made.length > 0 ? Object.fromEntries(made) : undefined;
}
