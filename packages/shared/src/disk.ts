/** The real disk, read-only. It is an entry of its own, so that what must stay pure cannot reach it. */
import type { BigIntStats, Dirent } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { attempt } from "./attempt.ts";
import { childOf, isNormal, nameOf, parentOf } from "./paths.ts";
import { messageOf } from "./text.ts";
import { isYoung, kindOf, Memory, QUIETLY } from "./versions.ts";

export { isYoung, Memory, type Watch, watching } from "./versions.ts";

// Importing the module would also load its streams and promises.
const fs = process.getBuiltinModule("node:fs");

const MAX_LINKS = 40;
const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;
const MAX_KEPT = 128;
const MAX_KEPT_BYTES = 64 * 1024;
/** A folder's own size, which grows with its entries. */
const MAX_GLANCED_BYTES = 32 * 1024;

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk's quota is used up",
  EFBIG: "a file may not be that large here",
  ELOOP: "its symlinks form a loop",
  ENAMETOOLONG: "its name is too long",
  ERR_INVALID_ARG_VALUE: "it holds a NUL character",
};

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Why something failed, in words. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error)] ?? messageOf(error);
}

/** Whether there is an entry of this name, be it a dangling link. */
export function hasEntry(path: string): boolean {
  return attempt(() => fs.lstatSync(path, QUIETLY)) !== undefined;
}

