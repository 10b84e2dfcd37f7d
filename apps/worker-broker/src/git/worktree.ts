import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, realpath, rename, stat, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runGit } from "@piexis/path-policy";
import { readIfThere, type Task } from "../records.ts";

type Place = Pick<Task, "id" | "folder">;

/** An index that stands alone, and by which Git notices every change. */
export const PLAIN_INDEX = [
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.untrackedCache=false",
  "core.trustctime=true",
  "core.checkStat=default",
].flatMap((setting) => ["-c", setting]);

export const worktreeOf = ({ id, folder }: Place): string => join(folder, `task-${id}`);
/** The index as it was checked out, out of the worker's reach. It spares Git from reading unchanged files. */
export const firstIndexOf = ({ folder }: Place): string => join(folder, "index");
const markerOf = ({ folder }: Place) => join(folder, "owner.json");
const markFor = ({ id }: Place, project: string) => JSON.stringify({ owner: "piexis", id, project });

const lineOf = async (cwd: string, args: readonly string[]) => (await runGit(cwd, args)).toString().replace(/\n$/, "");
export const gitPath = async (cwd: string, option: string) =>
  realpath(resolve(cwd, await lineOf(cwd, ["rev-parse", option])));

/** The commit that a task would start from, and whether the checkout holds work that is not in it. */
export async function startingPoint(project: string): Promise<{ base: string; isDirty: boolean }> {
  if (!existsSync(join(project, ".git")))
    throw new Error(`A background task needs a Git repository, and ${project} is not in one.`);
  // First, so that a fault of Git's own is reported as that.
  const isDirty = (await lineOf(project, ["status", "--porcelain", "--untracked-files=normal"])) !== "";
  const base = await lineOf(project, ["rev-parse", "--verify", "HEAD^{commit}"]).catch((cause: unknown) => {
    throw new Error("A background task starts from HEAD, and this repository has no commit yet.", { cause });
  });
  return { base, isDirty };
}

/** About 10,000 files. */
const LARGE_INDEX_BYTES = 1024 * 1024;
/** The clock that dates files can lag this far behind the real one. */
const LAG_MS = 50;

/**
 * What is not older than the index, in whole seconds, may have changed unnoticed, and is read at every look. So the
 * copy is dated no later than work can begin, and in a large checkout, work waits for a new second.
 */
async function keepIndex(from: string, to: string): Promise<void> {
  const { size, mtimeMs } = await stat(from);
  const isLarge = size > LARGE_INDEX_BYTES;
  const second = Math.floor(mtimeMs / 1000) + (isLarge ? 1 : 0);
  await copyFile(from, to);
  await utimes(to, second, second);
  if (isLarge) await sleep(1000 - (mtimeMs % 1000) + LAG_MS);
}

const CHECKOUT_MS = 10 * 60_000;

export async function createWorktree(task: Task, project: string): Promise<void> {
  const worktree = worktreeOf(task);
  await mkdir(task.folder, { mode: 0o700 });
  await writeFile(markerOf(task), markFor(task, project));
  await runGit(project, ["worktree", "add", "--quiet", "--detach", "--no-checkout", worktree, task.base]);
  // From inside, where Git names the filters that apply to the worktree, and so has them turned off.
  await runGit(worktree, [...PLAIN_INDEX, "reset", "--quiet", "--hard"], { timeoutMs: CHECKOUT_MS });
  await keepIndex(join(await gitPath(worktree, "--git-dir"), "index"), firstIndexOf(task));
}

async function faultOf(task: Task, project: string, commonDir: string): Promise<string | undefined> {
  const worktree = worktreeOf(task);
  if (basename(task.folder) !== task.id || (await realpath(task.folder)) !== task.folder) return "it is another folder";
  if ((await readIfThere(markerOf(task))) !== markFor(task, project)) return "its ownership marker is missing or wrong";
  if (!existsSync(worktree)) return undefined;
  if ((await realpath(worktree)) !== worktree) return "its worktree has been replaced by a link";
  const gitDir = await gitPath(worktree, "--git-dir").catch(() => undefined);
  if (gitDir === undefined || dirname(gitDir) !== join(commonDir, "worktrees"))
    return "its worktree does not belong to this repository";
  const back = (await readIfThere(join(gitDir, "gitdir")))?.trim() ?? "";
  return resolve(gitDir, back) === join(worktree, ".git") ? undefined : "Git has its worktree in another place";
}

/** Throws unless whatever lies in the task's folder is what was made for it. Gives the repository's Git folder. */
export async function verifyOwnership(task: Task, project: string): Promise<string> {
  const commonDir = await gitPath(project, "--git-common-dir");
  const fault = existsSync(task.folder) ? await faultOf(task, project, commonDir) : undefined;
  if (fault === undefined) return commonDir;
  throw new Error(`${task.folder} was left alone: ${fault}. Once the user has moved it away, the task can be cleaned.`);
}

/** How long a removal is waited for. Some disks take a minute to free 100,000 files. */
const PATIENCE_MS = 2000;
const REMOVED = /^[\da-f]{6}\.removed$/;

/** Deletes a task's folder, and what earlier removals left. It goes on without us. Gives what there is to say of it. */
async function discard(folder: string): Promise<string | undefined> {
  await rename(folder, `${folder}.removed`);
  const cwd = dirname(folder);
  const names = (await readdir(cwd)).filter((name) => REMOVED.test(name));
  const child = spawn("/bin/sh", ["-c", 'command -p rm -rf -- "$@"', "sh", ...names], {
    cwd,
    detached: true,
    stdio: "ignore",
  });
  child.unref();
  const failure = `Not all of its files could be deleted. The rest is in ${folder}.removed`;
  const { promise, resolve: say } = Promise.withResolvers<string | undefined>();
  const timer = setTimeout(say, PATIENCE_MS, "Its disk space is being freed in the background.");
  child.on("error", () => say(failure)).on("exit", () => say(existsSync(`${folder}.removed`) ? failure : undefined));
  return promise.finally(() => clearTimeout(timer));
}

/** Gives a remark, if not all of its files have gone yet. */
export async function removeWorktree(task: Task, project: string): Promise<string | undefined> {
  await verifyOwnership(task, project);
  const worktree = worktreeOf(task);
  // Moved first, so that a removal which is cut short leaves nothing that looks like changed work.
  const bin = join(task.folder, "removing");
  const wasThere = existsSync(worktree);
  if (wasThere) await rename(worktree, bin);
  // By name. Pruning would also drop the user's own worktrees that are on a disk which is not mounted.
  await runGit(project, ["worktree", "remove", "--force", worktree]).catch(async (error: unknown) => {
    if (!wasThere) return;
    await rename(bin, worktree);
    throw error;
  });
  return existsSync(task.folder) ? discard(task.folder) : undefined;
}
