import { homedir } from "node:os";
import { lazy, memoise } from "@piexis/shared";
import { realPath } from "@piexis/shared/disk";
import { findRepository, type Repository } from "./git/repository.ts";
import { counterparts, filesBehind } from "./walk/selected.ts";
import { GitMemory } from "./git/git-memory.ts";
import { GitQueries } from "./git/queries.ts";
import { loadIgnoreRules } from "./git/ignore-rules.ts";
import { inventory } from "./loss/inventory.ts";
import { ignoredSecrets, SecretMemory } from "./places/ignored-secrets.ts";
import { layoutFor } from "./places/layout.ts";
import { createLocator } from "./places/locate.ts";
import { protectionFor } from "./places/protection.ts";
import { branches, commits, isOnlyRef, storedText, upstream } from "./git/refs.ts";
import { stashedFiles, stashEntries } from "./git/stash.ts";
import { suitsWorktree } from "./git/worktrees.ts";
import { obstacles } from "./loss/obstacles.ts";
import { isIgnored } from "./loss/ignored.ts";
import { saveState } from "./loss/save-state.ts";
import { survey } from "./loss/survey.ts";
import { search } from "./walk/search.ts";
import { sensitive } from "./walk/sensitive.ts";
import type { LocateOptions, Location, PolicyOptions, Selection } from "./types.ts";
import { type Context, nothingSpent } from "./context.ts";

type GitQuery<Args extends unknown[], T> = (git: GitQueries, repository: Repository, ...args: Args) => Promise<T>;

/** Cheap: the tables are built when a snapshot first needs them. */
export function createPathPolicy(options: PolicyOptions) {
  const { env = process.env, home = homedir(), piexisHome = `${home}/.piexis` } = options;
  const workspace = realPath(options.workspace);
  const gitEnv = { PATH: env.PATH ?? process.env.PATH, HOME: home, XDG_CONFIG_HOME: env.XDG_CONFIG_HOME };
  const secretMemory = new SecretMemory();
  const currentLayout = layoutFor({ ...options, env, home, piexisHome }, workspace);
  const gitMemory = new GitMemory(currentLayout());
  const currentProtection = protectionFor(currentLayout());

  function createContext(): Context {
    const layout = currentLayout();
    const protection = lazy(() => currentProtection(layout));
    const git = new GitQueries(gitEnv, gitMemory);
    const ignoreRules = lazy(() => loadIgnoreRules(layout));
    const secrets = lazy(() => ignoredSecrets(workspace, ignoreRules, secretMemory));
    const { locate, placeOf } = createLocator(layout, protection, secrets);
    return { layout, protection, secrets, git, ignoreRules, spent: nothingSpent(), locate, placeOf };
  }

  /** For judging one call. It may remember what it has seen, and is then thrown away. */
  function snapshot() {
    const context = lazy(createContext);
    // Two searches of one large folder must not use up the limit that one would stay within.
    function once<T>(walk: (context: Context, top: Location, selection: Selection) => T) {
      const answers = memoise((): { value?: T } => ({}));
      return (top: Location, selection: Selection = {}) =>
        (answers(JSON.stringify([top, selection])).value ??= walk(context(), top, selection));
    }
    function bound<Args extends unknown[], T>(query: (context: Context, ...args: Args) => T) {
      return (...args: Args) => query(context(), ...args);
    }
    /** Gives `otherwise` where the folder is in no repository, or Git fails. */
    function askGit<Args extends unknown[], T, Else>(query: GitQuery<Args, T>, otherwise: Else) {
      return async (folder: string, ...args: Args) => {
        const repository = findRepository(realPath(folder));
        return repository ? query(context().git, repository, ...args).catch(() => otherwise) : otherwise;
      };
    }
    return {
      locate: (path: string, how?: LocateOptions) => context().locate(path, how),
      /** Whether this real path, with this text, would be a skill that runs commands, adds hooks or grants tools. */
      isActingSkill: (path: string, text: string) => context().protection().isActingSkill(path, text),
      /** What a recursive read of this folder would open. */
      search: once(search),
      /** The same, for a caller that needs more credentials than a verdict does. */
      searchUpTo: bound(search),
      /** What deleting, replacing or discarding this file, or the selected files below this folder, would take. */
      inventory: once(inventory),
      /** The unsaved files at or below a real folder, at the cost of one look by Git. It changes no verdict, and is bounded. */
      survey: bound(survey),
      /** Whether Git's rules ignore this real path, tracked or not. */
      isIgnored: bound(isIgnored),
      /** What Git would overwrite in this part of a repository as it brings in other revisions. */
      obstacles: bound(obstacles),
      /** The commits of the stash's entries, the newest first. Rejects if Git fails. */
      stashEntries: bound(stashEntries),
      /** The text that Git keeps under an id, in the repository of this folder. `undefined` if it has none. */
      storedText: askGit(storedText, undefined),
      /** The files that one of these entries holds. Rejects if Git fails. */
      stashedFiles: bound(stashedFiles),
      /** Protected places and credentials among the selected files, for a recursive edit or `chmod`. */
      sensitive: once(sensitive),
      /** The files below `source`, as paths under `destination`: what a recursive copy or a move would write. */
      counterparts: bound(counterparts),
      /** The selected files below a folder that have, on the way from it, a name which passes a test. */
      filesBehind: bound(filesBehind),
      /** For one file. A missing path in a build folder with no tracked file is `regenerable`. Any failure is `unsaved`. */
      saveState: bound(saveState),
      branches: askGit(branches, undefined),
      upstream: askGit(upstream, undefined),
      /** The latest commits of these revisions, or only those that no remote is known to have. Rejects if Git fails. */
      commits: bound(commits),
      /** Whether a folder is new, and lies where a worktree of the checkout at `root` would be expected. */
      suitsWorktree: bound(suitsWorktree),
      /** Whether deleting or moving this branch or tag would leave commits that no other ref reaches. `true` on failure. */
      isOnlyRef: askGit(isOnlyRef, true),
    };
  }

  return { workspace, snapshot };
}
export type PathPolicy = ReturnType<typeof createPathPolicy>;
export type Snapshot = ReturnType<PathPolicy["snapshot"]>;
