import { childOf, isWithin, parentOf } from "@piexis/shared";
import { entriesIn, realPath, type Watch } from "@piexis/shared/disk";

/** A symlink, by the address under which a tool looks for it, and the real path that it leads to. */
export interface Link {
  readonly from: string;
  readonly to: string;
}

export interface LinkScope {
  /** Whether a link at this address would matter. */
  counts(path: string): boolean;
  /** Whether to look for links in this folder. */
  enters(path: string): boolean;
}

/** The links at and below a path. Dotfiles are often links into a repository, and are the same files there. */
export function findLinks(top: string, scope: LinkScope, watch: Watch): Link[] {
  const links: Link[] = [];

  function look(path: string, mayBeLink: boolean): void {
    watch(path);
    const to = mayBeLink ? realPath(path) : path;
    if (to !== path) links.push({ from: path, to });
    if (isWithin(parentOf(path), to) || !scope.enters(path)) return;
    for (const entry of entriesIn(path)) {
      const child = childOf(path, entry.name);
      if (entry.isSymbolicLink() ? scope.counts(child) : entry.isDirectory() && scope.enters(child))
        look(child, entry.isSymbolicLink());
    }
  }

  look(top, true);
  return links;
}

const isWithinAnyCase = (path: string, folder: string) => isWithin(path.toLowerCase(), folder.toLowerCase());

/** The other addresses that these links give to a real path. */
export const aliasesOf = (links: readonly Link[], path: string): string[] =>
  links.filter(({ to }) => isWithinAnyCase(path, to)).map(({ from, to }) => from + path.slice(to.length));

/** Whether a link leads to this folder, or to something below it. */
export const leadsInto = (links: readonly Link[], folder: string): boolean =>
  links.some(({ to }) => isWithinAnyCase(to, folder));
