import { isWithin, lazy, nameOf, parentOf, valuesOf, words } from "@piexis/shared";
import { realPath, settledStampOf } from "@piexis/shared/disk";
import { configPath, type GitConfig, gitConfigOf } from "../git/config.ts";
import type { Layout } from "./layout.ts";
import { Memory } from "../memory.ts";
import { PathTable } from "./path-table.ts";
import { findRepository, type Repository } from "../git/repository.ts";

/** Names that are protected at any depth, with all that lies in them. Each is a pattern in which a dot is a dot. */
const PROTECTED_NAMES: readonly (readonly [label: string, patterns: string])[] = [
  ["Git's own folder", ".git"],
  [
    "another agent's settings",
    `.claude$ .claude/settings[^/]*.json .claude/hooks .codex .gemini .qwen .opencode opencode.jsonc? .mcp.json
     .cursor/(?:hooks|hooks.json|mcp.json|cli.json|cli-config.json) .vscode/mcp.json .windsurf/hooks.json
     .kiro/(?:settings|hooks) .roo/mcp.json .amp/settings.json .factory/(?:settings[^/]*.json|hooks|mcp.json)
     .aider.conf.yml`,
  ],
  ["a Git hook", ".husky .githooks .lefthook (?:.)?lefthook(?:-local)?.(?:ya?ml|toml|json) .pre-commit-config.ya?ml"],
  ["a file that a tool runs unprompted", ".envrc .vscode/tasks.json .exrc .nvim.lua .dir-locals.el"],
];

/** Agents keep checkouts of ordinary projects in these. */
const AGENT_WORKTREES = /^.*\/\.(?:claude|codex|gemini|cursor)\/worktrees(?=\/[^/]+)/is;

/** What must not change, as one call sees it. */
export interface Protection {
  /** What the path is, in words, if it is protected. */
  labelOf(path: string): string | undefined;
  /** The same, but only for a place with a fixed address. */
  placeLabelOf(path: string): string | undefined;
  /** A quick test that every protected file passes if its folder is not protected. */
  filterFor(folder: string): (name: string) => boolean;
}

/** Gives a function that makes a `Protection` for each call. */
export function protectionFor(layout: Layout): (now: Layout) => Protection {
  const piFolder = `${layout.configDirName.replace(/[^\w.]/g, "\\$&")}(?!/(?:agent/)?themes(?:/|$))`;
  const rules = lazy(() =>
    [["Pi's own folder", piFolder] as const, ...PROTECTED_NAMES].map(([label, patterns]) => ({
      label,
      pattern: new RegExp(`/(?:${words(patterns).join("|").replaceAll(".", "\\.")})(?:/|$)`, "i"),
    })),
  );
  const hookFinders = layout.roots.map((root) => hookFinder(layout, root));

  function nameLabelOf(path: string): string | undefined {
    // What the folders above the workspace are called does not protect the work in it.
    const above = isWithin(path, layout.workspace) ? layout.workspace.lastIndexOf("/") : 0;
    const own = path.slice(above).replace(AGENT_WORKTREES, "");
    return rules().find(({ pattern }) => pattern.test(own))?.label;
  }

  return (now) => {
    const placeLabelOf = (path: string) => now.protectedPlaces().labelOf(path);
    const hooks = lazy(() => hookFinders.map((find) => find()));
    return {
      labelOf: (path) =>
        placeLabelOf(path) ??
        nameLabelOf(path) ??
        hooks()
          .find((table) => table.labelOf(path))
          ?.labelOf(path),
      placeLabelOf,
      filterFor(folder) {
        const tables = [now.protectedPlaces(), ...hooks()];
        if (nameOf(folder).startsWith(".") || tables.some((table) => table.touches(folder))) return () => true;
        return (name) => /^(?:\.|lefthook|opencode)/i.test(name);
      },
    };
  };
}

/** Finds what a root's Git configuration makes Git run or read: its hooks folder, and the files that it includes. */
function hookFinder(layout: Layout, root: string): () => PathTable {
  const memory = new Memory<PathTable>();
  let files: readonly string[] = [];

  function tableOf(config: GitConfig, repository: Repository | undefined): PathTable {
    const hooks = valuesOf(config.settings, "core.hookspath").map((path) =>
      realPath(configPath(path, repository?.root ?? root, layout.home)),
    );
    return new PathTable([
      ...config.files.map((file) => [realPath(file), "Git's settings"] as const),
      ...(repository ? [[realPath(repository.commonDir), "Git's own folder"] as const] : []),
      ...hooks
        .filter((path) => !isWithin(root, path) && parentOf(path) !== "/dev")
        .map((path) => [path, "a Git hook"] as const),
    ]);
  }

  return () =>
    memory.recall(root, settledStampOf(files), () => {
      const repository = findRepository(root);
      const config = gitConfigOf(layout, repository);
      // A longer or shorter list gives another stamp, so the next call reads again and stamps the right files.
      files = repository ? config.files : [...config.files, `${root}/.git`];
      return tableOf(config, repository);
    });
}
