import { type Dirent, readdirSync } from "node:fs";
import { below, childOf, isGarbled, nameOf, parentOf, stepsTo } from "@piexis/shared";
import { causeOf, codeOf, localFiles } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { findRepository } from "../git/repository.ts";
import type { Selection } from "../types.ts";
import { createSelector } from "./selector.ts";

/** For one call, and beyond as many as Git tracks in the checkouts that it walks. */
const MAX_ENTRIES = 200_000;
const TOO_MANY =
  "the call goes past the limit of 200,000 entries in folders, besides those that Git tracks. Name smaller folders, in calls of their own";
/** The walk pauses this often, so that the host stays responsive and Git can work beside it. */
const ENTRIES_PER_TURN = 2000;

export interface Folder {
  /** The real path. */
  readonly path: string;
  /** The way there from the top, through any symlinks. It ends in `/` unless it is empty. */
  readonly prefix: string;
  /** Whether no filter applies in it. */
  readonly whole: boolean;
}

export interface FolderVisit {
  /** A quick test by name. Only files that pass it are put to the tool's filters. */
  wants?(name: string): boolean;
  file(name: string, isLink: boolean): void;
}

export interface Visitor {
  /** Set for a tool such as `find -exec rm -r`, which takes all of a folder that it matches. */
  readonly takesMatchedFolders?: boolean;
  /** Whether to leave out a folder unread. */
  skips?(folder: Folder): boolean | Promise<boolean>;
  /** `has` tells whether the folder may hold an entry of some name. */
  visit(folder: Folder, has: (name: string) => boolean): FolderVisit | Promise<FolderVisit>;
  /** Told of each symlink that the tool follows. A linked folder is entered only if this returns `true`. */
  follows?(link: string): boolean;
}

/** One pass over the files that a selection takes below a folder. Throws once the call is past its limit. */
export function createWalk({ layout, spent, git }: Context, top: string, selection: Selection, visitor: Visitor) {
  const selector = createSelector(layout, top, selection);
  const opensLinks = selection.follow === true || selection.opensLinks === true;
  const linked = new Set<string>();
  /** The folders whose checkouts may yet raise the limit. */
  const checkouts = [top];

  /** Visits what is on the disk. */
  function all(): Promise<void> {
    return descend({ path: top, prefix: "", whole: !narrows(selection) });
  }

  /** Visits these paths below the top, which need not exist. One that ends in `/` is a folder to walk. */
  async function only(paths: readonly string[]): Promise<void> {
    const whole = !narrows(selection);
    const folderAt = (path: string) => ({
      path,
      prefix: path === top ? "" : `${below(top, path)}/`,
      whole,
    });
    for (const [parent, children] of Map.groupBy(paths, (path) => parentOf(path.replace(/\/$/, "")))) {
      await count(children.length);
      const steps = stepsTo(top, parent);
      if (!steps.every((step) => selector.entersFolder(step, below(top, step)))) continue;
      const folder = folderAt(parent);
      // As in a Git pathspec, naming a folder names all that it holds.
      if (steps.some((step) => selector.names(below(top, step)))) folder.whole = true;
      const visit = await visitor.visit(folder, () => true);
      for (const path of children) {
        if (path.endsWith("/")) await enter(folder, nameOf(path.slice(0, -1)), path.slice(0, -1));
        else if (opensLinks && isLink(path)) await follow(folder, visit, nameOf(path));
        else offer(folder, visit, nameOf(path), false);
      }
    }
  }

  async function descend(folder: Folder): Promise<void> {
    if (isPastLimit()) await raiseLimit();
    const entries = entriesOf(folder.path);
    const has = (name: string) => entries.some((entry) => entry.name === name);
    if (has(".git")) checkouts.push(folder.path);
    await count(entries.length);
    selector.ignoreRules?.enter(folder.path, has);
    const visit = await visitor.visit(folder, has);
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isDirectory()) await enter(folder, name, childOf(folder.path, name));
      else if (entry.isSymbolicLink() && opensLinks) await follow(folder, visit, name);
      else offer(folder, visit, name, entry.isSymbolicLink());
    }
  }

  function offer(folder: Folder, visit: FolderVisit, name: string, isLink: boolean): void {
    if ((visit.wants?.(name) ?? true) && takes(folder, name)) visit.file(name, isLink);
  }

  function takes(folder: Folder, name: string): boolean {
    return folder.whole || selector.takesFile(childOf(folder.path, name), folder.prefix + name);
  }

  async function enter(parent: Folder, name: string, real: string): Promise<void> {
    const [path, relative] = [childOf(parent.path, name), parent.prefix + name];
    const isMatched = visitor.takesMatchedFolders && !selection.includeWins && selector.names(relative);
    const whole = parent.whole || (isMatched === true && selector.takesFile(path, relative));
    if (!whole && !selector.entersFolder(path, relative)) return;
    if (real !== path && !(visitor.follows?.(path) ?? true)) return;
    const folder = { path: real, prefix: `${relative}/`, whole };
    if (await visitor.skips?.(folder)) return;
    if (real !== path && linked.has(real)) return;
    if (real !== path) linked.add(real);
    await descend(folder);
  }

  async function follow(folder: Folder, visit: FolderVisit, name: string): Promise<void> {
    const link = childOf(folder.path, name);
    const real = localFiles.realPath(link);
    if (real === undefined && isGarbled(name)) throw new Error(`the name of the symlink ${link} is not valid UTF-8`);
    if (real !== undefined && localFiles.kind(real) === "directory")
      return selection.follow ? enter(folder, name, real) : undefined;
    if (!takes(folder, name)) return;
    if (real !== undefined) visitor.follows?.(link);
    visit.file(name, true);
  }

  async function count(entries: number): Promise<void> {
    const endsTurn = (spent.entries % ENTRIES_PER_TURN) + entries >= ENTRIES_PER_TURN;
    spent.entries += entries;
    if (isPastLimit()) await raiseLimit();
    if (endsTurn) await new Promise((resolve) => setImmediate(resolve));
  }

  function isPastLimit(): boolean {
    return spent.entries > MAX_ENTRIES + spent.tracked;
  }

  /** Indexes are read only once their size matters. */
  async function raiseLimit(): Promise<void> {
    for (const folder of checkouts.splice(0)) {
      const repository = findRepository(folder);
      const index = repository && (await git.index(repository).catch(() => undefined));
      if (!index || spent.indexes.has(index)) continue;
      spent.indexes.add(index);
      spent.tracked += index.size + index.folders.length;
    }
    if (isPastLimit()) throw new Error(TOO_MANY);
  }

  return { all, only };
}

/** Whether a selection leaves out anything, beside what Git leaves out. */
export function narrows(selection: Selection): boolean {
  const { hidden, ignored, git, maxDepth, include, excludeFiles, excludeFolders } = selection;
  const hasGlobs = [include, excludeFiles, excludeFolders].some((globs) => globs?.length);
  return hasGlobs || hidden === false || (ignored === false && !git) || maxDepth !== undefined;
}

function isLink(path: string): boolean {
  return (localFiles.realPath(path) ?? path) !== path;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (codeOf(error) === "ENOENT" && !isGarbled(folder)) return [];
    throw new Error(`the folder ${folder} cannot be listed: ${causeOf(error)}`, { cause: error });
  }
}
