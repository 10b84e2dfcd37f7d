import type { Location } from "@piexis/path-policy";
import { below, childOf, isWithin, nameOf } from "@piexis/shared";
import type { PathAction, Selection } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import { upFrom } from "../paths.ts";
import type { EffectFacts } from "./facts.ts";
import type { Lookup } from "./lookup.ts";
import { takenOf, uncommittedAmong } from "./loss.ts";

type Write = Extract<PathAction, { kind: "write" }>;

/** The files that a selection takes, where they lie now. */
export const selectedFiles = ({ disk }: Lookup, top: Location, selection: Selection = {}) =>
  disk.counterparts(top, top.resolved, selection);

/** `a/b/c`, `b/c` and `c`. */
const endsOf = (relative: string): string[] => relative.split("/").map((_, at, parts) => parts.slice(at).join("/"));

/** The paths that a copy or move of a folder, or of what was found in one, may write. */
export async function landingPlaces(lookup: Lookup, write: Write, from: Location, to: Location) {
  if (!write.flat) return lookup.disk.counterparts(from, to.written, write.recursive ?? {});
  const { paths, problem } = await selectedFiles(lookup, from, write.recursive);
  // What was found may be the file, or any folder above it. Nothing is put onto itself.
  const placesOf = (file: string) =>
    endsOf(below(from.resolved, file))
      .map((end) => childOf(to.resolved, end))
      .filter((place) => place !== file);
  return { paths: [...new Set(paths.flatMap(placesOf))], problem };
}

/** Adds the files that a move loses by putting them on one name, and notes for later steps where its files land. */
export async function afterMove(
  lookup: Lookup,
  write: Write,
  from: Location,
  to: Location,
  facts: EffectFacts,
): Promise<EffectFacts> {
  const { earlier } = lookup;
  if (earlier.movingTo !== write.path) return facts;
  earlier.movingTo = undefined;
  // The analyzer follows a folder that moves whole.
  if (from.kind !== "directory" && from.resolved !== to.resolved) earlier.arrive(to.resolved, from.resolved);
  if (!write.flat) return facts;

  const { paths, problem = facts.problem } = await selectedFiles(lookup, from, write.recursive);
  for (const file of paths) earlier.arrive(childOf(to.resolved, nameOf(file)), file);
  const namesakes = [...Map.groupBy(paths, nameOf).values()].filter((files) => files.length > 1).flat();
  if (write.mode !== "replace" || namesakes.length === 0) return { ...facts, problem };
  const { unsaved = [], expendable = [] } = facts.taken ?? {};
  const taken = takenOf(lookup, [...unsaved, ...expendable, ...(await uncommittedAmong(lookup, namesakes))]);
  return { ...facts, problem, taken };
}

/** Keeps track of the places that moves have emptied. Any step that may put work back there ends that. */
export function noteVacancies({ earlier: { vacated } }: Lookup, effect: CallEffect, { location }: EffectFacts): void {
  if (effect.kind === "delete") {
    if (effect.vacates && !effect.indirect && location && effect.command)
      vacated.set(location.resolved, effect.command.id);
  } else if (effect.kind === "write" && location) {
    // Only a copy or a move brings work. What is written through a link is judged at the link's target too.
    if (effect.from === undefined && !effect.recursive) return;
    for (const place of upFrom(location.resolved)) vacated.delete(place);
    if (location.kind === "directory" || effect.recursive)
      for (const place of vacated.keys()) if (isWithin(place, location.resolved)) vacated.delete(place);
  } else if (effect.kind === "git" ? effect.operation !== "stage" : effect.kind !== "list" && effect.kind !== "read") {
    vacated.clear();
  }
}

/** The test for a file that an earlier step is sure to have moved away by the time of this change. */
export function movedAwayBefore(
  { earlier: { vacated } }: Lookup,
  change: Extract<CallEffect, { kind: "write" | "delete" }>,
) {
  const after = change.indirect ? undefined : change.command?.after;
  return after && ((file: string) => upFrom(file).some((place) => after.includes(vacated.get(place) ?? -1)));
}
