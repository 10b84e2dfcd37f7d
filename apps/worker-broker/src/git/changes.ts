import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runGit } from "@piexis/path-policy";
import { messageOf } from "@piexis/shared";
import type { Task } from "../records.ts";
import { foldersOf } from "./folders.ts";
import { MAX_OUTPUT_BYTES, refuseExcess, refuseSpecialFiles, refuseSubmodules } from "./limits.ts";
import { firstIndexOf, PLAIN_INDEX, verifyOwnership, worktreeOf } from "./worktree.ts";

const KINDS: Readonly<Record<string, "added" | "deleted">> = { A: "added", D: "deleted" };

/** For each path, the reason to withhold its body, if there is one. */
export type Sensitivity = (paths: readonly string[]) => Promise<(string | undefined)[]>;

type Git = (args: readonly string[], input?: readonly string[]) => Promise<Buffer>;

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

const GLOBALS = [...PLAIN_INDEX, "-c", "core.safecrlf=false", "-c", "core.quotePath=false"];

function gitIn(worktree: string, env: Readonly<Record<string, string>>): Git {
  return (args, input = []) =>
    runGit(worktree, [...GLOBALS, "--work-tree", worktree, ...args], {
      env,
      maxBytes: MAX_OUTPUT_BYTES,
      input: input.map((line) => `${line}\0`).join(""),
    });
}

/** A Git with an empty index, whose new objects are in `temp`, so that the repository stays as it is. */
async function scratchGit(worktree: string, commonDir: string, temp: string): Promise<Git> {
  await mkdir(join(temp, "objects/info"), { recursive: true });
  await writeFile(join(temp, "objects/info/alternates"), `${join(commonDir, "objects")}\n`);
  return gitIn(worktree, { GIT_INDEX_FILE: join(temp, "index"), GIT_OBJECT_DIRECTORY: join(temp, "objects") });
}

/** A line of `status --porcelain=v2`. Its `HEAD` side is skipped, since the worker may have moved that. */
const STATUS = /^(?:1 .(?<letter>.) \S+ \d+ (?<mode>\d+) \d+ \w+ (?<object>\w+)|(?<other>[?!])) (?<path>.*)$/s;

/** Only so does Git look at a file that a sparse checkout left out, and that the worker has brought in since. */
const SEES_SKIPPED = ["-c", "core.sparseCheckout=true", "-c", "sparse.expectFilesOutsideOfPatterns=false"];

/** How the worktree differs from its first index, which is only read. */
async function statusOf(task: Task) {
  const git = gitIn(worktreeOf(task), { GIT_INDEX_FILE: firstIndexOf(task) });
  const lines = await git([
    ...SEES_SKIPPED,
    "status",
    "--porcelain=v2",
    "-z",
    "--no-renames",
    "-uall",
    "--ignored=matching",
  ]);
  const entries = splitAtNul(lines).map((line) => STATUS.exec(line)?.groups ?? {});
  const marked = (letters: string) => entries.filter(({ letter, other }) => letters.includes(letter ?? other ?? " "));
  const pathsOf = (letters: string) => marked(letters).map(({ path = "" }) => path);
  return {
    ignored: pathsOf("!"),
    deleted: pathsOf("D"),
    present: pathsOf("MT?"),
    /** What the changed files were, as `--index-info` takes it. */
    former: marked("DMT").map(({ mode, object, path }) => `${mode} ${object}\t${path}`),
  };
}

/**
 * Fills the scratch index with the changed files alone, so that its cost does not grow with the repository. Gives the
 * tree of what those files were, and what is ignored.
 */
async function stage(git: Git, task: Task) {
  const worktree = worktreeOf(task);
  const [{ ignored, deleted, present, former }, folders] = await Promise.all([statusOf(task), foldersOf(task)]);
  await refuseSpecialFiles(worktree, folders, new Set(ignored));
  await refuseSubmodules(worktree, folders.submodules, new Set([...deleted, ...present]));
  await refuseExcess(worktree, present, deleted.length);

  if (former.length > 0) await git(["update-index", "-z", "--index-info"], former);
  const tree = String(await git(["write-tree"])).trim();
  if (deleted.length > 0) await git(["update-index", "--force-remove", "-z", "--stdin"], deleted);
  if (present.length > 0) await git(["update-index", "--add", "--replace", "-z", "--stdin"], present);
  return { tree, ignored };
}

async function compare(git: Git, task: Task, sensitivity: Sensitivity) {
  const { tree, ignored } = await stage(git, task);
  const diff = (format: readonly string[], paths: readonly string[] = []) =>
    git(["diff-index", "--cached", "--no-renames", "--patch", ...format, tree, "--", ...paths]);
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
    return await compare(await scratchGit(worktree, commonDir, temp), task, sensitivity);
  } catch (cause) {
    const why = messageOf(cause).replace(/(?<=^Git printed more than the limit)$/, " of 8 MiB");
    throw new Error(`The changes of task ${task.id} cannot be taken: ${why}. They are in ${worktree}`, { cause });
  } finally {
    await rm(temp, { recursive: true, force: true });
  }
}
