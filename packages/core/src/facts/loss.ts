import { basename } from "node:path";
import type { Location } from "@piexis/path-policy";
import { globTest, isWithin } from "@piexis/shared";
import { hasEntry, stampOf } from "@piexis/shared/disk";
import type { Selection } from "@piexis/shell-analyzer";
import { isWorkplace } from "../paths.ts";
import { carriedTo, isCarried } from "../state/carried.ts";
import type { EffectFacts, Taken } from "./facts.ts";
import type { Lookup } from "./lookup.ts";
import { isBuilt, isUnchanged } from "./stamp.ts";

interface Taking {
  readonly selection: Selection | undefined;
  /** An overwrite, which loses nothing that the agent has read. */
  readonly replaces?: boolean;
  /** Narrows it to these files. */
  readonly only?: ReadonlySet<string>;
  readonly isMovedAway?: (file: string) => boolean;
}

/** Those of these files that no commit holds. */
export async function uncommittedAmong(lookup: Lookup, files: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  for (const file of files) {
    const state = await lookup.disk.saveState(lookup.disk.locate(file, { keepLink: true }));
    // Work that was moved into scratch or among output is work still, until it is committed.
    if (state === "unsaved" || (state !== "saved" && isCarried(lookup.ledger, file))) found.push(file);
  }
  return found;
}

/** The moved files that are still at or below one of the ledger's places. A folder that cannot be listed is given whole. */
async function filesCarriedTo({ disk, ledger }: Lookup, place: string, isMeant: (file: string) => boolean) {
  if (stampOf(place) !== undefined) return [place].filter(isMeant);
  if (!hasEntry(place)) return [];
  const { paths, problem } = await disk.counterparts(disk.locate(place), place, {});
  return problem ? [place] : paths.filter((path) => isMeant(path) && isCarried(ledger, path));
}

/** Where the files lie now that earlier steps move to these places at or below `top`. */
const originsOf = ({ earlier }: Lookup, top: string, isMeant: (place: string) => boolean) =>
  earlier.arrivals(top).flatMap(({ place, origin }) => (origin && isMeant(place) ? origin : []));

/** The work that earlier calls or steps have moved to these places at or below `top`, by where it lies now. */
export function movedWork(lookup: Lookup, top: string, places: ReadonlySet<string>): Promise<string[]> {
  const carried = [...places].filter((path) => isWithin(path, top) && isCarried(lookup.ledger, path) && stampOf(path));
  return uncommittedAmong(lookup, [...carried, ...originsOf(lookup, top, (place) => places.has(place))]);
}

/** The same for all that a change may take, but for the files that are known to be unsaved. */
async function movedWorkFor(lookup: Lookup, top: string, taking: Taking, unsaved: ReadonlySet<string>) {
  if (taking.only) return movedWork(lookup, top, taking.only);
  const isMeant = (file: string) => mayTake(taking, top, file);
  // A tracked file is never taken for scratch or output.
  const isTracked = ["tracked", "changed", "staged"].includes(taking.selection?.git?.kind ?? "");
  const places = isTracked ? [] : carriedTo(lookup.ledger, top);
  const isNews = (file: string) => !unsaved.has(file) && isMeant(file);
  const carried = (await Promise.all(places.map((place) => filesCarriedTo(lookup, place, isNews)))).flat();
  return uncommittedAmong(lookup, [...carried, ...originsOf(lookup, top, isMeant)]);
}

/** Sorts uncommitted files by whose they are. */
export function takenOf({ ledger }: Lookup, uncommitted: readonly string[], replaces = false): Taken {
  const files = [...new Set(uncommitted)];
  const isExpendable = (path: string) =>
    isUnchanged(ledger.own, path) || isBuilt(ledger.built, path) || (replaces && isUnchanged(ledger.seen, path));
  const { expendable = [], unsaved = [] } = Object.groupBy(files, (path) =>
    isExpendable(path) ? "expendable" : "unsaved",
  );
  return { files: files.length, unsaved, expendable, repositories: [] };
}

/** Whether it may take a file that is not there yet, as far as the name tells. */
function mayTake({ only, selection }: Taking, top: string, file: string): boolean {
  if (only) return only.has(file);
  const names = file.slice(top.length).split("/");
  return (
    selection?.include?.some((glob) => (glob.includes("/") && !glob.startsWith("**/")) || names.some(globTest(glob))) ??
    true
  );
}

/** What would be lost with `target`, given what this session has done. */
export async function lossOf(lookup: Lookup, target: Location, taking: Taking): Promise<EffectFacts> {
  const { disk, earlier, workspace } = lookup;
  if (!isWorkplace(target) && target.kind === "directory") {
    // The level is settled already. What matters still is the work in the workspace, which undo can keep.
    if (taking.selection === undefined || !isWithin(workspace, target.resolved)) return {};
    return lossOf(lookup, lookup.disk.locate(workspace), { selection: {} });
  }
  const top = target.resolved;
  const isEmpty = target.kind === "missing" && !taking.selection?.git && earlier.arrivals(top).length === 0;
  if (!isWorkplace(target) || isEmpty) return {};

  const inventory = await disk.inventory(target, taking.selection);
  const present = inventory.unsaved.filter((path) => (taking.only?.has(path) ?? true) && !taking.isMovedAway?.(path));
  const moved = await movedWorkFor(lookup, top, taking, new Set(present));
  const taken = takenOf(lookup, [...present, ...moved], taking.replaces);
  // Whoever's file lies there now, the stash brings back another version.
  const unstashed = earlier
    .arrivals(top)
    .flatMap(({ place, origin }) => (!origin && mayTake(taking, top, place) ? place : []));
  const unsaved = [...new Set([...taken.unsaved, ...unstashed])];
  // A checkout in scratch is judged by its unsaved files alone, not by its `.git` or its agents' settings.
  const inScratch = target.place === "scratch";
  return {
    taken: {
      files: Math.max(taking.only?.size ?? inventory.files, taken.files, unsaved.length),
      unsaved,
      expendable: taken.expendable,
      repositories: inScratch || taking.only ? [] : inventory.repositories,
    },
    credentials: inScratch ? [] : inventory.credentials,
    protected: inventory.protected.filter((path) => !inScratch || !basename(path).startsWith(".")),
    problem: inventory.problem,
  };
}
