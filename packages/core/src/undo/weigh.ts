import { join } from "node:path";
import { findWorkspace } from "@piexis/path-policy";
import { below, memoise, parentOf } from "@piexis/shared";
import { hasEntry, readStamp, readStart } from "@piexis/shared/disk";
import { MAX_WATCHED_FILE } from "./before.ts";
import type { Checkpoint, Found, Site } from "./checkpoint.ts";
import { contentOf, hashOf, MEGABYTE, sizeOf } from "./contents.ts";
import { committedBytes, ignoredAmong, savedSince } from "./git.ts";
import { wordOn } from "./reach.ts";
import { type Fate, isAllTheAgents, losesLines, weigh, type Weight } from "./worth.ts";

const MAX_TEXT_BYTES = 4 * MEGABYTE;

/** `undefined` for bytes that are too many, or are not text. */
export const textOf = (bytes: Buffer | undefined): string | undefined =>
  bytes && bytes.length <= MAX_TEXT_BYTES && !bytes.includes(0) ? bytes.toString("latin1") : undefined;

/** The same for a file. A missing one is empty. */
export const textAt = (path: string): string | undefined =>
  hasEntry(path) ? textOf(readStart(path, MAX_TEXT_BYTES + 1)) : "";

const bytesOf = (store: string, content: string | undefined) =>
  content && sizeOf(content) <= MAX_WATCHED_FILE ? readStart(join(store, content), MAX_WATCHED_FILE) : undefined;

/** An unsaved file that is no longer as it was. */
interface Changed {
  readonly path: string;
  readonly was: Found;
  readonly left?: string;
  /** Where the call has moved it. `left` is then the stamp of that. */
  readonly movedTo?: string;
}

function whatBecameOf({ was, left }: Changed): Fate["is"] {
  if (left === undefined) return "gone";
  const [before, after] = [readStamp(was.stamp), readStamp(left)];
  if (after.size === 0) return "emptied";
  return after.inode === before.inode && after.size > before.size && before.size > MAX_TEXT_BYTES ? "grown" : "changed";
}

/** Most edits only add lines, and then Git need not be asked whose lines went. */
function keepsAllLines(store: string, { path, was }: Changed): boolean {
  const [before, after] = [textOf(bytesOf(store, contentOf(was.version))), textAt(path)];
  return before !== undefined && after !== undefined && !losesLines(before, after);
}

/** Weighs the files of one checkout, by what its commit had of them and what the call has saved in Git. */
async function weighIn(site: Site, checkpoint: Checkpoint, repository: string, files: readonly Changed[]) {
  const { store, env } = site;
  const { announced, cause, checkouts, time } = checkpoint;
  const head = { repository, commit: checkouts[repository] ?? "HEAD" };
  const paths = files.map(({ path }) => path);
  const [committed, isSaved, ignored] = await Promise.all([
    head.commit && hasEntry(`${repository}/.git`) ? committedBytes(env, head, paths) : undefined,
    repository in checkouts ? savedSince(site, head, Date.parse(time)) : undefined,
    repository in checkouts ? ignoredAmong(env, repository, paths) : undefined,
  ]);
  return files.map((file): [string, Weight] => {
    const { path, was, movedTo = path } = file;
    const content = contentOf(was.version);
    const [bytes, inHead] = [bytesOf(store, content), committed?.get(path)];
    // Git LFS names a file by the same hash as we do.
    const isInLfs = content !== undefined && inHead?.includes(`oid sha256:${hashOf(content)}`);
    const isInGit = bytes ? inHead?.equals(bytes) || isSaved?.(bytes) : announced.stashes;
    if (isInLfs || isInGit) return [path, {}];

    const [before, after] = [textOf(bytes), textAt(movedTo)];
    const isText = before !== undefined && after !== undefined;
    const users = textOf(bytesOf(store, was.part?.users));
    const texts = isText ? { before, after, users: users ?? before, committed: textOf(inHead) } : undefined;
    // What a call says of a file's new place may only be the move.
    const ofMoved = movedTo === path ? undefined : "changes";
    const said = wordOn(announced, path) ?? (announced.hasFormatter ? "edits" : ofMoved);
    // Beside other code, the sign of a hook's work is that it was committed.
    const isCommitted = () => isText && isSaved?.(Buffer.from(after, "latin1"));
    const isIgnored = ignored?.has(path);
    const isByHook = said === undefined && announced.commits && !isIgnored && (!announced.runsCode || isCommitted());
    const fate: Fate = {
      path: `/${below(repository, path)}`,
      isIgnored,
      isRemade: was.madeBy === cause,
      runsMore: isByHook || (announced.runsCode && !announced.formats),
      part: was.part,
      said: isByHook ? "edits" : said,
      is: whatBecameOf(file),
      texts,
    };
    return [path, weigh(fate)];
  });
}

/** Says what the change of each of these files has cost. */
export async function weighAll(site: Site, checkpoint: Checkpoint, files: readonly Changed[]) {
  const weights = new Map<string, Weight>();
  const doubtful: Changed[] = [];
  for (const file of files) {
    const isEdit = wordOn(checkpoint.announced, file.path) === "edits";
    if (isAllTheAgents(file.was.part)) weights.set(file.path, { lost: "own" });
    else if (!isEdit || !keepsAllLines(site.store, file)) doubtful.push(file);
  }
  const checkoutOf = memoise((folder) => findWorkspace(folder, site.env.HOME));
  for (const [repository, group] of Map.groupBy(doubtful, ({ path }) => checkoutOf(parentOf(path))))
    for (const [path, weight] of await weighIn(site, checkpoint, repository, group)) weights.set(path, weight);
  return weights;
}
