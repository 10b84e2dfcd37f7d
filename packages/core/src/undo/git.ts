import { join } from "node:path";
import { runGit } from "@piexis/path-policy";
import { below, childOf } from "@piexis/shared";
import type { Site } from "./checkpoint.ts";
import { makeFolder, MEGABYTE } from "./contents.ts";
import type { Committed } from "./entries.ts";

const MAX_TEXTS_BYTES = 64 * MEGABYTE;
const TIMEOUT_MS = 10_000;

const fieldsIn = (output: Buffer) => output.toString().split("\0").slice(0, -1);

/** The bytes that a commit has for these files. Those that it lacks are left out, and all are if Git fails. */
export async function committedBytes(env: Site["env"], { repository, commit }: Committed, files: readonly string[]) {
  const paths = files.filter((path) => !path.includes("\n"));
  const input = paths.map((path) => `${commit}:${below(repository, path)}\n`).join("");
  const limits = { maxBytes: MAX_TEXTS_BYTES, timeoutMs: TIMEOUT_MS };
  let rest = await runGit(repository, ["cat-file", "--batch"], { env, input, ...limits }).catch(() => Buffer.alloc(0));
  const found = new Map<string, Buffer>();
  for (const path of paths) {
    const start = rest.indexOf("\n") + 1;
    const [, size] = /^\w+ \w+ (\d+)\n$/.exec(rest.toString("utf8", 0, start)) ?? [];
    if (size !== undefined) found.set(path, rest.subarray(start, start + Number(size)));
    rest = rest.subarray(size === undefined ? start : start + Number(size) + 1);
  }
  return found;
}

/** Those of these files that Git ignores. None if it fails. */
export async function ignoredAmong(env: Site["env"], repository: string, files: readonly string[]) {
  const options = { env, input: files.map((path) => `${path}\0`).join(""), timeoutMs: TIMEOUT_MS };
  return new Set(await runGit(repository, ["check-ignore", "-z", "--stdin"], options).then(fieldsIn, () => []));
}

/** Gives the test for whether a commit or a stash entry that was made since `time` holds these bytes. */
export async function savedSince({ env, paths }: Site, { repository, commit }: Committed, time: number) {
  // Only the newest entry has a ref.
  const stashes = await paths
    .snapshot()
    .stashEntries(repository)
    .catch(() => []);
  const since = `--max-age=${Math.floor(time / 1000) - 1}`;
  const args = ["rev-list", "--objects", "--no-object-names", "--all", since, "--stdin"];
  const input = [...stashes, ...(commit ? [`^${commit}`] : [])].map((revision) => `${revision}\n`).join("");
  const output = await runGit(repository, args, { env, input, timeoutMs: TIMEOUT_MS }).catch(() => "");
  const ids = new Set(output.toString().split("\n"));
  const { hash } = process.getBuiltinModule("node:crypto");
  const isAmong = (bytes: Buffer) =>
    ["sha1", "sha256"].some((kind) =>
      ids.has(hash(kind, Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]))),
    );
  const withPlainLines = (bytes: Buffer) => Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return (bytes: Buffer): boolean => ids.size > 1 && (isAmong(bytes) || isAmong(withPlainLines(bytes)));
}

/** The files that differ between two commits, and whether the first has each. None if Git fails. */
export async function filesBetween(env: Site["env"], { repository, commit }: Committed, next: string) {
  const args = ["diff", "--raw", "-z", "--no-renames", "--no-relative", `${commit}..${next}`];
  const output = await runGit(repository, args, { env, timeoutMs: TIMEOUT_MS }).catch(() => "");
  return Array.from(output.toString().matchAll(/:(\d+) (\d+)[^\0]+\0([^\0]+)\0/g))
    .filter(([, ...modes]) => !modes.includes("160000"))
    .map(([, mode, , path = ""]) => ({ path: childOf(repository, path), existed: mode !== "000000" }));
}

/**
 * Writes files of a commit below `folder`, by their paths in the repository. It leaves the repository's index alone,
 * and gives the files that it left out: those behind a filter such as LFS, since we run none, and those that it lacks.
 */
export async function checkOut(env: Site["env"], from: Committed, files: readonly string[], folder: string) {
  const { repository, commit } = from;
  makeFolder(folder);
  const git = (args: string[], input?: string) =>
    runGit(repository, args, { env: { ...env, GIT_INDEX_FILE: `${folder}.index` }, input });
  // Or a split index would leave its shared part in the repository.
  await git(["-c", "core.splitIndex=false", "read-tree", commit]);
  const [all, plain] = await Promise.all(
    [[], ["--", ":(attr:!filter)."]].map(async (only) => new Set(fieldsIn(await git(["ls-files", "-z", ...only])))),
  );
  const wanted = files.map((path) => below(repository, path));
  const input = wanted.flatMap((path) => (plain?.has(path) ? `${path}\0` : [])).join("");
  await git(["checkout-index", `--prefix=${folder}/`, "-z", "--stdin"], input);
  const those = (isMeant: (path: string) => unknown) =>
    new Set(wanted.filter(isMeant).map((path) => join(repository, path)));
  return { filtered: those((path) => all?.has(path) && !plain?.has(path)), lacking: those((path) => !all?.has(path)) };
}
