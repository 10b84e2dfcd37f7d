import { nameOf } from "@piexis/shared";
import { type IgnoreRules, loadIgnoreRules } from "../git/ignore-rules.ts";
import type { Layout } from "../places/layout.ts";
import type { Selection } from "../types.ts";

/** A tool's filters, ready to apply. `relative` is the path below the folder that the tool was given. */
export interface Selector {
  readonly ignoreRules: IgnoreRules | undefined;
  entersFolder(path: string, relative: string): boolean;
  takesFile(path: string, relative: string): boolean;
  /** Whether an `include` glob names this very entry. */
  names(relative: string): boolean;
}

export async function createSelector(layout: Layout, top: string, selection: Selection): Promise<Selector> {
  const { include = [], includeWins, hidden, maxDepth } = selection;
  const names = await matcherOf(include.map(contentsOnly), selection);
  const excludesFile = await matcherOf(selection.excludeFiles ?? [], selection);
  const excludesFolder = await matcherOf(selection.excludeFolders ?? [], selection);
  const ignoreRules = selection.ignored === false && !selection.git ? await loadIgnoreRules(layout, top) : undefined;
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
    entersFolder: (path, relative) =>
      !isTooDeep(relative, 1) && !excludesFolder(relative) && isVisible(path, relative, true),
    takesFile: (path, relative) =>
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

async function matcherOf(globs: readonly string[], { ignoreCase }: Selection): Promise<(relative: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const options = { dot: true, nonegate: true, noextglob: true, posix: true, flags: ignoreCase ? "is" : "s" };
  const matchers = globs.map((glob) => {
    const trimmed = glob.replace(/\/+$/, "");
    // The library would read these as parts of a regular expression.
    const pattern = trimmed.replace(/^\.?\//, "").replace(/(?<!\\)[()|]/g, "\\$&");
    const matches = pattern ? picomatch(pattern, options) : () => false;
    return trimmed.includes("/") ? matches : (relative: string) => matches(nameOf(relative));
  });
  return (relative) => matchers.some((matches) => matches(relative));
}
