import { lstatSync, statSync } from "node:fs";
import { runGit } from "@piexis/path-policy";
import type { Task } from "../records.ts";
import { firstIndexOf, worktreeOf } from "./worktree.ts";

const ENTRY = /(?<mode>\d+) \w+ \w+\t(?<path>[^\0]+)\0/gy;

/** The folders of a task's commit, as its worktree has them now. They end in a slash, and the top is empty. */
export async function foldersOf(task: Task) {
  const worktree = worktreeOf(task);
  const listing = String(await runGit(worktree, ["ls-tree", "-r", "-d", "-z", task.base]));
  const checkedOut = statSync(firstIndexOf(task)).mtimeMs;
  const [known, changed, submodules] = [new Set([""]), [""], [] as string[]];
  // A folder is listed before those in it, so no link is followed.
  for (const { groups: { mode, path = "" } = {} } of listing.matchAll(ENTRY)) {
    if (mode === "160000") submodules.push(path);
    if (!known.has(path.slice(0, path.lastIndexOf("/") + 1))) continue;
    const stats = lstatSync(`${worktree}/${path}`, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) continue;
    known.add(`${path}/`);
    if (stats.ctimeMs >= checkedOut) changed.push(`${path}/`);
  }
  return { known, changed, submodules };
}

/** Only the `changed` ones, among those that are `known`, can have gained an entry since the checkout. */
export type Folders = Awaited<ReturnType<typeof foldersOf>>;
