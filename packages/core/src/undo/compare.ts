import { count, isWithin, memoise, parentOf } from "@piexis/shared";
import { hasEntry, localFiles, readStamp, stampOf } from "@piexis/shared/disk";
import { upFrom } from "../paths.ts";
import { MAX_WATCHED_FILE } from "./before.ts";
import { type Checkpoint, type Found, linkOf, look, type Look, readCheckpoint, type Site } from "./checkpoint.ts";
import { contentOf, isSameVersion, keep, versionAt } from "./contents.ts";
import { type Change, type Committed, entryIds, readEntries } from "./entries.ts";
import { type OpenFile, openFiles, timeOf } from "./folders.ts";
import { filesBetween } from "./git.ts";
import type { Known } from "./known.ts";
import { wordOn } from "./reach.ts";
import { weighAll } from "./weigh.ts";
import { weigh } from "./worth.ts";

const MAX_NEW_FOLDERS = 10;
/** The most files that are noted because a call has moved `HEAD`. */
const MAX_BETWEEN_COMMITS = 1000;
/** A call that runs no code and has not reported back after this long never will. */
const MAX_PLAIN_CALL_MS = 60_000;
/** File times may be this coarse. */
const CLOCK_SLACK_MS = 2000;

/** A change, with what is known of it only while the call is looked at. */
export interface Difference extends Change {
  /** The file, if the checkpoint had it. */
  readonly was?: Found;
  /** The file of the same call that it is a move of. */
  readonly movedFrom?: Found;
  readonly isNews?: boolean;
}

export interface Comparison {
  readonly differences: readonly Difference[];
  readonly now: Look;
  readonly hasMovedHead: boolean;
}

function isAsFound(path: string, found: Found, stamp: string | undefined): boolean {
  if (stamp === undefined || (stamp === found.stamp && !found.isYoung)) return stamp !== undefined;
  const [before, now] = [readStamp(found.stamp), readStamp(stamp)];
  if (before.size !== now.size) return false;
  return found.version ? isSameVersion(found.version, versionAt(path)) : before.modified === now.modified;
}

/** The files of the checkpoint, with what the user saved into the linked ones after it was made. */
async function withLateEdits(store: string, file: OpenFile, { files, linked }: Checkpoint) {
  const found = { ...files };
  for (const [index, path] of linked.entries()) {
    const link = linkOf(store, file, index);
    const [was, stamp, left] = [files[path], stampOf(link), stampOf(path)];
    if (!was || !stamp || isAsFound(link, was, stamp) || stamp === left) continue;
    const version = await keep(store, link).catch(() => undefined);
    if (version) found[path] = { stamp, version };
  }
  return found;
}

function ofListedFiles(files: Checkpoint["files"]): Difference[] {
  return Object.entries(files).flatMap(([path, was]): Difference | [] => {
    const left = stampOf(path);
    if (was === null) return left ? { path, left } : [];
    if (isAsFound(path, was, left)) return [];
    return { path, before: was.version ?? { uncovered: was.uncovered ?? "" }, found: was.stamp, left, was };
  });
}

/** The files that were saved or missing before the call. */
async function ofOtherFiles({ env }: Site, checkpoint: Checkpoint, now: Look, newFolders: readonly string[]) {
  const { files, checkouts, skipped, announced, time } = checkpoint;
  const befores = new Map<string, Committed | undefined>();
  for (const path of now.files) {
    const repository = now.tracked.get(path) ?? "";
    const commit = checkouts[repository];
    const stamp = path in files || repository ? undefined : stampOf(path);
    // It may only have come into sight, as when a rule no longer ignores it.
    const isFresh = stamp && readStamp(stamp).changed > Date.parse(time) - CLOCK_SLACK_MS;
    const isNew = isFresh
      ? !upFrom(path).some((folder) => folder in skipped)
      : stamp && newFolders.some((folder) => isWithin(path, folder));
    if (commit || isNew) befores.set(path, commit ? { repository, commit } : undefined);
  }
  for (const [repository, commit] of Object.entries(checkouts)) {
    const next = now.checkouts[repository];
    if (!commit || !next || next === commit || announced.switches) continue;
    const between = await filesBetween(env, { repository, commit }, next);
    for (const { path, existed } of between.length > MAX_BETWEEN_COMMITS ? [] : between)
      befores.set(path, existed ? { repository, commit } : undefined);
  }
  return [...befores].flatMap(([path, before]): Difference | [] =>
    path in files ? [] : { path, before, left: stampOf(path) },
  );
}

/** What there was no copy of: crowded folders, and the saved files and history of checkouts. */
function ofFolders(checkpoint: Checkpoint, now: Look, known: Known): Difference[] {
  const { skipped, checkouts, emptyFolders, announced, session, files } = checkpoint;
  const isMoved = (path: string) =>
    announced.moves.some(({ from, to }) => isWithin(path, from) && hasEntry(to + path.slice(from.length)));
  function gone(path: string, uncovered: string): Difference | [] {
    if (isMoved(path)) return [];
    const isOwn = upFrom(path).some((folder) => known.files.get(folder)?.part?.session === session);
    const fate = { path: `${path}/`, said: wordOn(announced, path), is: "gone", texts: undefined } as const;
    return { path, before: { uncovered }, ...weigh({ ...fate, part: isOwn ? { session } : undefined }) };
  }
  const crowded = Object.entries(announced.stashes ? {} : skipped).flatMap(([folder, entries]) => {
    const missing = entries - (now.skipped[folder] ?? localFiles.list(folder)?.length ?? 0);
    const isListedAndGone = (path: string) => parentOf(path) === folder && files[path] && !hasEntry(path);
    const fewer = missing > 0 ? missing - Object.keys(files).filter(isListedAndGone).length : 0;
    return fewer > 0 ? gone(folder, `it held too many files, and ${count(fewer, "name")} in it went`) : [];
  });
  const histories = Object.keys(checkouts)
    .filter((root) => !hasEntry(`${root}/.git`) && !Object.keys(files).some((one) => isWithin(one, `${root}/.git`)))
    .flatMap((root) => gone(`${root}/.git`, "it was a Git checkout, and only its unsaved files were copied"));
  const empty = emptyFolders.flatMap((path) =>
    hasEntry(path) ? [] : { path, before: { emptyFolder: true } as const },
  );
  return [...crowded, ...histories, ...empty];
}

