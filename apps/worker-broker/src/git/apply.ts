import { existsSync, lstatSync, readdirSync, type Stats } from "node:fs";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { runGit } from "@piexis/path-policy";
import { messageOf } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";
import type { Changes } from "./changes.ts";

const APPLY = ["-c", "apply.ignoreWhitespace=no", "apply", "--whitespace=nowarn"];

const foldersOf = (path: string): string[] => (path.includes("/") ? [...foldersOf(dirname(path)), dirname(path)] : []);

/** What is at a path of the checkout. Below a link or a file there is nothing. */
function statOf(project: string, path: string): Stats | undefined {
  const stat = (one: string) => lstatSync(join(project, one), { throwIfNoEntry: false });
  return foldersOf(path).every((folder) => stat(folder)?.isDirectory()) ? stat(path) : undefined;
}

const stampAt = (project: string, path: string) => statOf(project, path) && stampOf(join(project, path));

/** Changes whenever one of the files that a patch touches does. */
export const stampOfAll = (project: string, { files }: Changes): string =>
  files.map(({ path }) => stampAt(project, path)).join();

/** Git's own check misses these, and would then fail half-way. */
function obstacleTo(project: string, { files }: Changes): string | undefined {
  const leaving = new Set(files.filter(({ kind }) => kind === "deleted").map(({ path }) => path));
  for (const { path } of files.filter(({ kind }) => kind === "added")) {
    const notFolder = foldersOf(path).find((one) => statOf(project, one)?.isDirectory() === false && !leaving.has(one));
    if (notFolder) return `${notFolder} is not a folder`;
    if (!statOf(project, path)?.isDirectory()) continue;
    const inside = readdirSync(join(project, path), { recursive: true, withFileTypes: true });
    if (inside.some((one) => !one.isDirectory() && !leaving.has(relative(project, join(one.parentPath, one.name)))))
      return `${path} is a folder with files in it`;
  }
  return undefined;
}

/** Throws if the patch does not fit the checkout as it is now. */
export async function checkFit(project: string, changes: Changes): Promise<void> {
  const conflict =
    obstacleTo(project, changes) ??
    (await runGit(project, [...APPLY, "--check"], { input: changes.patch }).then(() => undefined, messageOf));
  if (conflict === undefined) return;
  const cause = conflict
    .replace(/^Git failed: /, "")
    .replaceAll("error: ", "")
    .replaceAll("\n", "; ");
  throw new Error(`The changes conflict with your checkout, which was not touched: ${cause}`);
}

const COPIES = "before-apply-";

/** The copies of the user's files that a crash or a failed apply left in a task's folder. */
export const copiesIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) =>
    name.startsWith(COPIES) ? join(folder, name) : [],
  );

/** Changes the files, and not the index. Git removes files before it writes any, so copies are kept in `folder`. */
export async function applyPatch(project: string, changes: Changes, folder: string): Promise<void> {
  await checkFit(project, changes);
  const paths = changes.files.map(({ path }) => path);
  const isFile = (path: string) => statOf(project, path)?.isDirectory() === false;
  const existing = paths.filter(isFile);
  const stamps = new Map(paths.map((path) => [path, stampAt(project, path)]));
  const copies = await mkdtemp(join(folder, COPIES));
  const copy = (from: string, to: string, path: string) =>
    cp(join(from, path), join(to, path), { verbatimSymlinks: true, preserveTimestamps: true });
  for (const path of existing) await copy(project, copies, path);
  try {
    await runGit(project, APPLY, { input: changes.patch });
  } catch (cause) {
    const isTouched = (path: string) => stampAt(project, path) !== stamps.get(path);
    const [written, lost] = [paths.filter(isFile).filter(isTouched), existing.filter(isTouched)];
    const undone = [
      ...(await Promise.allSettled(written.map((path) => rm(join(project, path))))),
      ...(await Promise.allSettled(lost.map((path) => copy(copies, project, path)))),
    ];
    const isWhole = undone.every(({ status }) => status === "fulfilled");
    if (isWhole) await rm(copies, { recursive: true });
    const state = isWhole
      ? "Your files were put back as they were."
      : `Not all files could be put back. Their copies are in ${copies}`;
    throw new Error(`The changes could not be written: ${messageOf(cause)}. ${state}`, { cause });
  }
  await rm(copies, { recursive: true });
}
