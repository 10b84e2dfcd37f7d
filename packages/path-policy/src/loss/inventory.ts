import { below, childOf, folderOf, isGarbled, isWithin, memoise, nameOf, parentOf, stepsTo } from "@piexis/shared";
import { hasEntry, stampOf } from "@piexis/shared/disk";
import { gather, type Context } from "../context.ts";
import { hasLocalHistory } from "../git/refs.ts";
import { findRepository, type Repository, repositoryAt } from "../git/repository.ts";
import type { chosenByGit } from "../git/sets.ts";
import { mayBeProtected } from "../places/protection.ts";
import type { Inventory, Location, Selection } from "../types.ts";
import { plainFinder } from "../walk/plain.ts";
import { visitSelected } from "../walk/selected.ts";
import { sensitiveCollector } from "../walk/sensitive.ts";
import { type Folder, type FolderVisit, narrows } from "../walk/walk.ts";
import { type Project, projectOf } from "./projects.ts";
import { isRegenerable, outputAround } from "./regenerable.ts";
import { uncommitted } from "./uncommitted.ts";
import { foldersWithWork } from "./valuables.ts";

/** One checkout that the target lies in or holds, or all that lies outside any. */
interface Checkout {
  readonly repository: Repository | undefined;
  readonly project: Project;
  /** The names of the tracked files that would go, by their folder's path from the top level. */
  readonly taken: Map<string, string[]>;
  /** The folders that would go with all that Git tracks in them. */
  readonly takenWhole: Set<string>;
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
    const visitor = createVisitor(context, target.resolved, selection, result);
    const top = { path: target.resolved, prefix: "", whole: !narrows(selection) };
    const isSkipped = target.kind === "directory" && !selection.git && (await visitor.skips(top));
    if (!isSkipped) await visitSelected(context, target, selection, visitor, choose);
    await visitor.finish();
  });
}

