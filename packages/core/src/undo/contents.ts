import { dirname, join } from "node:path";
import { attempt, parseJson } from "@piexis/shared";
import { codeOf, hasEntry, localFiles } from "@piexis/shared/disk";
import { CONTENTS, DRAFTS, namesIn } from "./folders.ts";

const fs = process.getBuiltinModule("node:fs");

export const MEGABYTE = 1024 * 1024;
export const HOUR = 60 * 60 * 1000;

/** A file as the store has it. `content` is the path of its bytes, from the top of the store. */
export type Stored = { readonly content: string; readonly mode: number } | { readonly link: string };

export const contentOf = (version: object | undefined): string | undefined =>
  version && "content" in version ? String(version.content) : undefined;

/** The name that these bytes have in the store. It holds their size, so that one listing measures them all. */
function nameOfBytes(path: string): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const buffer = Buffer.allocUnsafe(Math.min(fs.fstatSync(descriptor).size + 1, MEGABYTE));
    let size = 0;
    for (let read; (read = fs.readSync(descriptor, buffer)) > 0; size += read) hash.update(buffer.subarray(0, read));
    return `${CONTENTS}/${hash.digest("hex")}-${size}`;
  } finally {
    fs.closeSync(descriptor);
  }
}

export const hashOf = (content: string): string => content.slice(CONTENTS.length + 1, content.lastIndexOf("-"));
export const sizeOf = (content: string): number => Number(content.slice(content.lastIndexOf("-") + 1)) || 0;

/** What the store would have for a file or link as it is now. */
export function versionAt(path: string): Stored | undefined {
  return attempt(() => {
    const stats = fs.lstatSync(path);
    if (stats.isSymbolicLink()) return { link: fs.readlinkSync(path) };
    return stats.isFile() ? { content: nameOfBytes(path), mode: stats.mode & 0o7777 } : undefined;
  });
}

export const isSameVersion = (one: object | undefined, other: object | undefined): boolean =>
  one !== undefined && JSON.stringify(one) === JSON.stringify(other);

export const makeFolder = (path: string): void => void fs.mkdirSync(path, { recursive: true, mode: 0o700 });
export const remove = (path: string): void => fs.rmSync(path, { recursive: true, force: true });

/** A place in the store for what is not finished. It names its process, so that a killed one's can be cleared away. */
export function draftIn(store: string, name = Math.random().toString(36).slice(2)): string {
  makeFolder(join(store, DRAFTS));
  return join(store, DRAFTS, `${process.pid}.${name}`);
}

function publish(draft: string, path: string): void {
  makeFolder(dirname(path));
  fs.renameSync(draft, path);
}

/** Writes a file of the store, which appears whole or not at all. */
export function writeWhole(store: string, path: string, text: string): void {
  const draft = draftIn(store);
  try {
    fs.writeFileSync(draft, text, { mode: 0o600 });
    publish(draft, path);
  } catch (error) {
    remove(draft);
    throw error;
  }
}

export const readJson = (path: string): unknown => parseJson(localFiles.readText(path, Infinity) ?? "");

/** Copies a file or link into the store. `undefined` for anything else. */
export async function keep(store: string, path: string): Promise<Stored | undefined> {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return { link: fs.readlinkSync(path) };
  if (!stats?.isFile()) return undefined;
  const draft = draftIn(store);
  try {
    await fs.promises.copyFile(path, draft, fs.constants.COPYFILE_FICLONE);
    fs.chmodSync(draft, 0o600);
    // Named after the copy, since the file may be changing.
    const content = nameOfBytes(draft);
    publish(draft, join(store, content));
    return { content, mode: stats.mode & 0o7777 };
  } catch (error) {
    remove(draft);
    throw error;
  }
}

export const isThere = (store: string, version: object | undefined): boolean => {
  const content = contentOf(version);
  return content === undefined || hasEntry(`${store}/${content}`);
};

const MAX_PASSES = 3;

/**
 * Writes a record that names contents, and sees to it that they are there. The store has no lock: a writer looks for
 * its contents after it has named them, and {@link sweep} looks for names after it has taken contents away.
 */
export async function writeWithContents(
  write: () => void,
  missing: () => readonly string[],
  copyAgain: (path: string) => Promise<void>,
): Promise<void> {
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    write();
    const paths = missing();
    if (paths.length === 0) return;
    for (const path of paths) await copyAgain(path);
  }
  throw new Error("the copies were removed as they were made");
}

/** Deletes contents, but for those that have come to be needed meanwhile. */
export function sweep(store: string, contents: readonly string[], neededNow: () => ReadonlySet<string>): void {
  if (contents.length === 0) return;
  const moves = contents.map((content) => ({ content, aside: draftIn(store, encodeURIComponent(content)) }));
  for (const { content, aside } of moves) attempt(() => fs.renameSync(join(store, content), aside));
  const needed = neededNow();
  for (const { content, aside } of moves) {
    if (needed.has(content)) attempt(() => fs.renameSync(aside, join(store, content)));
    else remove(aside);
  }
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Clears away what killed processes left, and puts back the contents that they had set aside. */
export function recover(store: string): void {
  for (const name of namesIn(store, DRAFTS)) {
    const path = join(store, DRAFTS, name);
    const [pid, rest = ""] = name.split(".");
    const age = Date.now() - (attempt(() => fs.lstatSync(path).ctimeMs) ?? 0);
    if (isAlive(Number(pid)) && age < HOUR) continue;
    if (/^\w+%2F[\w-]+$/.test(rest)) attempt(() => fs.renameSync(path, join(store, decodeURIComponent(rest))));
    remove(path);
  }
}

/** The bytes that copies may take of the disk before they get in the way of the work. */
export function spareBytes(store: string): number {
  const { bavail, blocks, bsize } = fs.statfsSync(store);
  return bavail * bsize - Math.min((blocks * bsize) / 20, 1024 * MEGABYTE);
}
