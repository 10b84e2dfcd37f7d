import { below, childOf, isGarbled, parentOf, stepsTo } from "@piexis/shared";
import { entriesIn } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { mayBeCredential } from "../places/credentials.ts";
import { isOutputName } from "../places/output-folders.ts";
import type { GitIndex } from "./tracked.ts";
import type { Repository } from "./repository.ts";

/** Git is quicker to look through more, though it has to be started. */
const MAX_ENTRIES = 4000;
const MAX_SUSPECTS = 100;
const IN_ENVIRONMENT_FOLDER = /\/\.envs?(?:\/|$)/i;

/** The untracked entries that are named like a credential, or like output that is too large to look through. */
function suspectsIn({ root }: Repository, index: GitIndex, top: string) {
  const suspects: { path: string; isFolder: boolean }[] = [];
  const folders = [top];
  let entries = 0;
  for (const folder of folders) {
    const tracked = index.filesIn(below(root, folder));
    for (const entry of entriesIn(folder)) {
      const { name } = entry;
      if (++entries > MAX_ENTRIES || isGarbled(name)) return undefined;
      if (!entry.isDirectory()) {
        if (!tracked?.has(name) && mayBeCredential(name))
          suspects.push({ path: childOf(folder, name), isFolder: false });
      } else if (name !== ".git") {
        const path = childOf(folder, name);
        if (IN_ENVIRONMENT_FOLDER.test(path) || (isOutputName(name) && !index.filesIn(below(root, path))))
          suspects.push({ path, isFolder: true });
        else folders.push(path);
      }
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
  const suspects = index.size <= MAX_ENTRIES ? suspectsIn(repository, index, top) : undefined;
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
