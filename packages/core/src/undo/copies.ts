import { constants } from "node:fs";
import { chmod, copyFile, lstat, mkdir, readdir, readlink, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Config } from "@piexis/grants";
import { localFiles } from "@piexis/shared/disk";
import { type CommittedFiles, noteCommitted } from "./committed.ts";

/** One file of a copy. Its bytes are in a file that is named after its place in the list. */
export type CopiedFile = { readonly path: string } & ({ readonly mode: number } | { readonly link: string });

/** The files that one call would have lost. */
export interface UndoEntry {
  readonly version: 1;
  readonly id: string;
  readonly time: string;
  readonly workspace: string;
  /** The call, in a few words. */
  readonly cause: string;
  readonly bytes: number;
  readonly files: readonly CopiedFile[];
  readonly committed: readonly CommittedFiles[];
}

const MANIFEST = "manifest.json";
const MAX_FILES = 20_000;
const DAY = 24 * 60 * 60 * 1000;
const MEGABYTE = 1024 * 1024;

export const undoFolder = (piexisHome: string, id = ""): string => join(piexisHome, "undo", id);

/** Ids sort by time. */
const newId = () =>
  Date.now().toString(36) +
  Math.floor(Math.random() * 36 ** 3)
    .toString(36)
    .padStart(3, "0");

interface Taking extends Pick<UndoEntry, "workspace" | "cause"> {
  readonly paths: readonly string[];
  /** Folders that go with their saved files too. */
  readonly folders?: readonly string[];
}

/** Copies files, all of them or none. Rejects with the reason if it cannot. */
export async function saveCopy(
  piexisHome: string,
  { paths, folders = [], ...about }: Taking,
  mostMegabytes: number,
): Promise<UndoEntry> {
  if (paths.length > MAX_FILES) throw new Error(`there are more than ${MAX_FILES} files`);
  if (paths.some((path) => path.includes("\uFFFD") && !localFiles.realPath(path)))
    throw new Error("a file's name is not valid UTF-8");
  const sources = await Promise.all(paths.map(async (path) => ({ path, stats: await lstat(path) })));
  const bytes = sources.reduce((sum, { stats }) => sum + stats.size, 0);
  if (bytes > mostMegabytes * MEGABYTE) throw new Error(`the files take more than ${mostMegabytes} MB`);

  const id = newId();
  const folder = undoFolder(piexisHome, id);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    const files: CopiedFile[] = [];
    for (const { path, stats } of sources) {
      if (stats.isSymbolicLink()) files.push({ path, link: await readlink(path) });
      if (!stats.isFile()) continue;
      const copy = join(folder, String(files.length));
      await copyFile(path, copy, constants.COPYFILE_FICLONE);
      await chmod(copy, 0o600);
      files.push({ path, mode: stats.mode & 0o7777 });
    }
    const copied = new Set(paths);
    const committed: CommittedFiles[] = [];
    for (const taken of folders)
      committed.push(...[await noteCommitted(taken, copied)].filter((found) => found !== undefined));
    const entry: UndoEntry = { version: 1, id, time: new Date().toISOString(), ...about, bytes, files, committed };
    // The manifest appears last and whole, so a copy that was cut short is never listed.
    await writeFile(join(folder, "draft"), JSON.stringify(entry), { mode: 0o600 });
    await rename(join(folder, "draft"), join(folder, MANIFEST));
    return entry;
  } catch (error) {
    await removeCopy(piexisHome, id);
    throw error;
  }
}

export const removeCopy = (piexisHome: string, id: string): Promise<void> =>
  rm(undoFolder(piexisHome, id), { recursive: true, force: true });

function readEntry(folder: string): UndoEntry | undefined {
  try {
    const entry = JSON.parse(localFiles.readText(join(folder, MANIFEST), Infinity) ?? "") as UndoEntry;
    return Array.isArray(entry.files) && Array.isArray(entry.committed) ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** Every folder of the store, newest first, with its entry if it is complete. */
export async function readCopies(piexisHome: string): Promise<{ id: string; entry: UndoEntry | undefined }[]> {
  const ids = await readdir(undoFolder(piexisHome)).catch((): string[] => []);
  return ids
    .toSorted()
    .toReversed()
    .map((id) => ({ id, entry: readEntry(undoFolder(piexisHome, id)) }));
}

const MAX_COPIES = 500;

/** Removes the oldest copies until the rest are within the bounds. */
export async function pruneCopies(piexisHome: string, { maxDays, maxMegabytes }: Config["undo"]): Promise<void> {
  let bytes = 0;
  for (const [index, { id, entry }] of (await readCopies(piexisHome)).entries()) {
    bytes += entry?.bytes ?? 0;
    const age = Date.now() - (entry ? Date.parse(entry.time) : Number.parseInt(id.slice(0, -3), 36));
    const isSurplus = index >= MAX_COPIES || bytes > maxMegabytes * MEGABYTE;
    if (age > maxDays * DAY || (entry && isSurplus)) await removeCopy(piexisHome, id);
  }
}
