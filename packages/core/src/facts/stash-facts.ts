import type { Location } from "@piexis/path-policy";
import type { GitScope } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import type { EffectFacts } from "./facts.ts";
import type { Lookup } from "./lookup.ts";
import { selectedFiles } from "./moves.ts";

type Stash = Extract<CallEffect, { operation: "stash" }>;

/** With nothing to save Git makes no entry, and the pop that follows takes an older one. */
async function makesEntry(lookup: Lookup, saves: readonly GitScope[]): Promise<boolean> {
  if (lookup.earlier.hasEdited) return true;
  for (const { path, files } of saves)
    if (path !== undefined && (await selectedFiles(lookup, lookup.disk.locate(path), files)).paths.length > 0)
      return true;
  return false;
}

/** Follows the stash through a call. The `stashEntry` is the one that is brought back, if it is older than the call. */
export async function stashFacts(lookup: Lookup, stash: Stash, { resolved }: Location): Promise<EffectFacts> {
  const { disk, earlier, ledger } = lookup;
  const bringBack = async (id: string) =>
    (await disk.stashedFiles(resolved, id)).forEach((file) => earlier.arrive(file));
  if (stash.autostash) await bringBack(stash.autostash);
  const entries = earlier.stashes.get(resolved) ?? [...(await disk.stashEntries(resolved))];
  earlier.stashes.set(resolved, entries);
  if (stash.saves && (entries.length === 0 || (await makesEntry(lookup, stash.saves)))) entries.unshift(undefined);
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
