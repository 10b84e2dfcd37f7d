import { below, childOf, folderOf, isGarbled, isWithin, lazy, memoise, nameOf, parentOf } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import { projectOf } from "./projects.ts";
import { hasLocalHistory } from "../git/refs.ts";
import { isRegenerable, type Project } from "./regenerable.ts";
import { findRepository, type Repository, repositoryAt } from "../git/repository.ts";
import { visitSelected } from "../walk/selected.ts";
import { SensitiveCollector } from "../walk/sensitive.ts";
import type { Inventory, Location, Selection } from "../types.ts";
import { gather, type View } from "../view.ts";
import { type Folder, type FolderVisit, narrows, type Visitor } from "../walk/walk.ts";

/** One checkout that the target lies in or holds, or all that lies outside any. */
interface Checkout {
  readonly repository: Repository | undefined;
  readonly project: Project;
  /** The names of the tracked files that would go, by their folder's path from the top level. */
  readonly taken: Map<string, string[]>;
  readonly changes: () => Promise<Map<string, string>>;
}

export function inventory(view: View, target: Location, selection: Selection): Promise<Inventory> {
  const result: Inventory = {
    files: 0,
    regenerable: [],
    unsaved: [],
    credentials: [],
    protected: [],
    repositories: [],
  };
  return gather(result, target, async () => {
    if (target.kind === "missing" && !selection.git) return;
    const stocktake = new Stocktake(view, target, selection, result);
    const top = { path: target.resolved, prefix: "", whole: !narrows(selection) };
    const isSkipped = target.kind === "directory" && !selection.git && (await stocktake.skips(top));
    if (!isSkipped) await visitSelected(view, target, selection, stocktake);
    await stocktake.finish();
  });
}

/** Sorts the files that a walk meets. Whatever Git does not vouch for, and no tool would make again, is unsaved. */
class Stocktake implements Visitor {
  readonly takesMatchedFolders = true;
  readonly #view: View;
  readonly #top: string;
  readonly #selection: Selection;
  readonly #result: Inventory;
  readonly #sensitive: SensitiveCollector;
  readonly #byFolder = new Map<string, Checkout>();
  readonly #checkouts = new Map<string | undefined, Checkout>();
  readonly #doomed: Repository[] = [];
  readonly #isScratch = memoise((folder) => this.#view.placeOf(folder) === "scratch");

  constructor(view: View, target: Location, selection: Selection, result: Inventory) {
    this.#view = view;
    this.#top = target.resolved;
    this.#selection = selection;
    this.#result = result;
    // A throw-away checkout is judged by its unsaved files, not by its `.git` or its agents' settings.
    this.#sensitive = new SensitiveCollector(view, this.#top, result, (path) =>
      this.#isScratch(parentOf(path)) ? view.protection.placeLabelOf(path) : view.protection.labelOf(path),
    );
  }

  async skips({ path, prefix, whole }: Folder): Promise<boolean> {
    if (whole) this.#requireUncut(prefix);
    const repository = whole && nameOf(path) === ".git" ? repositoryAt(parentOf(path)) : undefined;
    if (repository) {
      this.#doomed.push(repository);
      this.#sensitive.noteProtected(path);
      return true;
    }
    const { project } = await this.#checkoutOf(parentOf(path), () => true);
    if (!isRegenerable(project, path, true) || this.#holdsMoreThanOutput(path)) return false;
    if (whole) this.#sensitive.noteProtected(path);
    this.#result.regenerable.push(path);
    return true;
  }

  async visit({ path: folder, prefix }: Folder, has: (name: string) => boolean): Promise<FolderVisit> {
    const checkout = await this.#checkoutOf(folder, has);
    const { repository, project } = checkout;
    const relative = below(project.root, folder);
    const tracked = project.git?.index.filesIn(relative);
    const taken = checkout.taken.get(relative) ?? [];
    const noteSensitive = this.#sensitive.in(folder);
    const isScratch = !repository && this.#isScratch(folder);
    return {
      file: (name) => {
        const tracking = tracked?.get(name);
        if (tracking === "submodule") return;
        this.#requireUncut(prefix + name);
        this.#result.files++;
        noteSensitive(name);
        // Names that are not UTF-8 all look alike from here, so Git cannot vouch for one.
        if (tracking === "watched" && !isGarbled(name)) {
          if (taken.push(name) > 1) return;
          // Git works while the walk goes on. `finish` reports its failure.
          if (checkout.taken.size === 0) checkout.changes().catch(() => {});
          checkout.taken.set(relative, taken);
        } else if (!isScratch) this.#takeUntracked(checkout, childOf(folder, name));
      },
    };
  }

  follows(link: string): never {
    throw new Error(`it would follow the symlink ${link}`);
  }

  async finish(): Promise<void> {
    for (const { project, taken, changes } of this.#checkouts.values()) {
      if (taken.size === 0) continue;
      const takenIn = memoise((folder) => new Set(taken.get(folder)));
      for (const [relative, status] of await changes()) {
        if (!takenIn(folderOf(relative)).has(nameOf(relative))) continue;
        const path = childOf(project.root, relative);
        // A deletion is no work to lose, unless other contents were staged first.
        if (!/^(?: D|D )$/.test(status) || hasEntry(path)) this.#result.unsaved.push(path);
      }
    }
    this.#sensitive.noteIgnoredSecrets(this.#result.unsaved);
    for (const repository of this.#doomed) {
      if (await hasLocalHistory(this.#view.git, repository)) this.#result.repositories.push(repository.gitDir);
    }
  }

  /** The pieces of `notes old.bak` are other files. */
  #requireUncut(relative: string): void {
    if (this.#selection.cutsNames && /\s/.test(relative))
      throw new Error(`the name ${relative} would be cut at its blanks`);
  }

  #takeUntracked({ repository, project }: Checkout, path: string): void {
    // The pointer of a submodule or a linked worktree. Its history lies elsewhere.
    if (repository && path === childOf(repository.root, ".git")) return;
    if (isRegenerable(project, path, false)) this.#result.regenerable.push(path);
    else if (!this.#selection.git || hasEntry(path) || isGarbled(path)) this.#result.unsaved.push(path);
  }

  /** A folder may be named like output and yet be a checkout, or hold a workspace or a protected place. */
  #holdsMoreThanOutput(folder: string): boolean {
    const { roots } = this.#view.layout;
    const holdsProtected = this.#view.layout.protectedPlaces().touches(folder);
    return holdsProtected || roots.some((root) => isWithin(root, folder)) || hasEntry(`${folder}/.git`);
  }

  async #checkoutOf(folder: string, has: (name: string) => boolean): Promise<Checkout> {
    const known = this.#byFolder.get(folder);
    if (known) return known;
    const outer = this.#byFolder.get(parentOf(folder));
    const repository = outer
      ? ((has(".git") ? repositoryAt(folder) : undefined) ?? outer.repository)
      : findRepository(folder);
    const checkout = this.#checkouts.get(repository?.root) ?? (await this.#open(repository));
    this.#byFolder.set(folder, checkout);
    return checkout;
  }

  async #open(repository: Repository | undefined): Promise<Checkout> {
    const { git } = this.#view;
    const project = await projectOf(this.#view, repository, this.#top);
    const changes = lazy(async () => {
      if (!repository) return new Map<string, string>();
      return git.changes(repository, isWithin(this.#top, repository.root) ? this.#top : repository.root);
    });
    const checkout = { repository, project, taken: new Map(), changes };
    this.#checkouts.set(repository?.root, checkout);
    return checkout;
  }
}