/** Leaves out what the calls that ran at the same time have done, or have said that they will do. */
function withoutOthers(store: string, { id, alongside }: Checkpoint, all: readonly Difference[]): Difference[] {
  if (all.length === 0) return [];
  const ids = entryIds(store).filter((other) => other > id || alongside.includes(other));
  const done = Map.groupBy(
    readEntries(store, ids).flatMap(({ files }) => files),
    ({ path }) => path,
  );
  const running = openFiles(store)
    .filter((other) => other.kind === "started" && other.id !== id)
    .flatMap((other) => readCheckpoint(store, other) ?? [])
    .filter((other) => other.announced.runsCode || timeOf(other.id) > timeOf(id) - MAX_PLAIN_CALL_MS);
  return all.filter(({ path, left, was }) => {
    function isTheirs({ announced, files }: Checkpoint): boolean {
      const said = announced.moves.some(({ from }) => isWithin(path, from)) ? "takes" : wordOn(announced, path);
      return (left === undefined ? said === "takes" : said !== undefined) && files[path]?.stamp === was?.stamp;
    }
    return !done.get(path)?.some((other) => other.left === left) && !running.some(isTheirs);
  });
}

/** Finds the files that the call has only moved. Gives each one's old path, by its new one. */
function movesAmong(differences: readonly Difference[], { announced }: Checkpoint): Map<string, Difference> {
  const displaced = differences.filter(({ was }) => was);
  const present = differences.flatMap(({ path, left }) => (left ? { path, ...readStamp(left) } : []));
  const bySize = Map.groupBy(present, ({ size }) => size);
  const contentAt = memoise((path) => contentOf(versionAt(path)));
  const moves = new Map<string, Difference>();
  for (const difference of displaced) {
    const { path, was, left } = difference;
    const { size, inode, modified } = readStamp(was?.stamp ?? "");
    const content = contentOf(was?.version);
    const said = announced.moves.filter(({ from }) => isWithin(path, from) && left === undefined);
    const places = said.map(({ from, to }) => to + path.slice(from.length)).filter(hasEntry);
    const isIt = (other: (typeof present)[number]) =>
      other.path !== path &&
      !moves.has(other.path) &&
      ((other.inode === inode && other.modified === modified) ||
        (content !== undefined && size <= MAX_WATCHED_FILE && contentAt(other.path) === content));
    const place = wordOn(announced, path) === "takes" ? undefined : (places[0] ?? bySize.get(size)?.find(isIt)?.path);
    if (place) moves.set(place, difference);
  }
  return moves;
}

/** How the files differ from a checkpoint. Without the call's result, only those that it named are looked for. */
export async function compare(
  site: Site,
  file: OpenFile,
  checkpoint: Checkpoint,
  { known, hasResult }: { known: Known; hasResult: boolean },
): Promise<Comparison> {
  const files = await withLateEdits(site.store, file, checkpoint);
  const listed = ofListedFiles(files);
  const gone = new Set(listed.flatMap(({ path, left }) => (left ? [] : path)));
  const newFolders = Object.keys(files)
    .filter((path) => hasResult && (files[path] === null || gone.has(path)) && localFiles.list(path)?.length)
    .slice(0, MAX_NEW_FOLDERS);
  const scopes = checkpoint.scopes.filter(({ whole }) => hasResult || whole);
  const unwatched = newFolders.filter((path) => !scopes.some(({ folder }) => isWithin(path, folder)));
  const now = await look(site, [...scopes, ...unwatched.map((folder) => ({ folder }))], known);
  const all = withoutOthers(site.store, checkpoint, [
    ...listed,
    ...(await ofOtherFiles(site, checkpoint, now, newFolders)),
    ...ofFolders(checkpoint, now, known),
  ]);

  const moves = movesAmong(all, checkpoint);
  const places = new Map([...moves].map(([place, { path }]) => [path, place]));
  const unsaved = all.flatMap(({ path, was, left }) => {
    if (!was || was.isSaved) return [];
    const movedTo = places.get(path);
    if (movedTo === undefined) return { path, was, left };
    // It may have been overwritten in its new place.
    const stamp = stampOf(movedTo);
    const isIntact = !stamp || readStamp(stamp).modified === readStamp(was.stamp).modified;
    return isIntact || isAsFound(movedTo, was, stamp) ? [] : { path, was, left: stamp, movedTo };
  });
  const weights = await weighAll(site, checkpoint, unsaved);
  // To restore a file that another was moved over takes that one, so it must go back too.
  for (const [place, { path }] of moves)
    if (["work", "lines"].includes(weights.get(place)?.lost ?? "") && !weights.get(path)?.lost)
      weights.set(path, { lost: "lines" });
  return {
    differences: all.map((one) => ({ ...one, ...weights.get(one.path), movedFrom: moves.get(one.path)?.was })),
    now,
    hasMovedHead: Object.entries(checkpoint.checkouts).some(
      ([root, commit]) => (now.checkouts[root] ?? commit) !== commit,
    ),
  };
}
