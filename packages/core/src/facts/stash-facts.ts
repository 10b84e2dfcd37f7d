import type { Location } from "@piexis/path-policy";
import { isWithin } from "@piexis/shared";
import type { GitScope, Selection } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import type { EffectFacts, GatheredEffect } from "./facts.ts";
import { type Lookup, ONLY_WHERE } from "./lookup.ts";
import { selectedFiles } from "./moves.ts";

type Stash = Extract<CallEffect, { operation: "stash" }>;

/** Whether it may leave the work tree with nothing to stash. */
const mayClean = (effect: GatheredEffect): boolean =>
  effect.kind === "git" &&
  (effect.operation === "stash" ? effect.saves !== undefined : /^(?:commit|rewrite|discard)$/.test(effect.operation));

/** Whether an earlier step changes a file that the stash would take from this scope. */
async function leavesChange(lookup: Lookup, effect: GatheredEffect, top: Location, { git }: Selection) {
  const { location } = effect.facts;
  if (effect.kind === "git")
    return effect.operation === "stash" && effect.applies !== undefined && top.resolved === location?.resolved;
  if ((effect.kind !== "write" && effect.kind !== "delete") || git?.kind === "staged") return false;
  if (location === undefined || !isWithin(location.resolved, top.resolved)) return false;
  const holds = async (kind: "tracked" | "ignored") =>
    (await selectedFiles(lookup, location, { git: { kind } })).paths.length > 0;
  if (effect.kind === "delete") return holds("tracked");
  if (effect.mode === "create") return false;
  return (await holds("tracked")) || (git?.kind === "stageable" && !(await holds("ignored")));
}

/** With nothing to save Git makes no entry, and the pop that follows takes an older one. */
async function makesEntry(lookup: Lookup, saves: readonly GitScope[], before: readonly GatheredEffect[]) {
  const cleanedAt = before.findLastIndex(mayClean);
  for (const { path, files } of saves) {
    if (path === undefined) continue;
    const top = lookup.disk.locate(path, ONLY_WHERE);
    if (cleanedAt < 0 && (await selectedFiles(lookup, top, files)).paths.length > 0) return true;
    for (const effect of before.slice(cleanedAt + 1)) if (await leavesChange(lookup, effect, top, files)) return true;
  }
  return false;
}

/** Follows the stash through a call. The `stashEntry` is the one that is brought back, if it is older than the call. */
export async function stashFacts(
  lookup: Lookup,
  stash: Stash,
  { resolved }: Location,
  before: readonly GatheredEffect[],
): Promise<EffectFacts> {
  const { disk, earlier, ledger } = lookup;
  const bringBack = async (id: string) =>
    (await disk.stashedFiles(resolved, id)).forEach((file) => earlier.arrive(file));
  if (stash.autostash) await bringBack(stash.autostash);
  const entries = earlier.stashes.get(resolved) ?? [...(await disk.stashEntries(resolved))];
  earlier.stashes.set(resolved, entries);
  if (stash.saves && (entries.length === 0 || (await makesEntry(lookup, stash.saves, before))))
    entries.unshift(undefined);
  earlier.popsUnseenEntry ||= stash.pops === true && entries.length === 0;
  if (stash.applies === undefined) return {};

  const position = /^(?:refs\/)?stash(?:@\{(\d+)\})?$/.exec(stash.applies);
  const at = position ? Number(position[1] ?? 0) : entries.findIndex((id) => id?.startsWith(stash.applies ?? ""));
  const id = at < 0 ? stash.applies : entries[at];
  if (stash.pops && at >= 0) entries.splice(at, 1);
  if (id === undefined) return {};
  if (stash.pops) await bringBack(id);
  return { stashEntry: { id, isOwn: ledger.stashes?.includes(id) ?? false } };
}
