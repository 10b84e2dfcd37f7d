import { realPath } from "@piexis/shared/disk";
import type { GitQueries } from "./queries.ts";
import { findRepository, type Repository } from "./repository.ts";
import type { Branches } from "../types.ts";

/** These count as default branches in every repository, beside those that a remote names. */
const USUAL_DEFAULTS = ["main", "master", "trunk"];

async function linesOf(git: GitQueries, repository: Repository, args: readonly string[]): Promise<string[]> {
  return (await git.run(repository, args)).toString().split("\n").filter(Boolean);
}

export async function branches(git: GitQueries, folder: string): Promise<Branches | undefined> {
  const repository = findRepository(realPath(folder));
  if (!repository) return undefined;
  try {
    const [[current], heads] = await Promise.all([
      linesOf(git, repository, ["branch", "--show-current"]),
      linesOf(git, repository, ["for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD"]),
    ]);
    return { current, defaults: [...new Set([...heads, ...USUAL_DEFAULTS])] };
  } catch {
    return undefined;
  }
}

export async function isOnlyRef(
  git: GitQueries,
  folder: string,
  ref: string,
  alsoGoing: readonly string[] = [],
): Promise<boolean> {
  const repository = findRepository(realPath(folder));
  if (!repository) return true;
  // A short name may be a branch's, a tag's or a remote branch's, and each is taken to go.
  const names = ref.startsWith("refs/") ? [ref] : ["heads", "tags", "remotes"].map((kind) => `refs/${kind}/${ref}`);
  try {
    const listed = await linesOf(git, repository, ["for-each-ref", "--format=%(refname) %(symref)"]);
    const refs = listed.map((line) => line.split(" "));
    const going = names.filter((name) => refs.some(([other]) => other === name));
    if (going.length === 0) return ref === "HEAD" || ref === "@";
    // A symbolic ref goes with its target, and a stash is soon dropped.
    const fleeting = refs.flatMap(([name = "", target]) => (target || name === "refs/stash" ? [name] : []));
    const others = [...[...going, ...alsoGoing, ...fleeting].map((name) => `--exclude=${name}`), "--glob=refs/*"];
    return (
      (await linesOf(git, repository, ["rev-list", "--max-count=1", ...going, "--not", ...others, "--"])).length > 0
    );
  } catch {
    return true;
  }
}

/** Whether a branch, tag, stash or worktree holds a commit that no remote is known to have. */
export async function hasLocalHistory(git: GitQueries, repository: Repository): Promise<boolean> {
  return (
    (await linesOf(git, repository, ["rev-list", "--max-count=1", "--all", "--not", "--remotes", "--"])).length > 0
  );
}