/** Sorts the files that a walk meets. Whatever Git does not vouch for, and no tool would make again, is unsaved. */
function createVisitor(context: Context, top: string, selection: Selection, result: Inventory) {
  const byFolder = new Map<string, Checkout>();
  const checkouts = new Map<string | undefined, Checkout>();
  const doomed: Repository[] = [];
  /** The folders of output that lead to a checkout or a valuable file, each with the project whose output it is. */
  const leads = new Map<string, Project>();
  const isInScratch = memoise((folder) => context.placeOf(folder) === "scratch");
  // A throw-away checkout is judged by its unsaved files, not by its `.git` or its agents' settings.
  const sensitive = sensitiveCollector(context, top, result, (path) =>
    isInScratch(parentOf(path)) ? context.protection().placeLabelOf(path) : context.protection().labelOf(path),
  );

  const plainFilesIn = plainFinder(context, top, { name: "inventory", untracked: true, wants: mayBeProtected });

  /** Whether a folder is in the target's own checkout, and only a name could protect anything at or below it. */
  function isOrdinary({ project: { root } }: Checkout, folder: string): boolean {
    const { protection } = context;
    if (!isWithin(top, root) || folder.includes("/.", root.length)) return false;
    return !protection().labelOf(folder) && !protection().filterFor(folder)("");
  }

  async function skips({ path, prefix, whole }: Folder): Promise<boolean> {
    if (whole) requireUncut(prefix);
    const repository = whole && nameOf(path) === ".git" ? repositoryAt(parentOf(path)) : undefined;
    if (repository) {
      doomed.push(repository);
      if (!isInOutput(path)) sensitive.noteProtected(path);
      return true;
    }
    const checkout = await checkoutOf(parentOf(path), () => true);
    const plainFiles = whole && !selection.git && !selection.cutsNames ? await plainFilesIn(path) : undefined;
    if (plainFiles !== undefined && isOrdinary(checkout, path)) {
      result.files += plainFiles;
      checkout.takenWhole.add(below(checkout.project.root, path));
      return true;
    }
    const { project } = checkout;
    const output = outputAround(project, path, true);
    if (output === undefined || holdsOurPlaces(path)) return false;
    if (leads.get(parentOf(path)) !== project) {
      for (const found of await foldersWithWork(project, output, path))
        for (const step of stepsTo(parentOf(path), found)) leads.set(step, project);
    }
    if (leads.has(path)) return false;
    if (whole) sensitive.noteProtected(path);
    result.regenerable.push(path);
    return true;
  }

  async function visit({ path: folder, prefix, whole }: Folder, has: (name: string) => boolean): Promise<FolderVisit> {
    const checkout = await checkoutOf(folder, has);
    const { repository, project } = checkout;
    const relative = below(project.root, folder);
    const tracked = project.git?.index.filesIn(relative);
    const taken = checkout.taken.get(relative) ?? [];
    const noteSensitive = isInOutput(folder) ? undefined : sensitive.inFolder(folder);
    const isInner = whole && folder === repository?.root && isWithin(folder, top) && !holdsWorkspace(folder);
    const isScratch = !repository && isInScratch(folder);
    return {
      file: (name) => {
        const tracking = tracked?.get(name);
        // The pointer of a submodule or a linked worktree that goes whole. Its history lies elsewhere.
        if (tracking === "submodule" || (name === ".git" && isInner)) return;
        requireUncut(prefix + name);
        result.files++;
        noteSensitive?.(name);
        // Names that are not UTF-8 all look alike from here, so Git cannot vouch for one.
        if (tracking === "watched" && !isGarbled(name)) {
          if (taken.push(name) > 1) return;
          // Git works while the walk goes on. `finish` reports its failure.
          if (repository && checkout.taken.size === 0 && checkouts.size === 1)
            context.git.changes(repository, checkout.top).catch(() => {});
          checkout.taken.set(relative, taken);
        } else if (!isScratch) takeUntracked(checkout, childOf(folder, name));
      },
    };
  }

  function follows(link: string): never {
    throw new Error(`it would follow the symlink ${link}`);
  }

  async function finish(): Promise<void> {
    for (const { repository, taken, takenWhole, top } of checkouts.values()) {
      if (!repository || taken.size + takenWhole.size === 0) continue;
      const takenIn = memoise((folder) => new Set(taken.get(folder)));
      const isInWhole = (relative: string): boolean =>
        relative !== "" && (takenWhole.has(relative) || isInWhole(folderOf(relative)));
      const isTaken = (relative: string) =>
        takenIn(folderOf(relative)).has(nameOf(relative)) ||
        (isInWhole(folderOf(relative)) && stampOf(childOf(repository.root, relative)) !== undefined);
      for (const path of await uncommitted(context, repository, top, isTaken)) result.unsaved.push(path);
    }
    sensitive.noteIgnoredSecrets(result.unsaved);
    for (const repository of doomed) {
      if (await hasLocalHistory(context.git, repository)) result.repositories.push(repository.gitDir);
    }
  }

  /** The pieces of `notes old.bak` are other files. */
  function requireUncut(relative: string): void {
    if (selection.cutsNames && /\s/.test(relative)) throw new Error(`the name ${relative} would be cut at its blanks`);
  }

  function takeUntracked({ repository, project }: Checkout, path: string): void {
    // A pointer holds no work.
    if (repository && path === childOf(repository.root, ".git")) return;
    if (isRegenerable(project, path)) result.regenerable.push(path);
    else if (!selection.git || hasEntry(path) || isGarbled(path)) result.unsaved.push(path);
  }

  /** A clone among the dependencies is judged by its work alone, not by its `.git` or its sample keys. */
  function isInOutput(path: string): boolean {
    return leads.size > 0 && stepsTo(parentOf(top), path).some((step) => leads.has(step));
  }

  /** A folder may be named like output and yet hold a workspace or a protected place. */
  function holdsOurPlaces(folder: string): boolean {
    return context.layout.protectedPlaces().touches(folder) || holdsWorkspace(folder);
  }

  function holdsWorkspace(folder: string): boolean {
    return context.layout.roots.some((root) => isWithin(root, folder));
  }

  async function checkoutOf(folder: string, has: (name: string) => boolean): Promise<Checkout> {
    const known = byFolder.get(folder);
    if (known) return known;
    const outer = byFolder.get(parentOf(folder));
    const repository = outer
      ? ((has(".git") ? repositoryAt(folder) : undefined) ?? outer.repository)
      : findRepository(folder);
    const checkout = checkouts.get(repository?.root) ?? (await open(repository));
    byFolder.set(folder, checkout);
    return checkout;
  }

  async function open(repository: Repository | undefined): Promise<Checkout> {
    const project = await projectOf(context, repository, top);
    const part = isWithin(top, project.root) ? top : project.root;
    const checkout = { repository, project, taken: new Map(), takenWhole: new Set<string>(), top: part };
    checkouts.set(repository?.root, checkout);
    return checkout;
  }

  return { takesMatchedFolders: true, skips, visit, follows, finish };
}
