import { below, childOf, folderOf, isGarbled, isWithin, memoise, nameOf, parentOf, stepsTo } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import { type Project, projectOf } from "./projects.ts";
import { hasLocalHistory } from "../git/refs.ts";
import { isRegenerable, outputAround } from "./regenerable.ts";
import { uncommitted } from "./uncommitted.ts";
import { foldersWithWork } from "./valuables.ts";
import type { chosenByGit } from "../git/sets.ts";
import { findRepository, type Repository, repositoryAt } from "../git/repository.ts";
import { visitSelected } from "../walk/selected.ts";
import { sensitiveCollector } from "../walk/sensitive.ts";
import type { Inventory, Location, Selection } from "../types.ts";
import { gather, type Context } from "../context.ts";
import { type Folder, type FolderVisit, narrows, type Visitor } from "../walk/walk.ts";

/** One checkout that the target lies in or holds, or all that lies outside any. */
interface Checkout {
  readonly repository: Repository | undefined;
  readonly project: Project;
  /** The names of the tracked files that would go, by their folder's path from the top level. */
  readonly taken: Map<string, string[]>;
  /** The part of it that the target covers. */
  readonly top: string;
}

export function inventory(
  context: Context,
  target: Location,
  selection: Selection,
  choose?: typeof chosenByGit,
): Promise<Inventory> {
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
    const visitor = new InventoryVisitor(context, target, selection, result);
    const top = { path: target.resolved, prefix: "", whole: !narrows(selection) };
    const isSkipped = target.kind === "directory" && !selection.git && (await visitor.skips(top));
    if (!isSkipped) await visitSelected(context, target, selection, visitor, choose);
    await visitor.finish();
  });
}

/** Sorts the files that a walk meets. Whatever Git does not vouch for, and no tool would make again, is unsaved. */
class InventoryVisitor implements Visitor {
  readonly takesMatchedFolders = true;
  readonly #context: Context;
  readonly #top: string;
  readonly #selection: Selection;
  readonly #result: Inventory;
  readonly #sensitive: ReturnType<typeof sensitiveCollector>;
  readonly #byFolder = new Map<string, Checkout>();
  readonly #checkouts = new Map<string | undefined, Checkout>();
  readonly #doomed: Repository[] = [];
  /** The folders of output that lead to a checkout or a valuable file, each with the project whose output it is. */
  readonly #leads = new Map<string, Project>();
  readonly #isScratch = memoise((folder) => this.#context.placeOf(folder) === "scratch");

