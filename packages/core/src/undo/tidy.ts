import { join } from "node:path";
import type { Config } from "@piexis/grants";
import { attempt, someOf } from "@piexis/shared";
import { abandonCheckpoint } from "./after.ts";
import { MAX_WATCHED_BYTES } from "./before.ts";
import { readCheckpoint, type Site } from "./checkpoint.ts";
import { contentOf, HOUR, MEGABYTE, recover, remove, sizeOf, sweep, writeWhole } from "./contents.ts";
import { entryIds, type Loss, LOSSES, nameIn, pathOfEntry, readEntries, type UndoEntry } from "./entries.ts";
import { CONTENTS, isCheckpoint, KNOWN, namesIn, openFiles, pathOfOpen, timeOf } from "./folders.ts";
import { pathOfKnown, readKnown, type Sighting } from "./known.ts";

const fs = process.getBuiltinModule("node:fs");

const DAY = 24 * HOUR;
/** Of the calls that took nothing of the user's. */
const MAX_ENTRIES = 5000;
/** The agent's own files fill the store only this far, so that it need not be tidied for each call. */
const OWN_FILL = 0.9;
const TIDIED = "_tidied";

const ageOf = (path: string) => Date.now() - (attempt(() => fs.lstatSync(path).mtimeMs) ?? 0);

const contentsOf = (files: Iterable<Sighting | null>): string[] =>
  [...files].flatMap((file) => [contentOf(file?.version), file?.part?.users].filter((one) => one !== undefined));

const ofOpenCalls = (store: string) =>
  openFiles(store)
    .filter(isCheckpoint)
    .flatMap((file) => contentsOf(Object.values(readCheckpoint(store, file)?.files ?? {})));

/** The newest first. */
const ofEntries = (entries: readonly UndoEntry[], isMeant: (lost: Loss | undefined) => boolean = () => true) =>
  entries.flatMap(({ files }) => files.flatMap(({ before, lost }) => (isMeant(lost) && contentOf(before)) || []));

const isUsers = (lost: Loss | undefined) => lost !== undefined && lost !== "own";

/** Removes what has expired, and gives the entries that are left. */
async function expire(site: Site, maxDays: number): Promise<UndoEntry[]> {
  const { store } = site;
  for (const file of openFiles(store).filter(({ id }) => Date.now() - timeOf(id) > DAY)) {
    if (isCheckpoint(file)) await abandonCheckpoint(site, file);
    else if (file.kind === "links" || Date.now() - timeOf(file.id) > maxDays * DAY) remove(pathOfOpen(store, file));
  }
  for (const path of namesIn(store, KNOWN).map((name) => join(store, KNOWN, name)))
    if (ageOf(path) > maxDays * DAY) remove(path);

  const ids = entryIds(store);
  const entries = new Map(readEntries(store, ids).map((entry) => [entry.id, entry]));
  let others = 0;
  for (const id of ids) {
    const entry = entries.get(id);
    // A folder with no manifest is a copy of version 1 that was cut short.
    const isStump = entry === undefined && !fs.existsSync(pathOfEntry(store, id)) && ageOf(join(store, id)) > HOUR;
    const isSurplus = entry && !entry.files.some(({ lost }) => isUsers(lost)) && ++others > MAX_ENTRIES;
    const age = Date.now() - (entry ? Date.parse(entry.time) : timeOf(id));
    if (!isStump && !isSurplus && !(age > maxDays * DAY)) continue;
    for (const path of [pathOfEntry(store, id), join(store, id)]) remove(path);
    entries.delete(id);
  }
  return [...entries.values()];
}

function warningOf(entries: readonly UndoEntry[], dropped: ReadonlySet<string>): string | undefined {
  const names = entries.flatMap(({ files, workspace }) =>
    files.flatMap(({ path, before, lost }) =>
      isUsers(lost) && dropped.has(contentOf(before) ?? "") ? nameIn(workspace, path) : [],
    ),
  );
  if (names.length === 0) return undefined;
  const list = someOf([...new Set(names)]);
  return `Undo is full, so it has dropped older copies of your work: ${list}. Raise undo.maxMegabytes to keep more.`;
}

/**
 * Brings the store within its limits. The user's work comes first, so nothing else can push it out. Gives a warning
 * if some of it had to go all the same.
 */
export async function tidy(site: Site, { maxDays, maxMegabytes }: Config["undo"]): Promise<string | undefined> {
  const { store, paths } = site;
  const limit = maxMegabytes * MEGABYTE;
  recover(store);
  // In this order, since a checkpoint becomes an entry before it goes.
  const present = namesIn(store, CONTENTS).map((name) => `${CONTENTS}/${name}`);
  const open = ofOpenCalls(store);
  const entries = await expire(site, maxDays);
  const sizes = new Map(present.map((content) => [content, sizeOf(content)]));
  for (const content of ofEntries(entries).filter((one) => !one.startsWith(CONTENTS)))
    attempt(() => sizes.set(content, fs.lstatSync(join(store, content)).size));

  const kept = new Set<string>();
  let bytes = 0;
  function admit(contents: readonly string[], upTo: number): void {
    for (const content of contents) {
      const size = sizes.get(content);
      if (size === undefined || kept.has(content) || bytes + size > upTo) continue;
      kept.add(content);
      bytes += size;
    }
  }
  const ofKnown = (path: string) => contentsOf(readKnown(path).files.values());
  for (const loss of LOSSES.toReversed().filter(isUsers))
    admit(
      ofEntries(entries, (lost) => lost === loss),
      limit,
    );
  // The files that are being worked on would only be copied again.
  admit(ofKnown(pathOfKnown(store, paths.workspace)), Math.max(limit, bytes + Math.min(limit, MAX_WATCHED_BYTES)));
  admit(open, Infinity);
  admit(
    namesIn(store, KNOWN).flatMap((name) => ofKnown(join(store, KNOWN, name))),
    limit * OWN_FILL,
  );
  admit(ofEntries(entries), limit * OWN_FILL);

  const dropped = [...sizes.keys()].filter((content) => !kept.has(content));
  const read = new Set(entries.map(({ id }) => id));
  const newEntries = () =>
    readEntries(
      store,
      entryIds(store).filter((id) => !read.has(id)),
    );
  sweep(store, dropped, () => new Set([...ofOpenCalls(store), ...ofEntries(newEntries())]));
  attempt(() => writeWhole(store, join(store, TIDIED), ""));
  return warningOf(entries, new Set(dropped));
}

/** Tidies the store once an hour, and whenever it may have grown past its limit. */
export function tidyIfDue(site: Site, limits: Config["undo"], hasGrown: boolean): Promise<string | undefined> {
  const { store } = site;
  const bytes = () => namesIn(store, CONTENTS).reduce((sum, name) => sum + sizeOf(name), 0);
  const isDue = ageOf(join(store, TIDIED)) > HOUR || (hasGrown && bytes() > limits.maxMegabytes * MEGABYTE);
  return isDue ? tidy(site, limits) : Promise.resolve(undefined);
}

/** Removes those of these contents that nothing names, such as the copies for a call that never ran. */
export function dropUnnamed(store: string, contents: readonly string[]): void {
  const named = () =>
    new Set([
      ...ofOpenCalls(store),
      ...ofEntries(readEntries(store)),
      ...namesIn(store, KNOWN).flatMap((name) => contentsOf(readKnown(join(store, KNOWN, name)).files.values())),
    ]);
  const needed = contents.length > 0 ? named() : undefined;
  sweep(
    store,
    contents.filter((content) => !needed?.has(content)),
    named,
  );
}
