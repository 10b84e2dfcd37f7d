import { globTest, nameOf } from "@piexis/shared";
import { loadIgnoreRules } from "../git/ignore-rules.ts";
import { loadUgrepIgnores } from "../git/ugrep-ignores.ts";
import type { Layout } from "../places/layout.ts";
import type { Selection } from "../types.ts";

/** A tool's filters, ready to apply. `relative` is the path below the folder that the tool was given. */
export function createSelector(layout: Layout, top: string, selection: Selection) {
  const { include = [], includeWins, hidden, maxDepth } = selection;
  /** Whether an `include` glob names this very entry. */
  const names = matcherOf(include.map(contentsOnly), selection);
  const excludesFile = matcherOf(selection.excludeFiles ?? [], selection);
  const excludesFolder = matcherOf(selection.excludeFolders ?? [], selection);
  const loadRules = () => (selection.ignoresLike === "ugrep" ? loadUgrepIgnores(top) : loadIgnoreRules(layout, top));
  const ignoreRules = selection.ignored === false && !selection.git ? loadRules() : undefined;
  const isTooDeep = (relative: string, further: number) =>
    maxDepth !== undefined && relative.split("/").length + further > maxDepth;

  function isVisible(path: string, relative: string, isFolder: boolean): boolean {
    if (includeWins && names(relative)) return true;
    const verdict = ignoreRules?.verdict(path, isFolder);
    // As in ripgrep, a `!` rule brings back a hidden file too.
    return verdict ? verdict === "wanted" : hidden !== false || !nameOf(relative).startsWith(".");
  }

  return {
    ignoreRules,
    names,
    entersFolder: (path: string, relative: string) =>
      !isTooDeep(relative, 1) && !excludesFolder(relative) && isVisible(path, relative, true),
    takesFile: (path: string, relative: string) =>
      (include.length === 0 || names(relative)) &&
      !isTooDeep(relative, 0) &&
      !excludesFile(relative) &&
      isVisible(path, relative, false),
  };
}

/** To the library, `src/**` is `src` itself too. */
function contentsOnly(glob: string): string {
  return glob.endsWith("/**") ? `${glob}/*` : glob;
}

function matcherOf(globs: readonly string[], { ignoreCase }: Selection): (relative: string) => boolean {
  const matchers = globs.map((glob) => {
    const trimmed = glob.replace(/\/+$/, "");
    const matches = globTest(trimmed.replace(/^\.?\//, ""), { ignoreCase });
    return trimmed.includes("/") ? matches : (relative: string) => matches(nameOf(relative));
  });
  return (relative) => matchers.some((matches) => matches(relative));
}
