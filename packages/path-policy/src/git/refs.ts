import { hasEntry, readSettings, realPath } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import type { GitQueries } from "./queries.ts";
import { findRepository, type Repository } from "./repository.ts";
import { fieldsOf } from "./run.ts";

/** These count as default branches in every repository, beside those that a remote names. */
const USUAL_DEFAULTS = ["main", "master", "trunk"];

/** `current` is `undefined` if `HEAD` is detached. */
export async function branches(git: GitQueries, repository: Repository) {
  const [[current], heads] = await Promise.all([
    git.lines(repository, ["branch", "--show-current"]),
    git.lines(repository, ["for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD"]),
  ]);
  return { current, defaults: [...new Set([...heads, ...USUAL_DEFAULTS])] };
}

const MAX_UNPUSHED = 100;

export async function upstream(git: GitQueries, repository: Repository) {
  // Git fails where there is nothing to name, as with no upstream or no commit.
  const lines = (...args: string[]) => git.lines(repository, args).catch((): string[] => []);
  const [remotes, [tracks], [email], commits] = await Promise.all([
    lines("config", "--get-regexp", String.raw`^remote\..*\.(push)?url$`),
    lines("rev-parse", "--abbrev-ref", "@{upstream}"),
    lines("config", "user.email"),
    git.lines(repository, [
      "log",
      `--max-count=${MAX_UNPUSHED}`,
      "--format=%H %ae",
      "HEAD",
      "--not",
      "--remotes",
      "--",
    ]),
  ]);
  return {
    /** Each remote's name and address. */
    remotes: remotes.map((line) => line.replace(/^remote\.(.*?)\.(?:push)?url /, "$1 ")),
    /** The remote branch that the current one follows. */
    tracks,
    /** The latest commits of `HEAD` that no remote is known to have. `isUsers` goes by the author's address. */
    unpushed: commits.map((line) => line.split(" ")).map(([id = "", author]) => ({ id, isUsers: author === email })),
  };
}

export async function commits(
  { git }: Context,
  folder: string,
  revisions: readonly string[],
  { most, unpushed }: { most: number; unpushed?: boolean },
) {
  const repository = findRepository(realPath(folder));
  if (!repository) throw new Error(`${folder} is in no repository`);
  const options = ["-z", `--max-count=${most}`, "--format=%H %B", ...(unpushed ? ["--not", "--remotes", "--not"] : [])];
  const output = await git.run(repository, ["log", ...options, "--end-of-options", ...revisions, "--"]);
  return fieldsOf(output).map((entry) => {
    const [, id = "", subject = ""] = /^(\w+) (.*)/.exec(entry) ?? [];
    return { id, subject };
  });
}

export async function isOnlyRef(
  git: GitQueries,
  repository: Repository,
  ref: string,
  alsoGoing: readonly string[] = [],
) {
  // A short name may be a branch's, a tag's or a remote branch's, and each is taken to go.
  const names = ref.startsWith("refs/") ? [ref] : ["heads", "tags", "remotes"].map((kind) => `refs/${kind}/${ref}`);
  const listed = await git.lines(repository, ["for-each-ref", "--format=%(refname) %(symref)"]);
  const refs = listed.map((line) => line.split(" "));
  const isCommit = /^[\da-f]{40,}$/.test(ref);
  const going = isCommit ? [ref] : names.filter((name) => refs.some(([other]) => other === name));
  if (going.length === 0) return ref === "HEAD" || ref === "@";
  // A symbolic ref goes with its target, and a stash is soon dropped.
  const fleeting = refs.flatMap(([name = "", target]) => (target || name === "refs/stash" ? [name] : []));
  const others = [...[...going, ...alsoGoing, ...fleeting].map((name) => `--exclude=${name}`), "--glob=refs/*"];
  return (await git.lines(repository, ["rev-list", "--max-count=1", ...going, "--not", ...others, "--"])).length > 0;
}

/** Whether a branch, tag, stash or worktree holds a commit that no remote is known to have. */
export async function hasLocalHistory(git: GitQueries, repository: Repository): Promise<boolean> {
  // A clone of one tag or commit has no remote branch. If `HEAD` has only been moved about, its tags are the remote's.
  const moves = readSettings(`${repository.gitDir}/logs/HEAD`).match(/\t.*/g) ?? [];
  const isFetched = moves.length > 0 && moves.every((move) => /^\t(?:clone|checkout|reset): /.test(move));
  const isCloned = moves[0]?.startsWith("\tclone") || hasEntry(`${repository.gitDir}/FETCH_HEAD`);
  const fetched = isFetched && isCloned ? ["--tags", "--ignore-missing", "FETCH_HEAD"] : [];
  const args = ["rev-list", "--max-count=1", "--all", "--not", "--remotes", ...fetched, "--"];
  return (await git.lines(repository, args)).length > 0;
}

export const storedText = async (git: GitQueries, repository: Repository, id: string) =>
  /^[\da-f]+$/.test(id) ? String(await git.run(repository, ["cat-file", "blob", id])) : undefined;
