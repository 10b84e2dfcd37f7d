import { attempt, isGarbled, isWithin, memoise } from "@piexis/shared";
import { causeOf, hasEntry, isYoung, readStamp, stampOf } from "@piexis/shared/disk";
import { upFrom } from "../paths.ts";
import {
  type Checkpoint,
  type Found,
  linkOf,
  look,
  type Look,
  MAX_TAKEN,
  MAX_WATCHED,
  type Site,
} from "./checkpoint.ts";
import {
  contentOf,
  isSameVersion,
  isThere,
  keep,
  makeFolder,
  MEGABYTE,
  recover,
  remove,
  spareBytes,
  writeWhole,
  writeWithContents,
} from "./contents.ts";
import { isCheckpoint, type OpenFile, openFiles, pathOfOpen } from "./folders.ts";
import { type Known, openKnown, type Sighting } from "./known.ts";
import type { Reach } from "./reach.ts";

/** What is copied just in case: each file, and all of them. */
export const MAX_WATCHED_FILE = 32 * MEGABYTE;
export const MAX_WATCHED_BYTES = 128 * MEGABYTE;
/** The part of that which the agent's own files may take. */
const OWN_SHARE = 0.25;
const MAX_LINKS = 1000;
/** A hook that takes too long blocks its call. The next checkpoint goes on where this one stopped. */
const MAX_COPYING_MS = 10_000;

/** What a checkpoint is made of. */
export interface Order extends Pick<Checkpoint, "workspace" | "cause" | "request"> {
  readonly file: OpenFile;
  readonly reach: Reach;
  /** The named files, and whether each is saved. */
  readonly named: ReadonlyMap<string, boolean>;
  /** Whether the gate counts a file as the agent's own. */
  readonly isOwn: (path: string) => boolean;
  readonly maxBytes: number;
  /** Whether a prompt follows after which we cannot look again. */
  readonly isLastLook: boolean;
  /** The files of an earlier checkpoint for the same call. */
  readonly earlier: Checkpoint["files"] | undefined;
}

export interface Made {
  readonly files: Checkpoint["files"];
  /** How many of the files that the call is known to take have a copy. */
  readonly kept: number;
  /** Why some have none. */
  readonly failure: string | undefined;
  /** Why a file that was to be copied just in case has none, unless that is only for its size. */
  readonly trouble: string | undefined;
  /** Whether a folder that the call takes holds more than is covered. */
  readonly isPartial: boolean;
  readonly contents: readonly string[];
  readonly look: Look;
}

/** Copies the files that have no copy yet, within the limits. */
class Copier {
  readonly files: Record<string, Found | null> = {};
  /** What it has added to the store. */
  readonly contents: string[] = [];
  trouble: string | undefined;
  readonly #store: string;
  readonly #order: Order;
  readonly #known: Known;
  readonly #deadline = performance.now() + MAX_COPYING_MS;
  #spare: number | undefined;

  constructor(store: string, order: Order, known: Known) {
    this.#store = store;
    this.#order = order;
    this.#known = known;
  }

  /** Notes a file as it is, with the copy that it has if it has not changed. */
  note(path: string, isSaved: boolean): Found | null {
    const stamp = stampOf(path);
    if (stamp === undefined) return (this.files[path] = null);
    const last = this.#lastSeen(path);
    const isSame = last?.stamp === stamp;
    return (this.files[path] = {
      stamp,
      ...(isSame && !last.isYoung && { version: last.version }),
      ...(isYoung(readStamp(stamp).changed) && { isYoung: true }),
      ...(isSaved && { isSaved }),
      ...(isSame && { madeBy: last.madeBy }),
      part: this.#order.isOwn(path) ? { session: this.#order.file.session } : isSame ? this.#ours(last) : undefined,
    });
  }

