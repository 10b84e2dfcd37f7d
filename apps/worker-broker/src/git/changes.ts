import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runGit } from "@piexis/path-policy";
import { messageOf } from "@piexis/shared";
import type { Task } from "../records.ts";
import { MAX_OUTPUT_BYTES, refuseExcess, refuseSpecialFiles, refuseSubmodules } from "./limits.ts";
import { copyIndex, firstIndexOf, PLAIN_INDEX, verifyOwnership, worktreeOf } from "./worktree.ts";

const KINDS: Readonly<Record<string, "added" | "deleted">> = { A: "added", D: "deleted" };

/** For each path, the reason to withhold its body, if there is one. */
export type Sensitivity = (paths: readonly string[]) => Promise<(string | undefined)[]>;

type Git = (args: readonly string[], input?: readonly string[], maxBytes?: number) => Promise<Buffer>;

const splitAtNul = (output: Buffer) => output.toString().split("\0").filter(Boolean);
const RAW = /:(?<mode>\d+) (?<newMode>\d+) \w+ \w+ (?<status>\w)\0(?<path>[^\0]+)\0/gy;

/** The three parts of a diff that was asked for with `--raw --numstat --patch -z`. */
function partsOf(output: Buffer) {
  const end = output.indexOf("\0\0") + 1;
  const head = output.subarray(0, end).toString();
  const counts = new Set(head.replace(RAW, "").split("\0"));
  const entries = [...head.matchAll(RAW)].map(({ groups }) => {
    const { mode = "", newMode = "", status = "", path = "" } = groups ?? {};
    return { path, status, isLink: [mode, newMode].includes("120000"), isBinary: counts.has(`-\t-\t${path}`) };
  });
  return { entries, patch: output.subarray(end + 1) };
}

/** A Git whose index and new objects are in `temp`, so that the repository stays as it is. */
async function scratchGit(task: Task, commonDir: string, temp: string): Promise<Git> {
  const worktree = worktreeOf(task);
  const env = { GIT_INDEX_FILE: join(temp, "index"), GIT_OBJECT_DIRECTORY: join(temp, "objects") };
  await mkdir(join(temp, "objects/info"), { recursive: true });
  await writeFile(join(temp, "objects/info/alternates"), `${join(commonDir, "objects")}\n`);
  await copyIndex(firstIndexOf(task), env.GIT_INDEX_FILE);
  const globals = [...PLAIN_INDEX, "-c", "core.safecrlf=false", "-c", "core.quotePath=false", "--work-tree", worktree];
  return (args, input = [], maxBytes = MAX_OUTPUT_BYTES) =>
    runGit(worktree, [...globals, ...args], { env, maxBytes, input: input.map((line) => `${line}\0`).join("") });
}

/** Brings the temporary index up to the worktree, and gives what is ignored. */
async function stage(git: Git, worktree: string): Promise<string[]> {
  const [status, tracked] = await Promise.all([
    git(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching"]).then(
      splitAtNul,
    ),
    // This list is as long as the repository, so the limit on output is not for it.
    git(["ls-files", "-z", "--stage"], [], Infinity).then(String),
  ]);
  // The first letter of a status compares with the worktree's HEAD, which the worker may have moved.
  const marked = (letters: string) => status.flatMap((line) => (letters.includes(line.charAt(1)) ? line.slice(3) : []));
  const [ignored, deleted, present] = [marked("!"), marked("D"), marked("MT?")];
  const submodules = [...tracked.matchAll(/(?:^|\0)160000 [^\t]+\t([^\0]+)/g)].map(([, path = ""]) => path);
  await refuseSpecialFiles(worktree, new Set(ignored));
  await refuseSubmodules(worktree, submodules, new Set([...deleted, ...present]));
  await refuseExcess(worktree, present, deleted.length);

  if (deleted.length > 0) await git(["update-index", "--force-remove", "-z", "--stdin"], deleted);
  if (present.length > 0) await git(["update-index", "--add", "--replace", "-z", "--stdin"], present);
  return ignored;
}

async function compare(git: Git, task: Task, sensitivity: Sensitivity) {
  const ignored = await stage(git, worktreeOf(task));
  const diff = (format: readonly string[], paths: readonly string[] = []) =>
    git(["diff-index", "--cached", "--no-renames", "--patch", ...format, task.base, "--", ...paths]);
  const { entries, patch } = partsOf(await diff(["--raw", "--numstat", "-z", "--binary", "--full-index"]));
  const reasons = await sensitivity(entries.map(({ path }) => path));
  const files = entries.map(({ path, status, isLink, isBinary }, index) => ({
    path,
    kind: KINDS[status] ?? ("modified" as const),
    /** What it is, in words, if its body is not shown. */
    withheld: reasons[index] ?? (isLink ? "a symbolic link" : undefined),
    isBinary,
  }));

  const hidden = files.filter(({ withheld }) => withheld).map(({ path }) => `:(exclude,literal)${path}`);
  const shown = hidden.length > 0 || files.some(({ isBinary }) => isBinary) ? await diff([], hidden) : patch;
  return { files, ignored, patch, digest: hash("sha256", patch), shown: shown.toString().replace(/\nindex .*/g, "") };
}

/** How a worktree differs from its commit. `ignored` files are in no patch, and `shown` has no withheld or binary body. */
export type Changes = Awaited<ReturnType<typeof compare>>;

/** Reads a task's changes from the disk. It runs no hook or filter, and writes nothing to the repository. */
export async function inspect(task: Task, project: string, sensitivity: Sensitivity): Promise<Changes> {
  const commonDir = await verifyOwnership(task, project);
  const worktree = worktreeOf(task);
  if (!existsSync(worktree) || !existsSync(firstIndexOf(task))) throw new Error(`Task ${task.id} has no worktree.`);
  const temp = await mkdtemp(join(task.folder, "inspect-"));
  try {
    return await compare(await scratchGit(task, commonDir, temp), task, sensitivity);
  } catch (cause) {
    const why = messageOf(cause).replace(/(?<=^Git printed more than the limit)$/, " of 8 MiB");
    throw new Error(`The changes of task ${task.id} cannot be taken: ${why}. They are in ${worktree}`, { cause });
  } finally {
    await rm(temp, { recursive: true, force: true });
  }
}
