import { counterparts } from "./counterparts.ts";
import { realPlace } from "./disk.ts";
import { GitQueries } from "./git-queries.ts";
import { inventory } from "./inventory.ts";
import { createLayout } from "./layout.ts";
import { createLocator } from "./locate.ts";
import { lazy } from "./memory.ts";
import { protectionFor } from "./protection.ts";
import { branches, isOnlyRef } from "./refs.ts";
import { saveState } from "./save-state.ts";
import { search } from "./search.ts";
import { sensitive } from "./sensitive.ts";
import type { PathPolicy, PolicyOptions, Snapshot } from "./types.ts";
import type { View } from "./view.ts";

/** Cheap: the tables are built when a snapshot first needs them. */
export function createPathPolicy(options: PolicyOptions): PathPolicy {
  const { env, home } = options;
  const workspace = realPlace(options.workspace);
  const git = new GitQueries({ PATH: env.PATH ?? process.env.PATH, HOME: home, XDG_CONFIG_HOME: env.XDG_CONFIG_HOME });
  const machine = lazy(() => {
    const layout = createLayout(options, workspace);
    return { layout, currentProtection: protectionFor(layout) };
  });

  function createView(): View {
    const { layout, currentProtection } = machine();
    const protection = currentProtection();
    return { layout, protection, git, ...createLocator(layout, protection) };
  }

  function snapshot(): Snapshot {
    const view = lazy(createView);
    return {
      locate: (path, how) => view().locate(path, how),
      search: (folder, selection) => search(view(), folder, selection),
      inventory: (target, selection = {}) => inventory(view(), target, selection),
      sensitive: (folder, selection) => sensitive(view(), folder, selection),
      counterparts: (source, destination, selection) => counterparts(view(), source, destination, selection),
      saveState: (file) => saveState(view(), file),
      branches: (folder) => branches(git, folder),
      isOnlyRef: (folder, ref) => isOnlyRef(git, folder, ref),
    };
  }

  return { workspace, snapshot };
}
