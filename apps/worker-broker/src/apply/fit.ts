import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { runGit } from "@piexis/path-policy";
import { messageOf } from "@piexis/shared";
import type { Changes } from "../git/changes.ts";
import { gitPath } from "../git/worktree.ts";
import { copy, foldersTo, keepMode, obstacleAt, stampAt } from "./files.ts";

const APPLY = ["-c", "apply.ignoreWhitespace=no", "apply", "--whitespace=nowarn"];

/** Changes whenever one of the files that a patch touches does. */
export const stampOfAll = (project: string, { files }: Changes): string =>
  files.map(({ path }) => stampAt(project, path)).join();

/** Git's own check misses these. */
function obstacleTo(project: string, { files }: Changes): string | undefined {
  const leaving = new Set(files.filter(({ kind }) => kind === "deleted").map(({ path }) => path));
  const added = files.filter(({ kind }) => kind === "added");
  return added.map(({ path }) => obstacleAt(project, path, leaving)).find(Boolean);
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

/** Copies the files that a patch touches to `before`, and makes what they will be in `after`. */
export async function rehearse(project: string, { files, patch }: Changes, before: string, after: string) {
  await mkdir(after);
  // Attributes decide how Git reads and writes a file, such as its line ends.
  const folders = [".", ...files.flatMap(({ path }) => foldersTo(path))];
  const attributes = new Set(folders.map((folder) => join(folder, ".gitattributes")));
  for (const { path } of files.filter(({ kind }) => kind !== "added")) {
    await copy(project, before, path);
    await copy(before, after, path);
    attributes.delete(path);
  }
  for (const path of attributes) await copy(project, after, path);
  const place = ["--git-dir", await gitPath(project, "--git-dir"), "--work-tree", after];
  await runGit(after, [...place, ...APPLY], { input: patch });
  for (const { path } of files.filter(({ kind }) => kind === "modified")) keepMode(before, after, path);
}
