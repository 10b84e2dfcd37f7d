import type { Location } from "@piexis/path-policy";
import { messageOf } from "@piexis/shared";
import type { Arrival, GitScope, Push } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import { isWorkplace } from "../paths.ts";
import { changedBy } from "../state/ledger.ts";
import { rewrittenBy } from "./commit-facts.ts";
import type { EffectFacts, GatheredEffect } from "./facts.ts";
import { type Lookup, ONLY_WHERE } from "./lookup.ts";
import { lossOf, movedWork, takenOf } from "./loss.ts";
import { selectedFiles } from "./moves.ts";
import { isUnchanged } from "./stamp.ts";
import { stashFacts } from "./stash-facts.ts";
import { noteWorktree } from "./worktree-facts.ts";

type Change = Extract<CallEffect, { kind: "git" }>;

const MAX_NAMED = 20;

/** Adds what stands in the way of the files that a change brings, to what it takes anyway. */
async function withObstacles(
  lookup: Lookup,
  change: Change,
  arrival: Arrival,
  facts: EffectFacts,
): Promise<EffectFacts> {
  const { location: target, taken } = facts;
  if (change.repository === undefined || target === undefined || !isWorkplace(target)) return facts;
  const selection = change.operation === "discard" ? change.files : {};
  const found = await lookup.disk.obstacles(change.repository, { target, selection }, arrival);
  const inTheWay = [...found.unsaved, ...(await movedWork(lookup, target.resolved, new Set(found.arriving)))];
  const { unsaved, expendable } = takenOf(lookup, inTheWay);
  const all = {
    files: (taken?.files ?? 0) + inTheWay.length,
    unsaved: [...new Set([...(taken?.unsaved ?? []), ...unsaved])],
    expendable: [...(taken?.expendable ?? []), ...expendable],
    repositories: taken?.repositories ?? [],
  };
  const problem = facts.problem ?? found.problem;
  return { ...facts, problem, taken: inTheWay.length > 0 ? all : taken };
}

async function forcedFacts(lookup: Lookup, { path, files }: GitScope): Promise<EffectFacts> {
  if (path === undefined) return { problem: "its path is computed" };
  const { paths, problem } = await selectedFiles(lookup, lookup.disk.locate(path, { keepLink: true }), files);
  return { ignored: paths.slice(0, MAX_NAMED), problem };
}

/** What the agent stages over a file that it has changed itself was judged when it made that change. */
async function withStagedWork(lookup: Lookup, scopes: readonly GitScope[], facts: EffectFacts): Promise<EffectFacts> {
  const { disk, ledger } = lookup;
  const onlyStaged: string[] = [];
  for (const { path = facts.location?.resolved, files } of scopes) {
    if (path === undefined) continue;
    const { paths, problem } = await selectedFiles(lookup, disk.locate(path, { ...ONLY_WHERE, keepLink: true }), files);
    if (problem) return { ...facts, problem };
    const isAdding = files.git?.kind === "only-staged" && files.git.abandoned;
    const isAgents = (file: string) => isUnchanged(ledger.own, file) || (isAdding && changedBy(ledger, file));
    onlyStaged.push(...paths.filter((file) => !isAgents(file)));
  }
  return onlyStaged.length > 0 ? { ...facts, onlyStaged } : facts;
}

async function changeFacts(
  lookup: Lookup,
  change: Change,
  location: Location,
  all: readonly CallEffect[],
  earlier: readonly GatheredEffect[],
) {
  switch (change.operation) {
    case "drop-ref": {
      const going = all.flatMap((effect) => ("ref" in effect ? (effect.ref ?? []) : []));
      const isOnlyRef = change.ref === undefined || (await lookup.disk.isOnlyRef(location.resolved, change.ref, going));
      return { isOnlyRef };
    }
    case "discard": {
      if (change.path === undefined) return {};
      const target = lookup.disk.locate(change.path, { keepLink: true });
      const { taken, problem } = await lossOf(lookup, target, { selection: change.files });
      const unseen = lookup.earlier.popsUnseenEntry ? "an earlier step takes them out of the stash" : undefined;
      return { location: target, taken, problem: problem ?? unseen };
    }
    case "rewrite":
      return { rewritten: await rewrittenBy(lookup, change, location.resolved, all, earlier) };
    case "maintain":
      if (change.addsWorktree !== undefined && location.place === "workspace")
        noteWorktree(lookup, change, location.resolved, change.addsWorktree);
      return {};
    case "stage":
      return change.forces ? forcedFacts(lookup, change.forces) : {};
    case "stash":
      return stashFacts(lookup, change, location, earlier).catch((error: unknown) => ({ problem: messageOf(error) }));
    default:
      return {};
  }
}

/** An entry of the stash is named by its place, which earlier steps may change. One that this call makes is no news. */
function arrivalOf(change: Change, { stashEntry }: EffectFacts): Arrival | undefined {
  if (change.operation !== "stash" || change.applies === undefined || !change.brings) return change.brings;
  const { applies, brings } = change;
  if (stashEntry === undefined) return undefined;
  const revisions = brings.revisions.map(({ name, part }) => ({ name: name.replace(applies, stashEntry.id), part }));
  return { ...brings, revisions };
}

export async function gitFacts(
  lookup: Lookup,
  change: Change,
  all: readonly CallEffect[],
  earlier: readonly GatheredEffect[],
): Promise<EffectFacts> {
  if (change.repository === undefined) return {};
  const location = lookup.disk.locate(change.repository, ONLY_WHERE);
  const own: EffectFacts = { location, ...(await changeFacts(lookup, change, location, all, earlier)) };
  const facts = change.restages && isWorkplace(location) ? await withStagedWork(lookup, change.restages, own) : own;
  const arrival = arrivalOf(change, facts);
  return arrival ? withObstacles(lookup, change, arrival, facts) : facts;
}

export async function pushFacts({ disk }: Lookup, push: Push | undefined): Promise<EffectFacts> {
  return push?.force === "lease" && push.repository !== undefined
    ? { branches: await disk.branches(push.repository) }
    : {};
}
