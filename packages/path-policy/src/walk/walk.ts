import { type Dirent, readdirSync } from "node:fs";
import { below, childOf, isGarbled, nameOf, parentOf, stepsTo } from "@piexis/shared";
import { causeOf, codeOf, localFiles } from "@piexis/shared/disk";
import { createSelector, type Selector } from "./selector.ts";
import type { Selection } from "../types.ts";
import type { Context } from "../context.ts";

const MAX_ENTRIES = 200_000;
const TOO_MANY = "the call goes past the limit of 200,000 entries in folders";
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
export class Walk {
  readonly #top: string;
  readonly #selection: Selection;
  readonly #selector: Selector;
  readonly #visitor: Visitor;
  readonly #opensLinks: boolean;
  readonly #linked = new Set<string>();
  readonly #spent: Context["spent"];

  constructor({ layout, spent }: Context, top: string, selection: Selection, visitor: Visitor) {
    this.#spent = spent;
    this.#top = top;
    this.#selection = selection;
    this.#selector = createSelector(layout, top, selection);
    this.#visitor = visitor;
    this.#opensLinks = selection.follow === true || selection.opensLinks === true;
  }

  /** Visits what is on the disk. */
  all(): Promise<void> {
    return this.#descend({ path: this.#top, prefix: "", whole: !narrows(this.#selection) });
  }

  /** Visits these paths below the top, which need not exist. One that ends in `/` is a folder to walk. */
  async only(paths: readonly string[]): Promise<void> {
    const whole = !narrows(this.#selection);
    const folderAt = (path: string) => ({
      path,
      prefix: path === this.#top ? "" : `${below(this.#top, path)}/`,
      whole,
    });
    for (const [parent, children] of Map.groupBy(paths, (path) => parentOf(path.replace(/\/$/, "")))) {
      await this.#count(children.length);
      const steps = stepsTo(this.#top, parent);
      if (!steps.every((step) => this.#selector.entersFolder(step, below(this.#top, step)))) continue;
      const folder = folderAt(parent);
      // As in a Git pathspec, naming a folder names all that it holds.
      if (steps.some((step) => this.#selector.names(below(this.#top, step)))) folder.whole = true;
      const visit = await this.#visitor.visit(folder, () => true);
      for (const path of children) {
        if (path.endsWith("/")) await this.#enter(folder, nameOf(path.slice(0, -1)), path.slice(0, -1));
        else if (this.#opensLinks && isLink(path)) await this.#follow(folder, visit, nameOf(path));
        else this.#offer(folder, visit, nameOf(path), false);
      }
    }
  }

  async #descend(folder: Folder): Promise<void> {
    if (this.#spent.entries > MAX_ENTRIES) throw new Error(TOO_MANY);
    const entries = entriesOf(folder.path);
    await this.#count(entries.length);
    const has = (name: string) => entries.some((entry) => entry.name === name);
    this.#selector.ignoreRules?.enter(folder.path, has);
    const visit = await this.#visitor.visit(folder, has);
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isDirectory()) await this.#enter(folder, name, childOf(folder.path, name));
      else if (entry.isSymbolicLink() && this.#opensLinks) await this.#follow(folder, visit, name);
      else this.#offer(folder, visit, name, entry.isSymbolicLink());
    }
  }

  #offer(folder: Folder, visit: FolderVisit, name: string, isLink: boolean): void {
    if ((visit.wants?.(name) ?? true) && this.#takes(folder, name)) visit.file(name, isLink);
  }

  #takes(folder: Folder, name: string): boolean {
    return folder.whole || this.#selector.takesFile(childOf(folder.path, name), folder.prefix + name);
  }

  async #enter(parent: Folder, name: string, real: string): Promise<void> {
    const [path, relative] = [childOf(parent.path, name), parent.prefix + name];
    const isMatched =
      this.#visitor.takesMatchedFolders && !this.#selection.includeWins && this.#selector.names(relative);
    const whole = parent.whole || (isMatched === true && this.#selector.takesFile(path, relative));
    if (!whole && !this.#selector.entersFolder(path, relative)) return;
    if (real !== path && !(this.#visitor.follows?.(path) ?? true)) return;
    const folder = { path: real, prefix: `${relative}/`, whole };
    if (await this.#visitor.skips?.(folder)) return;
    if (real !== path && this.#linked.has(real)) return;
    if (real !== path) this.#linked.add(real);
    await this.#descend(folder);
  }

  async #follow(folder: Folder, visit: FolderVisit, name: string): Promise<void> {
    const link = childOf(folder.path, name);
    const real = localFiles.realPath(link);
    if (real === undefined && isGarbled(name)) throw new Error(`the name of the symlink ${link} is not valid UTF-8`);
    if (real !== undefined && localFiles.kind(real) === "directory")
      return this.#selection.follow ? this.#enter(folder, name, real) : undefined;
    if (!this.#takes(folder, name)) return;
    if (real !== undefined) this.#visitor.follows?.(link);
    visit.file(name, true);
  }

  async #count(entries: number): Promise<void> {
    const endsTurn = (this.#spent.entries % ENTRIES_PER_TURN) + entries >= ENTRIES_PER_TURN;
    this.#spent.entries += entries;
    if (this.#spent.entries > MAX_ENTRIES) throw new Error(TOO_MANY);
    if (endsTurn) await new Promise((resolve) => setImmediate(resolve));
  }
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
