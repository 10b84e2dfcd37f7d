import { attempt, isWithin, parentOf, printable, someOf } from "@piexis/shared";
import { hasEntry, readStamp } from "@piexis/shared/disk";
import { TICK_MS } from "../facts/stamp.ts";
import { MAX_WATCHED_FILE, remember } from "./before.ts";
import { type Checkpoint, readCheckpoint, removeCheckpoint, type Site } from "./checkpoint.ts";
import { compare, type Comparison, type Difference } from "./compare.ts";
import { contentOf, MEGABYTE, sizeOf, versionAt } from "./contents.ts";
import { nameIn, type UndoEntry, writeEntry } from "./entries.ts";
import type { OpenFile } from "./folders.ts";
import { type Known, openKnown, type Part, pathOfKnown, readKnown } from "./known.ts";
import { wordOn } from "./reach.ts";

/** In a call that takes longer, the user may well have saved a few files too. */
const LONG_CALL_MS = 10_000;
const MAX_BY_HAND = 10;
const MAX_BYTES_BY_HAND = MEGABYTE;

function entryOf(checkpoint: Checkpoint, differences: readonly Difference[], notes: readonly string[]): UndoEntry {
  const { id, time, workspace, cause, session, request } = checkpoint;
  const files = differences.map(({ path, before, found, left, lost }) => ({ path, before, found, left, lost }));
  return { id, time, workspace, cause, session, request, files, notes };
}

/** Notes whose each changed file now is. */
function credit(known: Known, checkpoint: Checkpoint, { differences, now }: Comparison): void {
  const { session, announced, cause, time, skipped, files, scopes } = checkpoint;
  const mayBeByHand = Date.now() - Date.parse(time) > LONG_CALL_MS && differences.length <= MAX_BY_HAND;
  const sizesAway = new Set([...known.away].map(sizeOf));
  const isBack = (path: string, size: number) =>
    size > 0 && size <= MAX_WATCHED_FILE && sizesAway.has(size) && known.away.has(contentOf(versionAt(path)) ?? "");

  function partIn({ path, was, movedFrom }: Difference, left: string): Part | undefined {
    if (movedFrom) return movedFrom.part;
    // It was only taken out of a commit, as by `git reset`.
    if (was === undefined && readStamp(left).changed < Date.parse(time) - TICK_MS) return undefined;
    const arrives = announced.moves.some(({ to }) => isWithin(path, to));
    if (announced.stashes || arrives || isBack(path, readStamp(left).size)) return undefined;
    const isUnsure = mayBeByHand && readStamp(left).size <= MAX_BYTES_BY_HAND && wordOn(announced, path) === undefined;
    if (was === undefined || was.isSaved) return { session, ...(isUnsure && { isUnsure }) };
    if (was.part) return { ...was.part, ...(isUnsure && { isUnsure }) };
    const users = contentOf(was.version);
    return users && !isUnsure ? { session, users } : undefined;
  }

  // Only a command is named well enough to be known again.
  const isByProgram = announced.runsCode && !announced.stashes && cause.startsWith("`");
  const isOutput = ({ before, was, movedFrom, isNews }: Difference) =>
    isByProgram && !movedFrom && (before === undefined || isNews || was?.madeBy === cause);

  for (const difference of differences) {
    const { path, left, was } = difference;
    const madeBy = isOutput(difference) ? cause : undefined;
    if (left) known.files.set(path, { stamp: left, part: partIn(difference, left), madeBy });
    else known.files.delete(path);
    const content = contentOf(was?.version);
    if (content && !was?.isSaved && (!was?.part || was.part.users)) known.away.add(content);
  }
  // A crowded folder has no stamp. It is the agent's if it came with this call.
  const listed = Object.keys({ ...skipped, ...files });
  const isNew = (folder: string) =>
    (attempt(() => process.getBuiltinModule("node:fs").statSync(folder).birthtimeMs) ?? 0) >= Date.parse(time) &&
    !listed.some((path) => isWithin(path, folder) && files[path] !== null);
  for (const folder of scopes.length > 0 && !announced.stashes ? Object.keys(now.skipped) : [])
    if (!(folder in skipped) && isNew(folder)) known.files.set(folder, { stamp: "", part: { session } });
  for (const [folder, { stamp }] of known.files) if (!stamp && !hasEntry(folder)) known.files.delete(folder);
}

