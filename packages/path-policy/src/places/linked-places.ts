import { isWithin } from "@piexis/shared";
import { watching } from "@piexis/shared/disk";
import { aliasesOf, findLinks, leadsInto, type LinkScope } from "./links.ts";
import { type Entry, PathTable, type Places } from "./path-table.ts";

export interface LinkSearch {
  /** Where to start: the home folder, and the folders that variables name. */
  readonly tops: readonly string[];
  /** How many levels inside a place a link still makes its target part of that place. */
  readonly depth: number;
  /** Links that do not count. */
  readonly except?: RegExp;
  /** Whether a path may be a place at all. */
  readonly allows?: (path: string) => boolean;
  /** A link inside a place does not claim a folder that holds one of these. */
  readonly roots: readonly string[];
}

/** These are large or change all the time, or macOS asks the user before a program may list them. */
const NOT_LISTED =
  /\/(?:node_modules|sessions|undo|tasks|audit|logs?|cache|tmp|jiti|node-compile-cache)$|\/Library\/./i;

/** Gives a function that returns a table's places, with wherever their links lead now. */
export function linkedPlaces(entries: readonly Entry[], search: LinkSearch): () => Places {
  const { tops, depth, except, roots, allows = () => true } = search;
  const table = new PathTable(entries.filter(([path]) => allows(path)));
  const depthOf = (path: string) => {
    const found = table.find(path);
    return found?.label === undefined ? Infinity : found.depth;
  };
  const holdsRoot = (folder: string) => roots.some((root) => isWithin(root, folder));
  const scope: LinkScope = {
    counts: (path) => table.isAboveEntry(path) || (depthOf(path) <= depth && !except?.test(path)),
    enters: (path) => table.isAboveEntry(path) || (depthOf(path) < depth && !NOT_LISTED.test(path)),
  };

  return watching((watch) => {
    const links = tops
      .flatMap((top) => findLinks(top, scope, watch))
      .filter(({ from, to }) => table.isAboveEntry(from) || (allows(to) && (depthOf(from) === 0 || !holdsRoot(to))));
    const aliasLabelOf = (path: string) =>
      aliasesOf(links, path)
        .map((alias) => table.labelOf(alias))
        .find(Boolean);
    const touches = (folder: string) =>
      table.touches(folder) ||
      leadsInto(links, folder) ||
      aliasesOf(links, folder).some((alias) => table.touches(alias));
    // Nearly all paths lie in a root that holds no such place.
    const clear = roots.filter((root) => !touches(root));
    const isClear = (path: string) => clear.some((root) => isWithin(path, root));
    return {
      labelOf: (path) => (isClear(path) ? undefined : (table.find(path) ?? { label: aliasLabelOf(path) }).label),
      touches: (folder) => !isClear(folder) && touches(folder),
    };
  });
}
