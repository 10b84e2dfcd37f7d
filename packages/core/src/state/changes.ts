import type { Location } from "@piexis/path-policy";
import { isWithin } from "@piexis/shared";
import type { EffectOf } from "../calls/call.ts";
import { isWorkplace, PathIndex, upFrom } from "../paths.ts";
import type { Changes } from "./ledger.ts";
import type { GatheredCall } from "../facts/digests.ts";
import { editedBy } from "../facts/readings.ts";
import { isLockFile } from "../facts/install-facts.ts";
import { expectMade } from "./made.ts";
import { filesShown } from "./seen.ts";
import { lossOf } from "../facts/loss.ts";
import { isUnchanged } from "../facts/stamp.ts";
import type { Lookup } from "../facts/lookup.ts";

type Draft = Record<"changed" | "own" | "seen", string[]> & { readonly carried: PathIndex };

const MAX_CLAIMS = 1000;

async function noteWrite(lookup: Lookup, write: EffectOf<"write">, location: Location, draft: Draft): Promise<void> {
  const { disk, ledger, workspace } = lookup;
  const { resolved, kind } = location;
  const source = write.from === undefined ? undefined : lookup.disk.locate(write.from, { keepLink: true });
  if (source?.kind === "directory") {
    if (kind === "missing" && !write.flat)
      draft.own.push(...(await disk.counterparts(source, resolved, {})).paths.slice(0, MAX_CLAIMS));
    if (resolved !== workspace) draft.changed.push(resolved);
  } else if (kind === "directory") {
    if (write.mode === "replace" && resolved !== workspace) draft.changed.push(resolved);
  } else if (kind === "missing") {
    // A path that is only created may be a folder, and a source that an earlier step makes may hold anything.
    if (write.mode !== "create" || source) draft.changed.push(resolved);
    if (source?.kind !== "missing") draft.own.push(resolved);
  } else {
    if (write.mode !== "permissions" && write.mode !== "create") draft.changed.push(resolved);
    if (source === undefined && isUnchanged(ledger.seen, resolved)) draft.seen.push(resolved);
    if (isUnchanged(ledger.own, resolved) || (await disk.saveState(location)) === "saved") draft.own.push(resolved);
  }
}

async function noteMove(lookup: Lookup, move: EffectOf<"delete">, movedTo: string, source: Location, draft: Draft) {
  const { taken, problem } = await lossOf(lookup, source, { selection: move.recursive ?? {} });
  const destination = lookup.disk.locate(movedTo, { keepLink: true }).resolved;
  const inside = (path: string) => isWithin(path, source.resolved);
  const arriving = [...(taken?.unsaved.filter(inside) ?? []), ...draft.carried.within(source.resolved)];
  // Of what comes from outside, or cannot be listed, we know only that it may exist nowhere else.
  if (problem || !isWorkplace(source)) arriving.push(source.resolved);
  for (const path of arriving) {
    const rest = path.slice(source.resolved.length);
    draft.carried.add(destination + (move.flat ? rest.slice(Math.max(rest.lastIndexOf("/"), 0)) : rest));
  }
}

/** A formatter that the agent runs leaves its files its own, and what it has read as good as read. */
function noteTidying({ ledger }: Lookup, draft: Draft): void {
  for (const kind of ["own", "seen"] as const)
    draft[kind].push(...Object.keys(ledger[kind]).filter((path) => isUnchanged(ledger[kind], path)));
}

/** However a file came to be changed, committing it must not make it the project's. */
async function noteCommit(lookup: Lookup, top: Location, draft: Draft): Promise<void> {
  const { unsaved, problem } = await lookup.disk.inventory(top, { git: { kind: "stageable" }, ignored: false });
  for (const path of problem ? [top.resolved] : unsaved) if (!isLockFile(path)) draft.changed.push(path);
}

/** Of the files that will be the agent's own, those whose whole text it has spelt out, in this call or earlier ones. */
function authoredAmong({ ledger, writes }: Lookup, own: readonly string[]): string[] {
  const byPath = Map.groupBy(own.length === 0 ? [] : writes(), ({ path }) => path);
  return own.filter((path) => {
    const steps = byPath.get(path) ?? [];
    const isSpelt = steps.length > 0 && steps.every(({ text, edits }) => text !== undefined || edits);
    return (
      isSpelt &&
      (steps.some(({ text, appends }) => text !== undefined && !appends) || isUnchanged(ledger.authored ?? {}, path))
    );
  });
}

/** What a call that is about to run means for the ledger. */
export async function changesOf(call: GatheredCall): Promise<Changes> {
  const { lookup, effects } = call;
  const draft: Draft = {
    changed: [],
    own: [],
    seen: filesShown(effects, lookup.maxResultBytes),
    carried: new PathIndex(),
  };
  const committed = new Map<string, Location>();
  let stashing: Changes["stashing"];
  for (const effect of effects) {
    const { location } = effect.facts;
    if (location === undefined) continue;
    if (effect.kind === "write" && isWorkplace(location)) {
      await noteWrite(lookup, effect, location, draft);
    } else if (effect.kind === "write" && !isWithin(lookup.workspace, location.resolved)) {
      // Outside the project too, a tool's scripts and settings are trusted only while the session has left them alone.
      const leavesText = effect.mode === "permissions" || (effect.mode === "create" && effect.from === undefined);
      if (!leavesText && (location.kind !== "directory" || effect.recursive)) draft.changed.push(location.resolved);
    } else if (effect.kind === "delete" && effect.movedTo !== undefined) {
      await noteMove(lookup, effect, effect.movedTo, location, draft);
    } else if (effect.kind === "git" && effect.operation === "commit" && location.place === "workspace") {
      const top = isWithin(location.resolved, lookup.workspace) ? lookup.disk.locate(lookup.workspace) : location;
      if (top.kind !== "missing") committed.set(top.resolved, top);
    } else if (effect.kind === "git" && effect.operation === "stash" && effect.saves && !effect.facts.problem) {
      stashing = { ...stashing, [location.resolved]: await lookup.disk.stashEntries(location.resolved) };
    }
  }
  for (const top of committed.values()) await noteCommit(lookup, top, draft);
  if (
    effects.some(({ kind, command }) => (kind === "run" || kind === "unknown") && command?.traits.includes("formatter"))
  )
    noteTidying(lookup, draft);
  const carried = new Set(draft.carried.within("/"));
  const unstashed = lookup.earlier.arrivals("/").flatMap(({ place, origin }) => (origin ? [] : place));
  const others = new Set([...carried, ...unstashed]);
  const own = draft.own.filter((path) => !upFrom(path).some((place) => others.has(place)));
  return {
    ...(await expectMade(call)),
    ...draft,
    ...(stashing && { stashing }),
    edited: await editedBy(lookup, effects),
    carried: [...carried],
    by: effects.some(({ command }) => command) ? "shell" : "file-tool",
    own,
    authored: authoredAmong(lookup, own),
  };
}
