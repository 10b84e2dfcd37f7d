import type { Snapshot } from "@piexis/path-policy";
import type { Rewrite } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import { commitKey } from "../state/ledger.ts";
import type { GatheredEffect, Rewritten } from "./facts.ts";
import { type Lookup, ONLY_WHERE } from "./lookup.ts";

type Change = Extract<CallEffect, { operation: "rewrite" }>;

/** Where `HEAD` stands at worst: some new commits above a revision that Git knows now, if that is known. */
interface Head {
  readonly base: string | undefined;
  readonly added: number;
}

const MAX_COMMITS = 100;
const LOST: Head = { base: undefined, added: 0 };
/** Names whose meaning any Git command may change. */
const FLEETING = /@\{(?!u|push)|_HEAD/;
const LEAVES_HEAD = new Set(["stage", "stash", "maintain", "discard", "branch"]);

/** How many commits `HEAD~2` or `HEAD^^` goes back. */
function depthOf(revision: string): number | undefined {
  const steps = /^(?:HEAD|@)((?:~\d*|\^1?)+)$/.exec(revision)?.[1]?.match(/~\d*|\^/g);
  return steps?.reduce((sum, step) => sum + Number(step.slice(1) || 1), 0);
}

function afterReset({ base, added }: Head, to: string): Head {
  const depth = depthOf(to);
  if (depth === undefined) return base === "HEAD" ? { base: to, added: 0 } : LOST;
  return depth <= added ? { base, added: added - depth } : { base: base && `${base}~${depth - added}`, added: 0 };
}

/** A commit counts only if the rewrite waits for its success. Had it failed, the rewrite would reach an older one. */
function headBefore({ command, repository }: Change, earlier: readonly GatheredEffect[]): Head {
  let head: Head = { base: "HEAD", added: 0 };
  for (const step of earlier) {
    if (step.kind === "remote" || (step.kind === "send" && step.port === undefined)) head = LOST;
    if (step.kind !== "git" || step.command === command) continue;
    const keeps = step.operation === "rewrite" ? step.keeps : undefined;
    if (step.operation === "commit" && step.adds) {
      const isSure = step.repository === repository && command?.after?.includes(step.command?.id ?? -1);
      head = { ...head, added: head.added + (isSure ? 1 : 0) };
    } else if (keeps?.how === "reset" && !keeps.toFork && step.repository === repository)
      head = afterReset(head, keeps.to);
    else if (keeps?.how !== "amend") {
      const moves = (step.switchesTo ?? "HEAD") !== "HEAD" || (step.operation === "branch" && step.brings);
      if (moves || !LEAVES_HEAD.has(step.operation)) head = LOST;
    }
  }
  return head;
}

/** The older commits that it reaches, as Git's revisions. `[]` if it stays among those of this call. */
function reachOf(keeps: Rewrite, head: Head): string[] | undefined {
  const { base, added } = head;
  if (keeps.how === "amend") return added > 0 ? [] : base === undefined ? undefined : [`${base}^!`];
  const depth = keeps.branch === undefined ? depthOf(keeps.to) : undefined;
  if (depth !== undefined && depth <= added) return [];
  if (base === undefined || (keeps.branch !== undefined && base !== "HEAD")) return undefined;
  const below = depth === undefined ? (base === "HEAD" ? keeps.to : undefined) : afterReset(head, keeps.to).base;
  return below === undefined ? undefined : [keeps.branch ?? base, `^${below}`];
}

const takesWork = (disk: Snapshot, effect: CallEffect): boolean => {
  if (effect.kind === "git") return effect.operation === "discard";
  const takes = effect.kind === "delete" ? !effect.movedTo : effect.kind === "write" && effect.mode === "replace";
  return takes && "path" in effect && disk.locate(effect.path ?? "", ONLY_WHERE).place === "workspace";
};

/** What the other steps take counts as saved, because the very commits that are rewritten hold it. */
function mayDrop({ disk }: Lookup, change: Change, all: readonly CallEffect[], earlier: readonly GatheredEffect[]) {
  if (change.keeps?.how === "reset") return all.slice(earlier.length + 1).some((effect) => takesWork(disk, effect));
  return (
    change.keeps?.how === "amend" &&
    earlier.some((effect) =>
      effect.kind === "git"
        ? effect.operation === "discard" && Boolean(effect.brings?.revisions.length)
        : effect.kind === "delete" && takesWork(disk, effect) && Boolean(effect.facts.taken?.files),
    )
  );
}

/** Whose commits an amend, a reset or a rebase would rewrite. */
export async function rewrittenBy(
  lookup: Lookup,
  change: Change,
  root: string,
  all: readonly CallEffect[],
  earlier: readonly GatheredEffect[],
): Promise<Rewritten | undefined> {
  const { keeps } = change;
  if (keeps === undefined) return undefined;
  if (mayDrop(lookup, change, all, earlier)) return "dropped";
  const head = headBefore(change, earlier);
  const reach = reachOf(keeps, head);
  const isFirst = !earlier.some(({ kind }) => kind === "git" || kind === "fetch");
  if (reach === undefined || (!isFirst && FLEETING.test(reach.join()))) return "unknown";
  if (reach.length === 0) return "own";

  const { disk, ledger } = lookup;
  const [tip = "", below = ""] = reach;
  const found = await Promise.all([
    disk.commits(root, reach, { most: MAX_COMMITS }),
    disk.commits(root, reach, { most: MAX_COMMITS, unpushed: true }),
    keeps.how === "reset" && !keeps.toFork ? disk.commits(root, [below.slice(1), `^${tip}`], { most: 1 }) : [],
  ]).catch(() => undefined);
  if (found === undefined) return "unknown";
  const [commits, unpushed, gained] = found;
  const marks = commits.map(({ id }) => ledger.commits?.[commitKey(id)]);
  if (unpushed.length < commits.length || marks.includes("pushed")) return "pushed";
  if (marks.includes(undefined) || commits.length === MAX_COMMITS) return "foreign";
  if (gained.length > 0) return "diverged";
  return commits.length + head.added > 0 ? "own" : "none";
}
