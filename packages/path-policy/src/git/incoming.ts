import type { Revision } from "@piexis/shared";
import type { GitQueries } from "./queries.ts";
import type { Repository } from "./repository.ts";
import { lacksRevision } from "./revisions.ts";
import { isGitsRefusal } from "./run.ts";

/** A path that Git would change. */
export interface Incoming {
  /** From the top level. */
  readonly path: string;
  /** What Git would put there, if anything. */
  readonly entry?: { readonly id: string; readonly isSubmodule: boolean };
}

const RAW = ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative"];
const LOG = ["log", "--no-walk", "--root", "--format=", "--diff-merges=first-parent"];
const QUERIES = { tree: ["diff", "--cached", "-R"], diff: ["diff"], commits: LOG, reverted: [...LOG, "-R"] };

async function ask(git: GitQueries, repository: Repository, top: string, { name, part }: Revision) {
  const records = await git.records(repository, [...QUERIES[part], ...RAW, "--end-of-options", name], top);
  return records.map(({ about, path }): Incoming => {
    const [, mode, , id = ""] = about.split(" ");
    return mode === "000000" ? { path } : { path, entry: { id, isSubmodule: mode === "160000" } };
  });
}

/** What a revision would change at or below `top`. `undefined` if Git does not know the revision, or not yet. */
export async function incomingFrom(
  git: GitQueries,
  repository: Repository,
  top: string,
  revision: Revision,
): Promise<Incoming[] | undefined> {
  if (lacksRevision(repository, [revision.name])) return undefined;
  const unlessUnknown = (error: unknown) => {
    if (!isGitsRefusal(error)) throw error;
    return undefined;
  };
  const found = await ask(git, repository, top, revision).catch(unlessUnknown);
  if (found || revision.part !== "tree") return found;
  // Git makes a missing branch from a remote's branch of that name.
  const pattern = `refs/remotes/*/${revision.name}`;
  const names = await git.lines(repository, ["for-each-ref", "--format=%(refname)", pattern]);
  if (names.length === 0) return undefined;
  return (await Promise.all(names.map((name) => ask(git, repository, top, { name, part: "tree" })))).flat();
}
