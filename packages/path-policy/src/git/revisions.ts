import { hasEntry, localFiles } from "@piexis/shared/disk";
import type { Repository } from "./repository.ts";

const MAX_PACKED_BYTES = 4 * 1024 * 1024;
/** Where Git looks for a short name, from gitrevisions(7). */
const PREFIXES = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
/** A name, and steps from there such as `~2`, `^!` or `@{1}`. Either end of a range may be empty. */
const END_OF_RANGE = /^\^?(?!main-worktree\/|worktrees\/)([\w.][\w./+-]*|)(?:@\{\d+\})?(?:[~^]\d*)*(?:\^[!@])?$/;

/** Whether text may name an object by its id, as `git describe` does too. Objects come and go with no ref. */
export const mayHoldId = (text: string): boolean => /(?:\b|-g)[\da-f]{4,}\b/i.test(text);

/** Whether text names a ref as it was at some time, such as `main@{1.day.ago}`. */
export const dependsOnTime = (text: string): boolean => /@\{(?!(?:-?\d{1,6}|u|upstream|push)\})/.test(text);

/** The path in `main:src/a.ts` or `:2:a.ts`. The colons in `:/subject` and `main^{/fix: cart}` set off none. */
export const pathIn = (revision: string): string | undefined =>
  /^(?:[^:{]|\{[^}]*\})*:(?!\/)(?:[0-3]:)?(.*)$/s.exec(revision)?.[1];

/** Whether what looks like a range may be one commit or none, as `HEAD^@` and `:/a..b` may. */
export const mayBeNoRange = (revision: string): boolean => /\^[!@]|[:{]\//.test(revision);

/**
 * Whether Git's files show that it would not know these revisions, even by a remote's branch of that name. That is so
 * for a path that stands where a revision may, and for a branch that an earlier step is to fetch or make.
 */
export function lacksRevision({ gitDir, commonDir }: Repository, revisions: readonly string[]): boolean {
  const ends = revisions.flatMap((revision) => revision.split(/\.\.\.?/)).map((end) => END_OF_RANGE.exec(end)?.[1]);
  const names = ends.filter((name): name is string => Boolean(name) && name !== "HEAD");
  // Where refs are stored in another way, this is a file.
  if (ends.includes(undefined) || names.length === 0 || localFiles.kind(`${commonDir}/refs/heads`) !== "directory")
    return false;
  const packedFile = `${commonDir}/packed-refs`;
  const packed = hasEntry(packedFile) ? localFiles.readText(packedFile, MAX_PACKED_BYTES) : "";
  if (packed === undefined) return false;

  const remotes = (localFiles.list(`${commonDir}/refs/remotes`) ?? []).map((remote) => `refs/remotes/${remote}/`);
  const places = [...new Set([gitDir, commonDir])].flatMap((folder) =>
    [...PREFIXES, ...remotes].map((prefix) => `${folder}/${prefix}`),
  );
  const mayExist = (name: string) =>
    mayHoldId(name) ||
    packed.includes(`${name}\n`) ||
    packed.includes(`${name}/HEAD\n`) ||
    places.some((place) => hasEntry(place + name));
  return !names.every(mayExist);
}
