import type { Dirent } from "node:fs";
import { below, childOf, isGarbled, parentOf, stepsTo } from "@piexis/shared";
import { entriesIn, type Memory } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { mayBeCredential } from "../places/credentials.ts";
import { isOutputName } from "../places/output-folders.ts";
import type { Sifted } from "./git-memory.ts";
import type { GitIndex } from "./tracked.ts";
import type { Repository } from "./repository.ts";

/** Git is quicker to look through more, though it has to be started. */
const MAX_ENTRIES = 4000;
const MAX_SUSPECTS = 100;
const IN_ENVIRONMENT_FOLDER = /\/\.envs?(?:\/|$)/i;

function sift(folder: string): Sifted {
  const entries = entriesIn(folder);
  if (entries.some(({ name }) => isGarbled(name))) return undefined;
  const names = (isWanted: (entry: Dirent) => boolean) => entries.filter(isWanted).map(({ name }) => name);
  return {
    entries: entries.length,
    folders: names((entry) => entry.isDirectory() && entry.name !== ".git"),
    likeSecrets: names((entry) => !entry.isDirectory() && mayBeCredential(entry.name)),
  };
}

/** The untracked entries that are named like a credential, or like output that is too large to look through. */
function suspectsIn({ root }: Repository, index: GitIndex, top: string, memory: Memory<Sifted>) {
  const suspects: { path: string; isFolder: boolean }[] = [];
  const folders = [top];
  let entries = 0;
  for (const folder of folders) {
    const sifted = memory.recall(folder, [folder], () => sift(folder));
    if (!sifted || (entries += sifted.entries) > MAX_ENTRIES) return undefined;
    for (const path of sifted.likeSecrets.map((name) => childOf(folder, name)))
      if (!index.trackingOf(below(root, path))) suspects.push({ path, isFolder: false });
    for (const name of sifted.folders) {
      const path = childOf(folder, name);
      if (IN_ENVIRONMENT_FOLDER.test(path) || (isOutputName(name) && !index.filesIn(below(root, path))))
        suspects.push({ path, isFolder: true });
      else folders.push(path);
    }
  }
  return suspects.length <= MAX_SUSPECTS ? suspects : undefined;
}

/**
 * Whether Git is sure to ignore every untracked file below `top` that may be a credential by its name. Git is asked
 * only about the suspects, and that answer lasts through edits and commits, where a list of all files would not.
 */
export async function ignoresUntrackedSecrets({ git, layout }: Context, repository: Repository, top: string) {
  const known = git.whileConfigured(repository);
  // A process that decides once would gain nothing.
  const isFirst = !known.hasListedUntracked;
  known.hasListedUntracked = true;
  if (isFirst || IN_ENVIRONMENT_FOLDER.test(top) || layout.credentialPlaces().touches(top)) return false;
  const index = await git.index(repository);
  const suspects = index.size <= MAX_ENTRIES ? suspectsIn(repository, index, top, known.folders) : undefined;
  if (suspects === undefined) return false;
  if (suspects.length === 0) return true;

  const { root } = repository;
  const above = new Set([root, ...suspects.flatMap(({ path }) => stepsTo(root, parentOf(path)))]);
  const rules = [...known.ignoreFiles, ...Array.from(above, (folder) => childOf(folder, ".gitignore"))];
  const paths = suspects.map(({ path }) => `./${below(root, path)}`);
  const args = ["--no-literal-pathspecs", "check-ignore", "--no-index", "--", ...paths];
  // Git prints a line for each that it ignores, and fails if that is none.
  return known.ignored.recall(JSON.stringify(suspects), rules, async () => {
    const ignored = await git
      .afresh()
      .lines(repository, args)
      .catch(() => []);
    return ignored.length === paths.length;
  });
}
