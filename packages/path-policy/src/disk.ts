import {
  accessSync,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Location } from "./types.ts";

const MAX_LINKS = 40;
const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;
const QUIETLY = { throwIfNoEntry: false } as const;

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ELOOP: "its symlinks form a loop",
  ENAMETOOLONG: "its name is too long",
  ERR_INVALID_ARG_VALUE: "it holds a NUL character",
};

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Why something failed, in words. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error)] ?? (error instanceof Error ? error.message : String(error));
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function kindOf(stats: Stats): "file" | "directory" | "other" {
  if (stats.isFile()) return "file";
  // While the last file that Node looked at is one of these, it stops resolving symlinks, and the next import breaks.
  if (stats.isFIFO() || stats.isSocket()) statSync("/");
  return stats.isDirectory() ? "directory" : "other";
}

/** Whether there is an entry of this name, be it a dangling link. */
export function hasEntry(path: string): boolean {
  return attempt(() => lstatSync(path, QUIETLY)) !== undefined;
}

/** The first bytes of a regular file. Anything else is never opened, as that could block. */
export function readStart(path: string, maxBytes: number): Buffer | undefined {
  return attempt(() => {
    const stats = statSync(path, QUIETLY);
    if (stats === undefined || kindOf(stats) !== "file") return undefined;
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const buffer = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
      return buffer.subarray(0, readSync(descriptor, buffer));
    } finally {
      closeSync(descriptor);
    }
  });
}

/** The real disk, read-only. Nothing here throws or blocks. */
export const localFiles = {
  /** Follows symlinks. */
  kind(this: void, path: string): "file" | "directory" | "other" | undefined {
    const stats = attempt(() => statSync(path, QUIETLY));
    return stats && kindOf(stats);
  },
  /** `undefined` unless it is a regular file of text, of at most `maxBytes`. A byte-order mark is dropped. */
  readText(this: void, path: string, maxBytes: number): string | undefined {
    const bytes = readStart(path, maxBytes + 1);
    return bytes && bytes.length <= maxBytes && !bytes.includes(0) ? new TextDecoder().decode(bytes) : undefined;
  },
  list(this: void, path: string): readonly string[] | undefined {
    return localFiles.kind(path) === "directory" ? attempt(() => readdirSync(path)) : undefined;
  },
  realPath(this: void, path: string): string | undefined {
    return hasEntry(path) ? attempt(() => realpathSync.native(path)) : undefined;
  },
};

/** The text of a small settings file, or nothing. */
export function readSettings(path: string): string {
  return localFiles.readText(path, MAX_SETTINGS_BYTES) ?? "";
}

type Resolution = Pick<Location, "resolved" | "kind">;

/** Where the kernel would end up, or would create the file. Throws if the disk cannot tell. */
export function resolveOnDisk(path: string, keepLink = false, links = 0): Resolution {
  const stats = lstatSync(path, QUIETLY);
  if (stats && !stats.isSymbolicLink()) return { resolved: realpathSync.native(path), kind: kindOf(stats) };

  const parent = resolveOnDisk(dirname(path), false, links).resolved;
  const entry = join(parent, basename(path));
  if (!stats) {
    // `missing/../link` names something once an earlier step has made the folder.
    return entry !== path && hasEntry(entry)
      ? resolveOnDisk(entry, keepLink, links)
      : { resolved: entry, kind: "missing" };
  }
  if (keepLink) return { resolved: entry, kind: "link" };
  if (links >= MAX_LINKS) throw new Error(CAUSES.ELOOP);
  const target = readlinkSync(entry);
  return resolveOnDisk(
    (isAbsolute(target) ? target : `${parent}/${target}`).replace(/(?<=.)\/+$/, ""),
    false,
    links + 1,
  );
}

/** The real path of a place that need not exist. */
export function realPlace(path: string): string {
  const absolute = resolve(path);
  return attempt(() => resolveOnDisk(absolute).resolved) ?? absolute;
}

/** Whether this user can open nothing in a folder, such as a database's volume. */
export function isClosed(folder: string): boolean {
  return attempt(() => accessSync(folder, constants.X_OK) ?? true) === undefined && hasEntry(folder);
}

/** The names of the symlinks in a folder. */
export function linksIn(folder: string): Set<string> {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return new Set(entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => name));
}
