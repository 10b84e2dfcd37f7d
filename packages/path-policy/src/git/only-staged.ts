import { childOf } from "@piexis/shared";
import { hasEntry, readStart } from "@piexis/shared/disk";
import { hasContents } from "./objects.ts";
import type { GitQueries } from "./queries.ts";
import type { Repository } from "./repository.ts";

const MAX_COMPARED_BYTES = 16 * 1024 * 1024;

/** A formatter that only indents a line takes nothing from it. */
const linesOf = (bytes: Buffer | undefined): string[] =>
  (bytes?.toString("latin1") ?? "").split("\n").map((line) => line.trim());

/** Whether `HEAD` has this version under another name. */
async function isRenamed(git: GitQueries, repository: Repository, id: string | undefined): Promise<boolean> {
  if (![...(await git.changes(repository, repository.root)).values()].includes("D ")) return false;
  return [...(await git.tree(repository, "HEAD", repository.root)).values()].some((saved) => saved === id);
}

/**
 * The files at or below `top` whose staged version has lines that neither `HEAD` nor the disk has. With `abandoned`,
 * only those that have since been removed, or put back as `HEAD` has them.
 */
export async function onlyStaged(git: GitQueries, repository: Repository, top: string, abandoned = false) {
  if (!(await git.index(repository)).mayHaveStaged) return [];
  const blob = async (id: string | undefined) => (id ? git.run(repository, ["cat-file", "blob", id]) : undefined);
  const found: string[] = [];
  for (const [relative, status] of await git.changes(repository, top)) {
    if (!/^[AMT][MDT]$/.test(status)) continue;
    const file = childOf(repository.root, relative);
    const saved = status.startsWith("A") ? undefined : (await git.tree(repository, "HEAD", file)).get(relative);
    if (abandoned && hasEntry(file) && !(saved && hasContents(file, saved))) continue;
    const kept = new Set([...linesOf(await blob(saved)), ...linesOf(readStart(file, MAX_COMPARED_BYTES)), ""]);
    const id = (await git.staged(repository, file)).get(relative);
    const isKept = linesOf(await blob(id)).every((line) => kept.has(line));
    if (!isKept && !(await isRenamed(git, repository, id))) found.push(relative);
  }
  return found;
}
