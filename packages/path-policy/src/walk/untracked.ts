import { below, nameOf, parentOf } from "@piexis/shared";
import type { GitIndex } from "../git/index-file.ts";
import { findRepository, repositoryAt } from "../git/repository.ts";
import { isOutputName } from "../places/output-folders.ts";
import type { Context } from "../context.ts";

/** Where a folder lies, if untracked files in it are worth a look. */
type Standing = { readonly root: string; readonly index: GitIndex } | undefined;

/**
 * Gives a function that tells, for each folder of a walk, which of its files Git does not track. It gives nothing
 * outside a checkout, in Git's own folder, and in build output that the walk only passes through.
 */
export function untrackedFinder({ git }: Context) {
  const standings = new Map<string, Standing>();

  async function standingOf(folder: string, has: (name: string) => boolean): Promise<Standing> {
    const isFirst = !standings.has(parentOf(folder));
    const repository = isFirst ? findRepository(folder) : has(".git") ? repositoryAt(folder) : undefined;
    if (repository) return { root: repository.root, index: await git.index(repository) };
    const outer = standings.get(parentOf(folder));
    const name = nameOf(folder);
    const isPassedOver = name === ".git" || (isOutputName(name) && !outer?.index.filesIn(below(outer.root, folder)));
    return isPassedOver ? undefined : outer;
  }

  return async (folder: string, has: (name: string) => boolean) => {
    const standing = await standingOf(folder, has);
    standings.set(folder, standing);
    const tracked = standing?.index.filesIn(below(standing.root, folder));
    return (name: string) => standing !== undefined && !tracked?.has(name);
  };
}
