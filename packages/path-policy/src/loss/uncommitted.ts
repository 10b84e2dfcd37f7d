import { statSync } from "node:fs";
import { below, childOf, isWithin } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { gitConfigOf } from "../git/config.ts";
import { hasContents, hasLfsPointer } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";

/** Filters that store a file elsewhere or encrypt it. Any other may drop a part, as those for notebooks do. */
const LOSSLESS_FILTER = /^(?:lfs|annex|(?:git-|git-age|trans)?crypt(?:-[\w-]+)?)$/;

/** The ids of the files that go through a filter which may drop a part of them. */
export async function behindLossyFilters(context: Context, repository: Repository, untracked = false) {
  const filters = gitConfigOf(context.layout, repository).flatMap(
    ({ key }) => /^filter\.(.+)\.(?:clean|process)$/.exec(key)?.[1] ?? [],
  );
  const lossless = filters.filter((name) => LOSSLESS_FILTER.test(name));
  return lossless.length === filters.length
    ? new Map<string, string>()
    : context.git.filtered(repository, lossless, untracked);
}

/**
 * The tracked files at or below `top` of which a clean filter keeps a part from Git, whatever Git's status says. Or
 * else the untracked ones, of which it may.
 */
export async function strippedFiles(
  context: Context,
  repository: Repository,
  top: string,
  untracked = false,
): Promise<string[]> {
  return [...(await behindLossyFilters(context, repository, untracked))].flatMap(([relative, id]) => {
    const path = childOf(repository.root, relative);
    return isWithin(path, top) && hasEntry(path) && !hasContents(path, id) ? path : [];
  });
}

/** The revisions whose versions Git itself has put into the work tree, while a merge, pick or rebase is under way. */
function mergedVersions({ gitDir }: Repository): string[] {
  const timeOf = (name: string) => statSync(`${gitDir}/${name}`, { throwIfNoEntry: false })?.mtimeMs;
  const began = timeOf("MERGE_MSG");
  if (began === undefined) return [];
  const sides = ["HEAD", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"].filter((name) => timeOf(name));
  // A later one is the result of popping a stash, which no commit holds.
  return (timeOf("AUTO_MERGE") ?? Infinity) <= began ? ["AUTO_MERGE", ...sides] : sides;
}

/** Whether a changed file is as a merge left it, conflict markers and all, or as one of its sides has it. */
async function isAsMerged({ git }: Context, repository: Repository, file: string): Promise<boolean> {
  for (const revision of mergedVersions(repository)) {
    const id = (await git.tree(repository, revision, file)).get(below(repository.root, file));
    if (id === undefined ? !hasEntry(file) : hasContents(file, id)) return true;
  }
  return false;
}

/** We run no filter, so Git takes a file in LFS for changed as soon as its time has. */
async function isAsInLfs({ git }: Context, repository: Repository, file: string): Promise<boolean> {
  if (!hasEntry(`${repository.commonDir}/lfs/objects`)) return false;
  const relative = below(repository.root, file);
  if ((await git.changes(repository, file)).get(relative) !== " M") return false;
  return hasLfsPointer(file, (await git.staged(repository, file)).get(relative) ?? "");
}

/** Whether a file that Git's status lists holds nothing of its own. */
export const onlySeemsChanged = async (context: Context, repository: Repository, file: string): Promise<boolean> =>
  (await isAsMerged(context, repository, file)) || isAsInLfs(context, repository, file);

/** Those of the tracked files at or below `top` that `isTaken` picks, and that hold what no commit does. */
export async function uncommitted(
  context: Context,
  repository: Repository,
  top: string,
  isTaken: (relative: string) => boolean,
): Promise<string[]> {
  const found = new Set<string>();
  for (const [relative, status] of await context.git.changes(repository, top)) {
    const path = childOf(repository.root, relative);
    // A deletion is no work to lose, unless other contents were staged first.
    if (!isTaken(relative) || (/^(?: D|D )$/.test(status) && !hasEntry(path))) continue;
    if (!(await onlySeemsChanged(context, repository, path))) found.add(path);
  }
  for (const path of await strippedFiles(context, repository, top))
    if (isTaken(below(repository.root, path))) found.add(path);
  return [...found];
}
