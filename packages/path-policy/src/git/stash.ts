import { childOf } from "@piexis/shared";
import { hasEntry, realPath } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { incomingFrom } from "./incoming.ts";
import { findRepository, type Repository } from "./repository.ts";

/** The entries are the lines of a log, which is a file unless the refs are stored in another way. */
const mayHaveStash = ({ commonDir }: Repository) =>
  hasEntry(`${commonDir}/logs/refs/stash`) || hasEntry(`${commonDir}/reftable`) || !hasEntry(`${commonDir}/logs`);

/** The commits of a repository's stash entries, the newest first. */
export async function stashEntries({ git }: Context, folder: string): Promise<string[]> {
  const repository = findRepository(realPath(folder));
  return repository && mayHaveStash(repository)
    ? git.lines(repository, ["rev-list", "--walk-reflogs", "--ignore-missing", "refs/stash", "--"])
    : [];
}

/** The files that an entry holds, untracked ones included. */
export async function stashedFiles({ git }: Context, folder: string, entry: string): Promise<string[]> {
  const repository = findRepository(realPath(folder));
  if (!repository) return [];
  const lists = await Promise.all(
    [entry, `${entry}^3`].map((name) => incomingFrom(git, repository, repository.root, { name, part: "commits" })),
  );
  return lists
    .flatMap((list) => list ?? [])
    .flatMap(({ path, entry }) => (entry ? childOf(repository.root, path) : []));
}
