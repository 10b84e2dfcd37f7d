import { basename, dirname } from "node:path";
import { isDetached, worktreeKind } from "@piexis/path-policy";
import { isWithin } from "@piexis/shared";
import type { CallEffect } from "../calls/call.ts";
import { isWorkplace } from "../paths.ts";
import { presentWorktrees } from "../state/worktrees.ts";
import type { NewWorktree } from "./earlier-steps.ts";
import type { EffectFacts, GatheredEffect } from "./facts.ts";
import type { Lookup } from "./lookup.ts";
import { pathFacts } from "./path-facts.ts";

type Found = EffectFacts | Promise<EffectFacts>;

/** Notes a worktree that joins the workspace once this step has added it. */
export function noteWorktree(lookup: Lookup, effect: CallEffect, root: string, path: string): void {
  const { disk, ledger, earlier } = lookup;
  const of = ledger.worktrees?.[root]?.of ?? root;
  const folder = disk.locate(path);
  const isTakenAlready = earlier.arrivals(path).length > 0 || earlier.worktrees.some((one) => isWithin(path, one.path));
  if (isTakenAlready || !disk.suitsWorktree(of, folder)) return;
  earlier.worktrees.push({ path, of, addedBy: effect.command?.id, disk: lookup.withRoot(path) });
}

/** The disk for a `mkdir` of the folder in which the call adds a worktree, and which Git would make anyway. */
export function withParentOfWorktree(
  lookup: Lookup,
  write: Extract<CallEffect, { kind: "write" }>,
  all: readonly CallEffect[],
): Lookup {
  const { disk } = lookup;
  if (!write.command?.traits.includes("makes-folders") || write.redirect || write.path === undefined) return lookup;
  if (isWorkplace(disk.locate(write.path, { forRead: true, unshown: true }))) return lookup;
  const isParent = all.some((effect) => {
    if (!("addsWorktree" in effect) || !effect.addsWorktree || dirname(effect.addsWorktree) !== write.path)
      return false;
    const { resolved, place } = disk.locate(effect.repository ?? "/");
    return place === "workspace" && disk.suitsWorktree(resolved, disk.locate(effect.addsWorktree));
  });
  return isParent ? { ...lookup, disk: lookup.withRoot(write.path) } : lookup;
}

const placeOf = (effect: CallEffect): string | undefined => {
  if (effect.kind === "unknown") return effect.origin && "file" in effect.origin ? effect.origin.file : undefined;
  return effect.kind === "git" && effect.operation !== "discard"
    ? effect.repository
    : "path" in effect
      ? effect.path
      : undefined;
};

/** The new worktree in which an effect lies, if it happens only once that is there. */
export function worktreeOf({ earlier }: Lookup, effect: CallEffect): NewWorktree | undefined {
  const [place, command] = [placeOf(effect), effect.command];
  return earlier.worktrees.find(({ path, addedBy = -1 }) => {
    if (place === undefined || command === undefined || !isWithin(place, path)) return false;
    const isAdding = command.id === addedBy && !effect.redirect;
    return isAdding || command.after?.includes(addedBy) || isWithin(command.cwd ?? "/", path);
  });
}