/** The places that a checkpoint left out and the user has not heard of. Many in one folder stand as that folder. */
function newlyUncovered(known: Known, { files, skipped, announced, workspace }: Checkpoint): string[] {
  const large = Object.keys(files).filter(
    (path) => files[path]?.uncovered && !files[path].part && !files[path].isSaved,
  );
  const crowded = Object.keys(skipped).filter((folder) => !known.files.get(folder)?.part);
  const topOf = (path: string): string =>
    parentOf(path) === workspace || !isWithin(parentOf(path), workspace) ? path : topOf(parentOf(path));
  const isNews = (path: string) => !known.told.has(topOf(path)) && wordOn(announced, path) !== "takes";
  const places = [...large, ...crowded].filter((path) => isNews(path) && hasEntry(path));
  return [...Map.groupBy(places, topOf)].map(([top, [first = top, ...more]]) => {
    known.told.add(top);
    return more.length === 0 ? nameIn(workspace, first) : `parts of ${nameIn(workspace, top)}`;
  });
}

/** What a call took unannounced, and whether undo has any of it. */
interface Surprise {
  readonly text: string;
  readonly canBeUndone: boolean;
}

function surpriseIn({ cause, workspace }: Checkpoint, differences: readonly Difference[]): Surprise | undefined {
  const news = differences.filter(({ isNews }) => isNews);
  if (news.length === 0) return undefined;
  const listed = (label: string, some: readonly Difference[] = []) =>
    some.length > 0 ? `${label}: ${someOf(some.map(({ path }) => nameIn(workspace, path)))}.` : [];
  const { gone, overwritten } = Object.groupBy(news, ({ left }) => (left ? "overwritten" : "gone"));
  const uncopied = news.filter(({ before }) => before && "uncovered" in before);
  const sentences = [
    `Unsaved work was lost while ${printable(cause)} ran, which did not say that it would take any.`,
    listed("Gone", gone),
    listed("Overwritten", overwritten),
    listed("Undo has no copy of", uncopied),
  ];
  return { text: sentences.flat().join(" "), canBeUndone: uncopied.length < news.length };
}

export interface Result {
  readonly checkpoint: Checkpoint;
  readonly differences: readonly Difference[];
  /** The crowded folders that came with the call. */
  readonly newFolders: readonly string[];
  readonly surprise: Surprise | undefined;
  readonly uncovered: readonly string[];
}

/** Looks at what a call has done, and turns its checkpoint into an entry if that is anything. */
export async function closeCheckpoint(site: Site, file: OpenFile): Promise<Result | undefined> {
  const { store } = site;
  const checkpoint = readCheckpoint(store, file);
  if (checkpoint === undefined) {
    removeCheckpoint(store, file);
    return undefined;
  }
  const { known, save } = openKnown(store, checkpoint.workspace);
  const comparison = await compare(site, file, checkpoint, { known, hasResult: true });
  const { differences, hasMovedHead } = comparison;
  const notes = [
    ...(hasMovedHead ? ["Git's branches and commits stay as they are."] : []),
    ...(file.kind === "asked" ? ["The copies were made before the agent's prompt, and may lack later edits."] : []),
  ];
  // On a full disk the checkpoint stays open, and can be restored as that.
  attempt(() => {
    if (differences.length > 0) writeEntry(store, entryOf(checkpoint, differences, notes));
    removeCheckpoint(store, file);
  });
  if (file.kind === "asked") remember(known, checkpoint);
  credit(known, checkpoint, comparison);
  const uncovered = newlyUncovered(known, checkpoint);
  attempt(save);
  const newFolders = Object.keys(comparison.now.skipped).filter(
    (folder) => wordOn(checkpoint.announced, folder) === "takes" || !(folder in checkpoint.skipped),
  );
  return { checkpoint, differences, newFolders, surprise: surpriseIn(checkpoint, differences), uncovered };
}

/**
 * The entry for a call that has not reported back, by the files as they are now. It may not have run, and the user may
 * have worked since, so only what it said it would do counts, and the loss of whole files.
 */
export async function entryWithoutResult(site: Site, file: OpenFile): Promise<UndoEntry | undefined> {
  const checkpoint = readCheckpoint(site.store, file);
  if (checkpoint === undefined) return undefined;
  const known = readKnown(pathOfKnown(site.store, checkpoint.workspace));
  const { differences } = await compare(site, file, checkpoint, { known, hasResult: false });
  const counts = ({ path, before, left, isNews, lost }: Difference) => {
    const said = wordOn(checkpoint.announced, path);
    if (before === undefined || said === undefined) return isNews;
    return left === undefined || (file.kind === "started" && lost !== undefined);
  };
  const changes = differences.filter(counts);
  const note = "No result of this call is on record, so something else may have made these changes.";
  return changes.length > 0 ? entryOf(checkpoint, changes, [note]) : undefined;
}

/** Gives up waiting for the result of a call. */
export async function abandonCheckpoint(site: Site, file: OpenFile): Promise<void> {
  const entry = await entryWithoutResult(site, file);
  if (entry) writeEntry(site.store, entry);
  removeCheckpoint(site.store, file);
}