  constructor(context: Context, target: Location, selection: Selection, result: Inventory) {
    this.#context = context;
    this.#top = target.resolved;
    this.#selection = selection;
    this.#result = result;
    // A throw-away checkout is judged by its unsaved files, not by its `.git` or its agents' settings.
    this.#sensitive = sensitiveCollector(context, this.#top, result, (path) =>
      this.#isScratch(parentOf(path)) ? context.protection.placeLabelOf(path) : context.protection.labelOf(path),
    );
  }

  async skips({ path, prefix, whole }: Folder): Promise<boolean> {
    if (whole) this.#requireUncut(prefix);
    const repository = whole && nameOf(path) === ".git" ? repositoryAt(parentOf(path)) : undefined;
    if (repository) {
      this.#doomed.push(repository);
      if (!this.#isInOutput(path)) this.#sensitive.noteProtected(path);
      return true;
    }
    const { project } = await this.#checkoutOf(parentOf(path), () => true);
    const output = outputAround(project, path, true);
    if (output === undefined || this.#holdsOurPlaces(path)) return false;
    if (this.#leads.get(parentOf(path)) !== project) {
      for (const found of await foldersWithWork(project, output, path))
        for (const step of stepsTo(parentOf(path), found)) this.#leads.set(step, project);
    }
    if (this.#leads.has(path)) return false;
    if (whole) this.#sensitive.noteProtected(path);
    this.#result.regenerable.push(path);
    return true;
  }

  async visit({ path: folder, prefix, whole }: Folder, has: (name: string) => boolean): Promise<FolderVisit> {
    const checkout = await this.#checkoutOf(folder, has);
    const { repository, project } = checkout;
    const relative = below(project.root, folder);
    const tracked = project.git?.index.filesIn(relative);
    const taken = checkout.taken.get(relative) ?? [];
    const noteSensitive = this.#isInOutput(folder) ? undefined : this.#sensitive.inFolder(folder);
    const isInner =
      whole && folder === repository?.root && isWithin(folder, this.#top) && !this.#holdsWorkspace(folder);
    const isScratch = !repository && this.#isScratch(folder);
    return {
      file: (name) => {
        const tracking = tracked?.get(name);
        // The pointer of a submodule or a linked worktree that goes whole. Its history lies elsewhere.
        if (tracking === "submodule" || (name === ".git" && isInner)) return;
        this.#requireUncut(prefix + name);
        this.#result.files++;
        noteSensitive?.(name);
        // Names that are not UTF-8 all look alike from here, so Git cannot vouch for one.
        if (tracking === "watched" && !isGarbled(name)) {
          if (taken.push(name) > 1) return;
          // Git works while the walk goes on. `finish` reports its failure.
          if (repository && checkout.taken.size === 0 && this.#checkouts.size === 1)
            this.#context.git.changes(repository, checkout.top).catch(() => {});
          checkout.taken.set(relative, taken);
        } else if (!isScratch) this.#takeUntracked(checkout, childOf(folder, name));
      },
    };
  }

  follows(link: string): never {
    throw new Error(`it would follow the symlink ${link}`);
  }

  async finish(): Promise<void> {
    for (const { repository, taken, top } of this.#checkouts.values()) {
      if (!repository || taken.size === 0) continue;
      const takenIn = memoise((folder) => new Set(taken.get(folder)));
      const isTaken = (relative: string) => takenIn(folderOf(relative)).has(nameOf(relative));
      for (const path of await uncommitted(this.#context, repository, top, isTaken)) this.#result.unsaved.push(path);
    }
    this.#sensitive.noteIgnoredSecrets(this.#result.unsaved);
    for (const repository of this.#doomed) {
      if (await hasLocalHistory(this.#context.git, repository)) this.#result.repositories.push(repository.gitDir);
    }
  }

  /** The pieces of `notes old.bak` are other files. */
  #requireUncut(relative: string): void {
    if (this.#selection.cutsNames && /\s/.test(relative))
      throw new Error(`the name ${relative} would be cut at its blanks`);
  }

  #takeUntracked({ repository, project }: Checkout, path: string): void {
    // A pointer holds no work.
    if (repository && path === childOf(repository.root, ".git")) return;
    if (isRegenerable(project, path)) this.#result.regenerable.push(path);
    else if (!this.#selection.git || hasEntry(path) || isGarbled(path)) this.#result.unsaved.push(path);
  }

  /** A clone among the dependencies is judged by its work alone, not by its `.git` or its sample keys. */
  #isInOutput(path: string): boolean {
    return this.#leads.size > 0 && stepsTo(parentOf(this.#top), path).some((step) => this.#leads.has(step));
  }

  /** A folder may be named like output and yet hold a workspace or a protected place. */
  #holdsOurPlaces(folder: string): boolean {
    return this.#context.layout.protectedPlaces().touches(folder) || this.#holdsWorkspace(folder);
  }

  #holdsWorkspace(folder: string): boolean {
    return this.#context.layout.roots.some((root) => isWithin(root, folder));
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
    const project = await projectOf(this.#context, repository, this.#top);
    const top = isWithin(this.#top, project.root) ? this.#top : project.root;
    const checkout = { repository, project, taken: new Map(), top };
    this.#checkouts.set(repository?.root, checkout);
    return checkout;
  }
}
