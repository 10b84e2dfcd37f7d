import type { Location } from "@piexis/path-policy";
import { isWithin } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import type { EffectOf } from "../calls/call.ts";
import { isWorkplace, PathIndex, upFrom } from "../paths.ts";
import type { Changes } from "./ledger.ts";
import type { GatheredCall } from "../facts/digests.ts";
import { editedBy } from "../facts/readings.ts";
import { isLockFile } from "../facts/install-facts.ts";
import { placesFor } from "./carried.ts";
import { withPatterns } from "./kinds.ts";
import { expectMade } from "./made.ts";
import { filesShown } from "./seen.ts";
import { lossOf } from "../facts/loss.ts";
import { isBuilt, isUnchanged } from "../facts/stamp.ts";
import type { Lookup } from "../facts/lookup.ts";
import type { Look } from "../undo/checkpoint.ts";

type Draft = Record<"changed" | "own" | "seen" | "filled", string[]> & { readonly carried: PathIndex };

const MAX_CLAIMS = 1000;
/** Git sifts more files than this faster than we do. */
const MAX_SIFTED = 300;

async function noteWrite(lookup: Lookup, write: EffectOf<"write">, location: Location, draft: Draft): Promise<void> {
  const { disk, ledger, workspace } = lookup;
  const { resolved, kind } = location;
  const source = write.from === undefined ? undefined : lookup.disk.locate(write.from, { keepLink: true });
  if (source?.kind === "directory") {
    const { paths } = kind === "missing" && !write.flat ? await disk.counterparts(source, resolved, {}) : { paths: [] };
    const wasOwn = (path: string) => source.resolved + path.slice(resolved.length) in ledger.own;
    if (paths.length > MAX_CLAIMS && write.command?.traits.includes("copies")) draft.filled.push(resolved);
    else for (const [at, path] of paths.entries()) if (at < MAX_CLAIMS || wasOwn(path)) draft.own.push(path);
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
    const isOwn = isUnchanged(ledger.own, resolved) || isBuilt(ledger.built, resolved);
    if (isOwn || (await disk.saveState(location)) === "saved") draft.own.push(resolved);
  }
}

async function noteMove(lookup: Lookup, move: EffectOf<"delete">, movedTo: string, source: Location, draft: Draft) {
  const { taken, problem } = await lossOf(lookup, source, { selection: move.recursive ?? {} });
  const destination = lookup.disk.locate(movedTo, { keepLink: true }).resolved;
  const inside = (path: string) => isWithin(path, source.resolved);
  const arriving = [...(taken?.unsaved.filter(inside) ?? []), ...draft.carried.within(source.resolved)];
  const hasJustArrived = upFrom(source.resolved).some((place) => draft.carried.has(place));
  // Of what comes from outside, or cannot be listed, we know only that it may exist nowhere else.
  if (problem || !isWorkplace(source) || hasJustArrived) arriving.push(source.resolved);
  const places = arriving.map((path) => {
    const rest = path.slice(source.resolved.length);
    return destination + (move.flat ? rest.slice(Math.max(rest.lastIndexOf("/"), 0)) : rest);
  });
  for (const place of move.flat ? places : placesFor(destination, places)) draft.carried.add(place);
}

/** A formatter that the agent runs leaves its files its own, and what it has read as good as read. */
function noteTidying({ ledger }: Lookup, draft: Draft): void {
  for (const kind of ["own", "seen"] as const)
    for (const path of Object.keys(ledger[kind])) if (isUnchanged(ledger[kind], path)) draft[kind].push(path);
}

/** The files that a commit could take in, from the checkpoint's look if that has left out none of them. */
async function committable({ disk }: Lookup, top: Location, look: Look | undefined) {
  const mayBeTaken = (path: string) =>
    isWithin(path, top.resolved) && (look?.changed.has(path) || !disk.isIgnored(path));
  const isSmall = look && look.files.size + Object.keys(look.skipped).length <= MAX_SIFTED;
  if (!isSmall || !look.covered.has(top.resolved) || Object.keys(look.skipped).some(mayBeTaken))
    return disk.inventory(top, { git: { kind: "stageable" }, ignored: false });
  const unsaved = [...look.files].filter((path) => mayBeTaken(path) && hasEntry(path));
  return { unsaved, problem: undefined };
}

/** However a file came to be changed, committing it must not make it the project's. */
async function noteCommit(lookup: Lookup, top: Location, look: Look | undefined, draft: Draft): Promise<void> {
  const { unsaved, problem } = await committable(lookup, top, look);
  const places = problem ? [top.resolved] : withPatterns(unsaved.filter((path) => !isLockFile(path)));
  for (const place of places) draft.changed.push(place);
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

/** What a call that is about to run means for the ledger. `look` is that of its checkpoint. */
export async function changesOf(call: GatheredCall, look?: Look): Promise<Changes> {
  const { lookup, effects } = call;
  const draft: Draft = {
    changed: [],
    own: [],
    filled: [],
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
  for (const top of committed.values()) await noteCommit(lookup, top, look, draft);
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
    changed: draft.changed,
    seen: draft.seen,
    // What is moved onto another disk cannot be told from a copy by its times.
    ...(draft.filled.length > 0 && others.size === 0 && { filling: { folders: draft.filled, since: Date.now() } }),
    ...(stashing && { stashing }),
    edited: await editedBy(lookup, effects),
    carried: [...carried],
    by: effects.some(({ command }) => command) ? "shell" : "file-tool",
    own,
    authored: authoredAmong(lookup, own),
  };
}
