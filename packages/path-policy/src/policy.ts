import { homedir } from "node:os";
import { lazy, memoise } from "@piexis/shared";
import { realPath } from "@piexis/shared/disk";
import { counterparts } from "./walk/selected.ts";
import { GitMemory, GitQueries } from "./git/queries.ts";
import { loadIgnoreRules } from "./git/ignore-rules.ts";
import { inventory } from "./loss/inventory.ts";
import { ignoredSecrets, SecretMemory } from "./places/ignored-secrets.ts";
import { layoutFor } from "./places/layout.ts";
import { createLocator } from "./places/locate.ts";
import { protectionFor } from "./places/protection.ts";
import { branches, commits, isOnlyRef, upstream } from "./git/refs.ts";
import { storedText } from "./git/stored-text.ts";
import { stashedFiles, stashEntries } from "./git/stash.ts";
import { suitsWorktree } from "./git/worktrees.ts";
import { obstacles } from "./loss/obstacles.ts";
import { saveState } from "./loss/save-state.ts";
import { survey } from "./loss/survey.ts";
import { search } from "./walk/search.ts";
import { sensitive } from "./walk/sensitive.ts";
import type { Location, PathPolicy, PolicyOptions, Selection, Snapshot } from "./types.ts";
import type { Context } from "./context.ts";

/** Cheap: the tables are built when a snapshot first needs them. */
export function createPathPolicy(options: PolicyOptions): PathPolicy {
  const { env = process.env, home = homedir(), piexisHome = `${home}/.piexis` } = options;
  const workspace = realPath(options.workspace);
  const gitEnv = { PATH: env.PATH ?? process.env.PATH, HOME: home, XDG_CONFIG_HOME: env.XDG_CONFIG_HOME };
  const gitMemory = new GitMemory();
  const secretMemory = new SecretMemory();
  const currentLayout = layoutFor({ ...options, env, home, piexisHome }, workspace);
  const currentProtection = protectionFor(currentLayout());

  function createContext(): Context {
    const layout = currentLayout();
    const protection = currentProtection(layout);
    const git = new GitQueries(gitEnv, gitMemory);
    const ignoreRules = lazy(() => loadIgnoreRules(layout));
    const secrets = ignoredSecrets(workspace, ignoreRules, secretMemory);
    const locator = createLocator(layout, protection, secrets);
    return { layout, protection, secrets, git, ignoreRules, spent: { entries: 0 }, ...locator };
  }

  function snapshot(): Snapshot {
    const context = lazy(createContext);
    // Two searches of one large folder must not use up the limit that one would stay within.
    function once<T>(walk: (context: Context, top: Location, selection: Selection) => T) {
      const answers = memoise((): { value?: T } => ({}));
      return (top: Location, selection: Selection = {}) =>
        (answers(JSON.stringify([top, selection])).value ??= walk(context(), top, selection));
    }
    return {
      locate: (path, how) => context().locate(path, how),
      isActingSkill: (path, text) => context().protection.isActingSkill(path, text),
      search: once(search),
      inventory: once(inventory),
      survey: (folder, how) => survey(context(), folder, how),
      obstacles: (repository, scope, arrival) => obstacles(context(), repository, scope, arrival),
      stashEntries: (folder) => stashEntries(context().git, folder),
      storedText: (folder, id) => storedText(context().git, folder, id),
      stashedFiles: (folder, entry) => stashedFiles(context().git, folder, entry),
      sensitive: once(sensitive),
      counterparts: (source, destination, selection) => counterparts(context(), source, destination, selection),
      saveState: (file) => saveState(context(), file),
      branches: (folder) => branches(context().git, folder),
      upstream: (folder) => upstream(context().git, folder),
      commits: (folder, revisions, which) => commits(context().git, folder, revisions, which),
      suitsWorktree: (root, folder) => suitsWorktree(context(), root, folder),
      isOnlyRef: (folder, ref, alsoGoing) => isOnlyRef(context().git, folder, ref, alsoGoing),
    };
  }

  return { workspace, snapshot };
}
