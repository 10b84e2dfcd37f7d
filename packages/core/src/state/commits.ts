// Which commits a call has made. Git's log of `HEAD` says what happened, and the call's own words whether it was the call.
import { type HeadMove, markInReflog, movesOfHead, type Snapshot } from "@piexis/path-policy";
import { digest, words } from "@piexis/shared";
import type { GatheredEffect } from "../facts/facts.ts";
import { type Changes, commitKey, type Committing, type Ledger } from "./ledger.ts";

type Commits = NonNullable<Ledger["commits"]>;

const MAX_REPLAYED = 100;
const COMMITS = /^commit(?: \((?:initial|amend)\))?$/;
const REPLAYS = /^(?:rebase|pull)\b.*\((?:pick|continue|fixup|squash|reword)\)$/;

/** A message may hold a secret, and claims are stored. */
const subjectKey = (subject: string) => digest(words(subject)).slice(0, 12);

/** What to note before a call that commits, rebases or pushes. */
export function expectCommits(
  { commits }: Ledger,
  effects: readonly GatheredEffect[],
): { committing: Changes["committing"]; commits?: Commits } {
  // No ref here would show that a remote has them.
  const pushes = effects.some((effect) => effect.kind === "send" && effect.push?.untracked);
  let committing: Record<string, Committing> | undefined;
  for (const effect of effects) {
    const root = effect.facts.location?.resolved;
    if (effect.kind !== "git" || root === undefined) continue;
    const amends = effect.operation === "rewrite" && effect.keeps?.how === "amend" ? effect.keeps : undefined;
    const made = effect.operation === "commit" ? effect.adds : amends;
    const mayReplay = !made && (effect.operation === "rewrite" || effect.operation === "merge");
    if (!made && !(mayReplay && (committing ?? Object.keys(commits ?? {}).length > 0))) continue;
    const before = committing?.[root] ?? { mark: markInReflog(root), subjects: [], replays: false, pushes };
    const subjects = made
      ? [...before.subjects, made.subject === undefined ? "" : subjectKey(made.subject)]
      : before.subjects;
    committing = { ...committing, [root]: { ...before, subjects, replays: before.replays || mayReplay } };
  }
  const pushed = Object.keys(commits ?? {}).map((key) => [key, "pushed"] as const);
  return { committing, ...(pushes && pushed.length > 0 && { commits: Object.fromEntries(pushed) }) };
}

/** The user may have committed while the call ran, so each commit needs a command of the call that would make it. */
function committedBy({ subjects }: Committing, moves: readonly HeadMove[], failed: boolean): HeadMove[] {
  const made = moves.filter(({ isNew, action }) => isNew && COMMITS.test(action));
  const byKey = Map.groupBy(made, ({ subject }) => (subjects.includes(subjectKey(subject)) ? subjectKey(subject) : ""));
  return [...byKey].flatMap(([key, alike]) =>
    alike.length <= subjects.filter((one) => one === key).length && !(failed && key === "") ? alike : [],
  );
}

/** The commits that are the agent's own now. One that takes the place of others is so only if they were. */
export async function findCommits(
  disk: () => Promise<Snapshot>,
  known: Commits,
  [root, claim]: readonly [string, Committing],
  failed: boolean,
): Promise<Commits> {
  const moves = movesOfHead(root, claim.mark);
  const committed = committedBy(claim, moves, failed);
  const found: Record<string, Commits[string]> = {};
  const isOwn = (id: string) => commitKey(id) in known || commitKey(id) in found;

  async function isReplayOfOwn(move: HeadMove, start: HeadMove | undefined): Promise<boolean> {
    if (!claim.replays || !move.isNew || !REPLAYS.test(move.action) || !start) return false;
    const replayed = await (await disk()).commits(root, [start.from, `^${start.to}`], { most: MAX_REPLAYED });
    // A rebase of another branch starts from wherever `HEAD` was.
    const isAmong = replayed.some(({ subject }) => subjectKey(subject) === subjectKey(move.subject));
    return isAmong && replayed.length < MAX_REPLAYED && replayed.every(({ id }) => isOwn(id));
  }

  let start: HeadMove | undefined;
  for (const move of moves) {
    if (move.action.endsWith("(start)")) start = move;
    const isMade = committed.includes(move) && (!move.action.endsWith("(amend)") || isOwn(move.from));
    if (isMade || (await isReplayOfOwn(move, start))) found[commitKey(move.to)] = claim.pushes ? "pushed" : "own";
  }
  return found;
}
