import { below, nameOf, parentOf } from "@piexis/shared";
import type { Context } from "../context.ts";
import type { GitIndex } from "../git/tracked.ts";
import { findRepository, repositoryAt } from "../git/repository.ts";
import { isOutputName } from "../places/output-folders.ts";

/** Where a folder lies, if untracked files in it are worth a look. */
type Checkout = { readonly root: string; readonly index: GitIndex } | undefined;

/**
 * Gives a function that tells, for each folder of a walk, which of its files Git does not track. It gives nothing
 * outside a checkout, in Git's own folder, and in build output that the walk only passes through.
 */
export function untrackedFinder({ git }: Context) {
  const checkouts = new Map<string, Checkout>();

  async function checkoutOf(folder: string, has: (name: string) => boolean): Promise<Checkout> {
    const isFirst = !checkouts.has(parentOf(folder));
    const repository = isFirst ? findRepository(folder) : has(".git") ? repositoryAt(folder) : undefined;
    if (repository) return { root: repository.root, index: await git.index(repository) };
    const outer = checkouts.get(parentOf(folder));
    const name = nameOf(folder);
    const isPassedOver = name === ".git" || (isOutputName(name) && !outer?.index.filesIn(below(outer.root, folder)));
    return isPassedOver ? undefined : outer;
  }

  return async (folder: string, has: (name: string) => boolean) => {
    const checkout = await checkoutOf(folder, has);
    checkouts.set(folder, checkout);
    const tracked = checkout?.index.filesIn(below(checkout.root, folder));
    return (name: string) => checkout !== undefined && !tracked?.has(name);
  };
}
