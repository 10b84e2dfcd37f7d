// Single files of a checkout. No link is followed, and a kill at any moment leaves each file whole.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  type Stats,
} from "node:fs";
import { copyFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { attempt } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";

/** What a file holds, or where a link leads. */
export interface Version {
  readonly kind: "file" | "link" | "special";
  readonly content: Buffer;
  readonly mode: number;
}

/** The folders that lead to a path, outermost first. */
export const foldersTo = (path: string): string[] =>
  path.includes("/") ? [...foldersTo(dirname(path)), dirname(path)] : [];

/** What is at a path. Below a link or a file there is nothing. */
function statOf(top: string, path: string): Stats | undefined {
  const stat = (one: string) => lstatSync(join(top, one), { throwIfNoEntry: false });
  return foldersTo(path).every((folder) => stat(folder)?.isDirectory()) ? stat(path) : undefined;
}

export const stampAt = (top: string, path: string) => statOf(top, path) && stampOf(join(top, path));

/** `undefined` for a folder too. */
export function versionAt(top: string, path: string): Version | undefined {
  const stats = statOf(top, path);
  if (!stats || stats.isDirectory()) return undefined;
  const [file, mode] = [join(top, path), stats.mode & 0o7777];
  if (stats.isSymbolicLink()) return { kind: "link", content: readlinkSync(file, "buffer"), mode };
  return stats.isFile()
    ? { kind: "file", content: readFileSync(file), mode }
    : { kind: "special", content: Buffer.alloc(0), mode };
}

export const isSame = (one: Version | undefined, other: Version | undefined): boolean =>
  one && other
    ? one.kind === other.kind && one.mode === other.mode && one.content.equals(other.content)
    : one === other;

/** Copies a file or link, if there is one. */
export async function copy(from: string, to: string, path: string): Promise<void> {
  const stats = statOf(from, path);
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return;
  const [source, target] = [join(from, path), join(to, path)];
  mkdirSync(dirname(target), { recursive: true });
  await (stats.isFile() ? copyFile(source, target) : symlink(readlinkSync(source, "buffer"), target));
}

/** Git knows only whether a file can be run, and would open a private one to all. */
export function keepMode(from: string, to: string, path: string): void {
  const [old, now] = [statOf(from, path), statOf(to, path)];
  if (!old?.isFile() || !now?.isFile()) return;
  const runs = now.mode & 0o100;
  // Whoever may read it may run it.
  const changed = runs ? old.mode | ((old.mode & 0o444) >> 2) : old.mode & ~0o111;
  attempt(() => chmodSync(join(to, path), (runs === (old.mode & 0o100) ? old.mode : changed) & 0o777));
}

/** Why no file can be put at a path, even once the files that are `leaving` have gone. */
export function obstacleAt(top: string, path: string, leaving: ReadonlySet<string> = new Set()): string | undefined {
  const notFolder = foldersTo(path).find((one) => statOf(top, one)?.isDirectory() === false && !leaving.has(one));
  if (notFolder) return `${notFolder} is not a folder`;
  const stays = (folder: string): boolean =>
    readdirSync(join(top, folder), { withFileTypes: true }).some((entry) =>
      entry.isDirectory() ? stays(join(folder, entry.name)) : !leaving.has(join(folder, entry.name)),
    );
  return statOf(top, path)?.isDirectory() && stays(path) ? `${path} is a folder with files in it` : undefined;
}

/** Removes the folders around a path, as far as they are empty. */
export function prune(top: string, path: string): void {
  for (const folder of foldersTo(path).toReversed())
    if (statOf(top, folder)?.isDirectory()) attempt(() => rmdirSync(join(top, folder)));
}

/** A path, and the one beside it at which its next version is written first: a rename cannot cross to another disk. */
interface Target {
  readonly path: string;
  readonly draft: string;
}

export async function removeDraft(top: string, { draft }: Target): Promise<void> {
  if (statOf(top, draft)) await rm(join(top, draft));
}

async function write(file: string, { kind, content, mode }: Version): Promise<void> {
  mkdirSync(dirname(file), { recursive: true });
  if (kind === "link") return symlink(content, file);
  await writeFile(file, content, { flag: "wx", mode });
  // For what the umask took. Some disks have no modes.
  attempt(() => chmodSync(file, mode));
}

/** Puts a version at a path, or with none removes the file. Gives false if it has lost its `stamp`, or has no room. */
export async function replace(top: string, target: Target, stamp: string | undefined, version: Version | undefined) {
  const { path } = target;
  const [file, draft] = [join(top, path), join(top, target.draft)];
  if (version) {
    if (obstacleAt(top, path)) return false;
    if (statOf(top, path)?.isDirectory()) await rm(file, { recursive: true });
    await write(draft, version);
  }
  const isAsSeen = stampAt(top, path) === stamp;
  if (isAsSeen) await (version ? rename(draft, file) : rm(file));
  else await removeDraft(top, target);
  return isAsSeen;
}
