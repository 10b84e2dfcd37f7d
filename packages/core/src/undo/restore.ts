import { chmod, copyFile, lstat, mkdir, readFile, readlink, realpath, rename, rm, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { count, messageOf, printable, showPath, someOf } from "@piexis/shared";
import { missingOf, restoreCommitted } from "./committed.ts";
import { type CopiedFile, readCopies, saveCopy, type UndoEntry, undoFolder } from "./copies.ts";

export type { UndoEntry };

/** The copies that can be restored, newest first: those of one workspace, or all. */
export async function listUndo(piexisHome: string, workspace?: string): Promise<UndoEntry[]> {
  const entries = (await readCopies(piexisHome)).flatMap(({ entry }) => (entry?.version === 1 ? entry : []));
  return entries.filter((entry) => workspace === undefined || entry.workspace === workspace);
}

/** One printable line: the id, the time, the call and its files. */
export function describeUndo({ id, time, cause, files, workspace }: UndoEntry): string {
  const names = files.map(({ path }) => showPath(path, { workspace, home: "/" }));
  const when = new Date(time).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });
  return printable(`${id}  ${when}  ${cause}  (${count(files.length, "file")}: ${someOf(names)})`);
}

/** Refuses to write through a folder that has since become a link, or where one now stands in the way. */
async function checkPlace(path: string): Promise<void> {
  if ((await lstat(path).catch(() => undefined))?.isDirectory())
    throw new Error(`${path} is now a folder. Move it away first.`);
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const stats = await lstat(folder).catch(() => undefined);
    if (stats === undefined) continue;
    if (stats.isDirectory() && (await realpath(folder)) === folder) return;
    throw new Error(`${folder} is no longer a plain folder. Move it away first.`);
  }
}

/** Whether something else now stands where the file was. */
async function isSuperseded(file: CopiedFile, copy: string): Promise<boolean> {
  const stats = await lstat(file.path).catch(() => undefined);
  if (stats === undefined) return false;
  if ("link" in file) return !stats.isSymbolicLink() || (await readlink(file.path)) !== file.link;
  if (!stats.isFile() || stats.size !== (await lstat(copy)).size) return true;
  return !(await readFile(file.path)).equals(await readFile(copy));
}

async function putBack(file: CopiedFile, copy: string, id: string): Promise<void> {
  await mkdir(dirname(file.path), { recursive: true });
  // A rename replaces a link or a read-only file itself, and never leaves half a file.
  const draft = join(dirname(file.path), `.piexis-undo-${id}-${process.pid}`);
  try {
    if ("link" in file) await symlink(file.link, draft);
    else await copyFile(copy, draft).then(() => chmod(draft, file.mode));
    await rename(draft, file.path);
  } finally {
    await rm(draft, { force: true });
  }
}

const failWith =
  (message: string) =>
  (cause: unknown): never => {
    throw new Error(`${message} ${messageOf(cause)}`, { cause });
  };

/**
 * Puts the files of a copy back, and from Git the saved files of a deleted folder. Newer work in their places is saved
 * first, as `displaced`. Rejects with a plain message, before it has changed anything, if a place is blocked or that
 * work cannot be saved.
 */
export async function restoreUndo(
  piexisHome: string,
  entry: UndoEntry,
): Promise<{ restored: number; displaced?: UndoEntry }> {
  const { id, workspace, files } = entry;
  const pairs = files.map((file, index) => ({ file, copy: join(undoFolder(piexisHome, id), String(index)) }));
  const paths: string[] = [];
  for (const { file, copy } of pairs) {
    if ("mode" in file && !(await lstat(copy).catch(() => undefined))?.isFile())
      throw new Error(`The copy of ${file.path} is gone, so nothing was restored. The others are in ${dirname(copy)}.`);
    await checkPlace(file.path);
    if (await isSuperseded(file, copy)) paths.push(file.path);
  }
  const fromGit = entry.committed.map((committed) => ({ committed, missing: missingOf(committed) }));
  for (const { committed, missing } of fromGit)
    for (const path of missing) await checkPlace(join(committed.repository, path));
  const displaced =
    paths.length === 0
      ? undefined
      : await saveCopy(piexisHome, { workspace, cause: `undo ${id}`, paths }, Infinity).catch(
          failWith("Nothing was restored, since the newer work in its place could not be copied first."),
        );
  const kept = displaced ? ` What stood there is kept as ${displaced.id}.` : "";
  for (const { file, copy } of pairs)
    await putBack(file, copy, id).catch(
      failWith(`${file.path} could not be restored. Its copy is kept, so try again.${kept}`),
    );
  for (const { committed, missing } of fromGit)
    await restoreCommitted(committed, missing).catch(
      failWith("The uncommitted files are back, but not the committed ones."),
    );
  return { restored: fromGit.reduce((sum, { missing }) => sum + missing.length, files.length), displaced };
}