/** The first bytes of a regular file. Anything else is never opened, as that could block. */
export function readStart(path: string, maxBytes: number): Buffer | undefined {
  return attempt(() => {
    const stats = fs.statSync(path, QUIETLY);
    if (stats === undefined || kindOf(stats) !== "file") return undefined;
    const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      const buffer = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
      return buffer.subarray(0, fs.readSync(descriptor, buffer));
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

// What the kernel makes up has no size or a wrong one, and changes unseen.
const mayBeKept = (reading: { isLasting: boolean } | undefined) => reading?.isLasting === true;
const texts = new Memory<{ text: string; size: number; isLasting: boolean } | undefined>(MAX_KEPT, mayBeKept);
const listings = new Memory<{ names: readonly string[] | undefined; isLasting: boolean }>(MAX_KEPT, mayBeKept);

/** Most calls read the same few settings, so small ones are kept. */
function readText(path: string, maxBytes: number): string | undefined {
  const reading = texts.recall(path, [path], ([version]) => {
    const bytes = version && readStart(path, maxBytes + 1);
    if (!bytes || bytes.length > maxBytes || bytes.includes(0)) return undefined;
    const size = bytes.length;
    const isLasting = version !== "unsure" && version.size === size && size > 0 && size <= MAX_KEPT_BYTES;
    return { text: new TextDecoder().decode(bytes), size, isLasting };
  });
  return reading && reading.size <= maxBytes ? reading.text : undefined;
}

const glance = (folder: string): readonly string[] | undefined =>
  listings.recall(folder, [folder], ([version]) => {
    if (version === "unsure" || (version?.size ?? 0) > MAX_GLANCED_BYTES) return { names: undefined, isLasting: false };
    const names = version?.isDirectory() ? attempt(() => fs.readdirSync(folder)) : [];
    return { names, isLasting: names !== undefined && version?.size !== 0 };
  }).names;

/** The real disk, read-only. Nothing here throws or blocks. */
export const localFiles = {
  /** Follows symlinks. */
  kind(this: void, path: string): "file" | "directory" | "other" | undefined {
    const stats = attempt(() => fs.statSync(path, QUIETLY));
    return stats && kindOf(stats);
  },
  /** `undefined` unless it is a regular file of text, of at most `maxBytes`. A byte-order mark is dropped. */
  readText,
  /** The names in a small folder, listed again only once it has changed. `undefined` where that cannot be done. */
  glance,
  list(this: void, path: string): readonly string[] | undefined {
    return localFiles.kind(path) === "directory" ? attempt(() => fs.readdirSync(path)) : undefined;
  },
  realPath(this: void, path: string): string | undefined {
    return hasEntry(path) ? attempt(() => fs.realpathSync.native(path)) : undefined;
  },
};

/** The text of a small settings file, or nothing. */
export function readSettings(path: string): string {
  return localFiles.readText(path, MAX_SETTINGS_BYTES) ?? "";
}

export interface Resolution {
  resolved: string;
  kind: "file" | "directory" | "link" | "other" | "missing";
}

/** With a slash at its end, only a folder has a real path. */
const asFolder = (path: string) =>
  attempt((): Resolution => ({ resolved: fs.realpathSync.native(`${path}/`), kind: "directory" }));

/**
 * Gives a function that tells where the kernel would end up, or would create the file, and throws if the disk cannot
 * tell. It asks about each path and each folder above it once, and with one system call about a `likelyFolder`.
 */
export function createResolver(likelyFolder?: string): (path: string, keepLink?: boolean) => Resolution {
  const known = new Map<string, Resolution>();

  function follow(path: string, links: number): Resolution {
    const resolution =
      known.get(path) ?? (path === likelyFolder ? asFolder(path) : undefined) ?? look(path, false, links);
    known.set(path, resolution);
    return resolution;
  }

  function look(path: string, keepLink: boolean, links: number): Resolution {
    const stats = fs.lstatSync(path, QUIETLY);
    if (stats && !stats.isSymbolicLink()) return { resolved: fs.realpathSync.native(path), kind: kindOf(stats) };

    const isPlain = isNormal(path);
    const parent = follow(isPlain ? parentOf(path) : dirname(path), links).resolved;
    const entry = isPlain ? childOf(parent, nameOf(path)) : join(parent, basename(path));
    if (!stats) {
      // `missing/../link` names something once an earlier step has made the folder.
      return entry !== path && hasEntry(entry) ? look(entry, keepLink, links) : { resolved: entry, kind: "missing" };
    }
    if (keepLink) return { resolved: entry, kind: "link" };
    if (links >= MAX_LINKS) throw new Error(CAUSES.ELOOP);
    const target = fs.readlinkSync(entry);
    return follow((isAbsolute(target) ? target : `${parent}/${target}`).replace(/(?<=.)\/+$/, ""), links + 1);
  }

  return (path, keepLink = false) => (keepLink ? look(path, true, 0) : follow(path, 0));
}

/** The same, for one path. */
export const resolveOnDisk = (path: string): Resolution => createResolver()(path);

/** The real path of a place that need not exist. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  return attempt(() => resolveOnDisk(absolute).resolved) ?? absolute;
}

/** Whether this user can open nothing in a folder, such as a database's volume. */
export function isClosed(folder: string): boolean {
  return attempt(() => fs.accessSync(folder, fs.constants.X_OK) ?? true) === undefined && hasEntry(folder);
}

/** What a folder holds, or nothing if it cannot be listed. */
export function entriesIn(folder: string): Dirent[] {
  return localFiles.kind(folder) === "directory"
    ? (attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [])
    : [];
}

/** Tells a file that has several names from all others. `undefined` for any other path. */
export function hardLinkIdOf(path: string): string | undefined {
  const stats = attempt(() => fs.statSync(path, { ...QUIETLY, bigint: true }));
  return stats?.isFile() && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Sessions store these, so the form must stay. */
const stamp = ({ ino, size, mtimeNs, ctimeNs }: BigIntStats) => `${ino}:${size}:${mtimeNs}:${ctimeNs}`;

/** Identifies the present version of a file or link. `undefined` for a folder, or if there is none that we can see. */
export function stampOf(path: string): string | undefined {
  const stats = attempt(() => fs.lstatSync(path, { ...QUIETLY, bigint: true }));
  return stats && !stats.isDirectory() ? stamp(stats) : undefined;
}

/** The parts of such a stamp. Times are in milliseconds. */
export function readStamp(text: string): { inode: string; size: number; modified: number; changed: number } {
  const [inode = "", size, modified = "", changed = ""] = text.split(":");
  return { inode, size: Number(size), modified: Number(modified.slice(0, -6)), changed: Number(changed.slice(0, -6)) };
}

/**
 * Text that changes whenever what one of these paths leads to does, or comes or goes. `undefined` if that cannot be
 * promised, as for a file that has only just changed.
 */
export function settledStampOf(paths: readonly string[]): string | undefined {
  const all = attempt(() => paths.map((path) => fs.statSync(path, { ...QUIETLY, bigint: true })));
  if (!all || all.some((stats) => stats && isYoung(Number(stats.ctimeNs) / 1e6))) return undefined;
  return all.map((stats) => (stats ? stamp(stats) : "-")).join();
}

export const homeOf = (env: Readonly<Record<string, string | undefined>>): string =>
  resolve(env["HOME"] || process.getBuiltinModule("node:os").homedir());