/** The worktree is not on the disk yet, so what it will hold is asked of the checkout that it is made from. */
export async function factsInWorktree(
  lookup: Lookup,
  { path, of, disk }: NewWorktree,
  effect: CallEffect,
  earlier: readonly GatheredEffect[],
  factsOf: (lookup: Lookup, effect: CallEffect) => Found,
): Promise<EffectFacts> {
  const original = <T extends string | undefined>(place: T) =>
    place && isWithin(place, path) ? of + place.slice(path.length) : place;
  const there = lookup.disk.locate(original(placeOf(effect) ?? path), { forRead: true, unshown: true });
  // A link that is committed will be in the worktree too, and may lead anywhere.
  if (
    there.written !== there.resolved &&
    (there.place !== "workspace" || effect.kind === "read" || effect.kind === "write")
  )
    return { ...(await factsOf(lookup, effect)), problem: "it may be a link" };

  const facts = await factsOf({ ...lookup, disk }, effect);
  const isEdited = earlier.some(
    ({ kind, facts: { location } }) => kind === "write" && location?.resolved.startsWith(`${path}/`),
  );
  // It starts with nothing to stage, but with all that is committed.
  if (
    effect.kind === "read" &&
    effect.recursive &&
    !/^(?:changed|stageable|staged)$/.test(effect.recursive.git?.kind ?? "")
  )
    return { ...(await factsOf(lookup, { ...effect, path: there.written })), location: facts.location };
  if (effect.kind === "unknown" && effect.origin && "file" in effect.origin)
    return factsOf(lookup, { ...effect, origin: { ...effect.origin, file: there.written } });
  if (effect.kind !== "install" || isEdited) return facts;
  const lists = { lockFile: original(effect.lockFile), uncovered: effect.uncovered?.map(original) };
  return { ...(await factsOf(lookup, { ...effect, ...lists })), location: facts.location };
}

type Removal = Extract<CallEffect, { kind: "delete" }>;

/** `undefined` unless Git removes a worktree, or the agent deletes the whole of one that is its own. */
export function removalFacts(lookup: Lookup, removal: Removal, earlier: readonly GatheredEffect[]): Found | undefined {
  const { path = "", recursive, movedTo, worktreeOf: named } = removal;
  const isOwn =
    recursive &&
    movedTo === undefined &&
    lookup.ledger.worktrees?.[path] &&
    presentWorktrees(lookup.ledger).includes(path);
  const root = named ?? (isOwn ? lookup.ledger.worktrees?.[path]?.of : undefined);
  return root === undefined ? undefined : worktreeLoss(lookup, removal, root, earlier);
}

/** Git holds a worktree's saved files, whatever they are, and wherever it lies. */
async function worktreeLoss(
  lookup: Lookup,
  removal: Removal,
  root: string,
  earlier: readonly GatheredEffect[],
): Promise<EffectFacts> {
  const { resolved, written, ...found } = lookup.disk.locate(removal.path ?? "/");
  const isOurs = lookup.disk.locate(root).place === "workspace" && !isWithin(lookup.workspace, resolved);
  const problem = strandedBy(resolved, earlier);
  if (!isOurs || written !== resolved || found.vital || worktreeKind(root, resolved) !== "plain")
    return { ...(await pathFacts(lookup, removal)), ...(problem && { problem }) };

  const facts = await pathFacts({ ...lookup, disk: lookup.withRoot(resolved) }, removal);
  const unsaved = [...(facts.taken?.unsaved ?? []), ...(facts.taken?.expendable ?? [])];
  const isUnsaved = (place: string) => unsaved.some((file) => isWithin(file, place));
  const isNested = (place: string) => basename(place) === ".git" && dirname(place) !== resolved;
  const kept = {
    credentials: facts.credentials?.filter(isUnsaved),
    protected: facts.protected?.filter((place) => isUnsaved(place) || isNested(place)),
  };
  // Its log of `HEAD` goes too, so nothing would lead back to commits that are on no branch.
  const losesCommits = earlier.some((effect) => effect.command === removal.command && effect.facts.isOnlyRef);
  const taken = facts.taken && losesCommits ? { ...facts.taken, repositories: [resolved] } : facts.taken;
  return { ...facts, ...kept, taken, problem: facts.problem ?? problem };
}

/** Commits that this call makes on no branch are not there yet to be counted. */
function strandedBy(worktree: string, earlier: readonly GatheredEffect[]): string | undefined {
  const changes = earlier.flatMap((effect) => (effect.kind === "git" && effect.repository === worktree ? effect : []));
  const commits = changes.some(({ operation }) => operation === "commit" || operation === "merge");
  return commits && (changes.some(({ switchesTo }) => switchesTo) || isDetached(worktree))
    ? "an earlier step may commit there on no branch"
    : undefined;
}