  #lastSeen(path: string): Sighting | undefined {
    return this.#order.earlier?.[path] ?? this.#known.files.get(path);
  }

  #ours({ part }: Sighting) {
    return part?.session === this.#order.file.session ? part : undefined;
  }

  async copy(path: string): Promise<void> {
    const found = this.files[path];
    if (!found) return;
    try {
      const version = await keep(this.#store, path);
      const last = this.#lastSeen(path);
      // A file that was only touched is still whose it was.
      const part = found.part ?? (last && isSameVersion(version, last.version) ? this.#ours(last) : undefined);
      this.files[path] = version ? { ...found, version, part } : null;
      this.contents.push(...[contentOf(version)].filter((content) => content !== undefined));
    } catch (error) {
      this.leaveOut(path, (this.trouble = causeOf(error)));
    }
  }

  leaveOut(path: string, uncovered: string): void {
    const found = this.files[path];
    if (found) this.files[path] = { ...found, version: undefined, uncovered };
  }

  /** Covers files in their order, while they fit. Gives the bytes that are left. */
  async cover(paths: readonly string[], bytes: number, perFile: number, isPromised: boolean): Promise<number> {
    let left = bytes;
    for (const [index, path] of paths.entries()) {
      const found = this.files[path];
      if (!found) continue;
      const { size } = readStamp(found.stamp);
      if (size > perFile) this.leaveOut(path, `it is larger than ${Math.floor(perFile / MEGABYTE)} MB`);
      else if (size > left) this.leaveOut(path, `the files take more than ${Math.ceil(bytes / MEGABYTE)} MB`);
      else if (index >= MAX_TAKEN) this.leaveOut(path, `there are more than ${MAX_TAKEN} files`);
      else if (found.version === undefined) {
        const obstacle = isPromised ? undefined : this.#obstacleTo(size);
        if (obstacle) this.leaveOut(path, (this.trouble = obstacle));
        else await this.copy(path);
      }
      if (this.files[path]?.version) left -= size;
    }
    return left;
  }

  /** Why a copy that is only made just in case should not be. */
  #obstacleTo(bytes: number): string | undefined {
    if (performance.now() > this.#deadline) return "that takes too long";
    this.#spare ??= spareBytes(this.#store);
    if (bytes > Math.max(this.#spare, MEGABYTE)) return "the disk is nearly full";
    this.#spare -= bytes;
    return undefined;
  }
}

/**
 * A second name follows what the user saves into a file while a prompt is open, and outlasts the call that unlinks
 * the first. It cannot be made on another disk.
 */
function link(store: string, { file, reach, isLastLook }: Order): string[] {
  remove(linkOf(store, file));
  const linked: string[] = [];
  for (const path of isLastLook ? reach.unlinks.slice(0, MAX_LINKS) : []) {
    makeFolder(linkOf(store, file));
    attempt(() => {
      process.getBuiltinModule("node:fs").linkSync(path, linkOf(store, file, linked.length));
      linked.push(path);
    });
  }
  return linked;
}

const isUsers = ({ isSaved, part }: Found) => !isSaved && (part === undefined || part.users !== undefined);

/** Where the user's cannot all be kept, only the small ones are. A part of a data set must not push out older work. */
async function coverTaken(copier: Copier, paths: readonly string[], maxBytes: number): Promise<void> {
  const files = paths.flatMap((path) => {
    const found = copier.files[path];
    return found ? { path, size: readStamp(found.stamp).size, isUsers: isUsers(found) } : [];
  });
  const users = files.filter((file) => file.isUsers);
  const isTooMany = users.length > MAX_TAKEN;
  if (!isTooMany && users.reduce((sum, { size }) => sum + size, 0) <= maxBytes) {
    await copier.cover(paths, maxBytes, Infinity, true);
    return undefined;
  }

  const smallFirst = files.toSorted((one, other) => one.size - other.size).map(({ path }) => path);
  const chosen = new Set(smallFirst.slice(0, MAX_WATCHED));
  await copier.cover([...chosen], Math.min(maxBytes / 2, MAX_WATCHED_BYTES), MAX_WATCHED_FILE, false);
  const why = isTooMany
    ? `there are more than ${MAX_TAKEN} files`
    : `the files take more than ${maxBytes / MEGABYTE} MB`;
  for (const path of smallFirst) if (!chosen.has(path) || !copier.files[path]?.version) copier.leaveOut(path, why);
}

/** First what the call is known to take, then the user's other files, the small ones first, and then the agent's. */
async function coverAll(copier: Copier, { reach, named, maxBytes, workspace }: Order, seen: Look): Promise<string[]> {
  // Of a checkout that goes whole, the gate has said what exists nowhere else.
  const isCheckout = memoise((folder) => !isWithin(workspace, folder) && hasEntry(`${folder}/.git`));
  const isSaved = (path: string) =>
    reach.isComplete && upFrom(path).some(isCheckout) && !upFrom(path).some((place) => reach.irreplaceable.has(place));
  const taken = new Set([...reach.taken, ...[...seen.whole].filter((path) => !isSaved(path))]);
  const withThem = [...seen.whole].filter((path) => !taken.has(path));
  const watched = [...new Set([...named.keys(), ...seen.files])].filter(
    (one) => !taken.has(one) && !seen.whole.has(one),
  );
  for (const path of taken) copier.note(path, false);
  for (const path of withThem) copier.note(path, true);
  const others = watched.flatMap((path) => {
    const found = copier.note(path, named.get(path) ?? false);
    return found ? { path, size: readStamp(found.stamp).size, isUsers: isUsers(found) } : [];
  });

  await coverTaken(copier, [...taken, ...withThem], maxBytes);
  const budget = Math.min(maxBytes, MAX_WATCHED_BYTES);
  const bySize = others.toSorted((one, other) => one.size - other.size);
  const pathsOf = (users: boolean) => bySize.flatMap((file) => (file.isUsers === users ? file.path : []));
  const left = await copier.cover(pathsOf(true), budget, MAX_WATCHED_FILE, false);
  await copier.cover(pathsOf(false), Math.min(left, budget * OWN_SHARE), MAX_WATCHED_FILE, false);
  return [...taken];
}

/** Remembers the files of a checkpoint, so that the next one need not copy them again. */
export function remember(known: Known, { files, scopes, session, time }: Checkpoint): void {
  const isWatched = (path: string) => scopes.some(({ folder, whole }) => !whole && isWithin(path, folder));
  // Another call may have seen a file since.
  const isOlder = ({ stamp }: Sighting) => stamp !== "" && readStamp(stamp).changed < Date.parse(time);
  for (const [path, last] of known.files)
    if (!files[path] && isOlder(last) && isWatched(path)) known.files.delete(path);
  for (const [path, found] of Object.entries(files)) {
    const last = known.files.get(path);
    const isSame = last?.stamp === found?.stamp;
    if (!found || found.isSaved || (last && !isSame && !isOlder(last))) continue;
    const { stamp, version, isYoung, madeBy, part = isSame ? last?.part : undefined } = found;
    known.files.set(path, { stamp, version, isYoung, madeBy, part });
  }
  known.sessions.add(session);
}

/** Sees to it that the files which a call may change have copies, and records them. Rejects if the store fails. */
export async function makeCheckpoint(site: Site, order: Order): Promise<Made> {
  const { store } = site;
  const { file, reach, workspace, cause, request } = order;
  const time = new Date().toISOString();
  makeFolder(store);
  recover(store);
  const { known, save } = openKnown(store, workspace);
  const isWatched = (folder: string) => reach.anywhereIn.some((top) => isWithin(folder, top));
  const named = reach.scopes.filter(({ whole, isWork, folder }) => whole || isWork || !isWatched(folder));
  const scopes = [...named, ...reach.anywhereIn.map((folder) => ({ folder }))];
  const alongside = openFiles(store).flatMap((other) => (isCheckpoint(other) && other.id !== file.id ? other.id : []));
  const linked = link(store, order);
  const seen = await look(site, scopes, known);
  const copier = new Copier(store, order, known);
  const taken = await coverAll(copier, order, seen);

  const { files } = copier;
  const { checkouts, skipped, emptyFolders } = seen;
  const about = { id: file.id, session: file.session, time, workspace, cause, request, announced: reach.announced };
  const checkpoint: Checkpoint = { ...about, scopes, files, checkouts, skipped, emptyFolders, linked, alongside };
  await writeWithContents(
    () => writeWhole(store, pathOfOpen(store, file), JSON.stringify(checkpoint)),
    () => Object.keys(files).filter((path) => !isThere(store, files[path]?.version)),
    (path) => copier.copy(path),
  );
  if (file.kind === "started") {
    remove(pathOfOpen(store, { ...file, kind: "asked" }));
    remember(known, checkpoint);
    attempt(save);
  }

  const whole = reach.scopes.filter((scope) => scope.whole);
  const garbled = taken.some((path) => isGarbled(path) && !files[path])
    ? "a file's name is not valid UTF-8"
    : undefined;
  return {
    files,
    kept: taken.filter((path) => files[path]?.version).length,
    failure: garbled ?? taken.map((path) => files[path]?.uncovered).find(Boolean),
    trouble: copier.trouble,
    isPartial:
      // What is only staged or stashed cannot be copied.
      reach.taken.some((path) => !files[path]) ||
      [...seen.whole].some((path) => files[path]?.uncovered) ||
      Object.keys(skipped).some((path) => whole.some(({ folder }) => isWithin(path, folder))),
    contents: copier.contents,
    look: seen,
  };
}
