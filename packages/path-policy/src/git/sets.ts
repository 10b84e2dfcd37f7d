import { below, childOf, isWithin, nameOf, parentOf, perObject, stepsTo } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { matchesOnlySource, mayBeCredential, secrecyInPassing } from "../places/credentials.ts";
import type { GitSet, Selection } from "../types.ts";
import { onlyStaged } from "./only-staged.ts";
import { type GitQueries, type History, readsWorkTree } from "./queries.ts";
import { findRepository, type Repository, repositoryAt } from "./repository.ts";
import { lacksRevision, pathIn } from "./revisions.ts";
import { ignoresUntrackedSecrets } from "./untracked-secrets.ts";

const MAX_LOG_QUERIES = 10;

/** The submodules at or below `top` that are checked out. */
export async function submodulesOf(git: GitQueries, repository: Repository, top: string): Promise<Repository[]> {
  const paths = absolute(repository, top, (await git.index(repository)).submodules);
  return paths.flatMap((path) => repositoryAt(path) ?? []);
}

/** The absolute paths at or below `top` that Git would choose. One that ends in `/` stands for a whole folder. */
export async function chosenByGit(context: Context, top: string, set: GitSet, selection: Selection): Promise<string[]> {
  const own = await chosenInRepository(context, top, set, selection);
  const { submodules } = set;
  if (!submodules) return own;
  const inner: string[][] = [];
  // `top` may itself be a submodule of the repository above.
  for (const repository of [repositoryAt(top), findRepository(parentOf(top))].filter((one) => one !== undefined)) {
    for (const { root } of await submodulesOf(context.git, repository, top)) {
      if (submodules === "whole") inner.push([`${root}/`]);
      else if (root === top) inner.push(await chosenInRepository(context, root, { kind: submodules }, selection));
      else inner.push(await chosenByGit(context, root, { kind: submodules, submodules }, selection));
    }
  }
  return own.concat(...inner);
}

async function chosenInRepository(context: Context, top: string, set: GitSet, selection: Selection): Promise<string[]> {
  const repository = findRepository(top);
  // An earlier step may be `git init`, and then every file is untracked.
  if (!repository) return set.kind === "untracked" || set.kind === "stageable" ? [`${top}/`] : [];
  const { git } = context;
  const changed = async () => {
    const [changes, index] = await Promise.all([git.changes(repository, top), git.index(repository)]);
    // Git's status hides edits to unwatched files, but a reset overwrites them all the same.
    return [...changes.keys(), ...(set.watched ? [] : index.unwatched)];
  };

  async function choose(repository: Repository): Promise<string[]> {
    switch (set.kind) {
      case "tracked":
        return (await git.index(repository)).paths;
      case "changed":
        return changed();
      case "staged":
        return [...(await git.changes(repository, top))].flatMap(([path, status]) => (status[0] === " " ? [] : path));
      case "only-staged":
        return onlyStaged(git, repository, top, set.abandoned);
      case "ignored":
        return hasEntry(top) ? git.ignored(repository, top) : ignoredOnceMade(context, repository, top);
      case "none":
        return [];
      case "untracked":
        return git.untracked(repository, top, selection.ignored !== false);
      case "stageable":
        return (await Promise.all([changed(), stageableUntracked(context, repository, top, selection)])).flat();
      case "history":
        return git.printed(repository, top, withoutBlobs(set));
    }
  }
  return absolute(repository, top, await choose(repository));
}

/** The same, but it may leave out what is no credential or template. That mostly spares starting Git. */
export async function secretsChosenByGit(
  context: Context,
  top: string,
  set: GitSet,
  selection: Selection,
): Promise<string[]> {
  const repository = findRepository(top);
  // A symlink of any name may lead to a credential.
  if (!repository || set.submodules || selection.follow || selection.opensLinks)
    return chosenByGit(context, top, set, selection);
  if (set.kind !== "tracked" && set.kind !== "changed" && set.kind !== "stageable" && set.kind !== "history")
    return chosenByGit(context, top, set, selection);

  const index = await context.git.index(repository);
  const tracked = absolute(repository, top, candidates(context, top, index.paths));
  if (set.kind === "tracked") return tracked;

  const secrecy = (path: string) => secrecyInPassing(context.layout, top, path);
  const found = tracked.map(secrecy);
  const credentials = tracked.filter((_, at) => found[at]?.credential);
  // A template matters only if it is unsaved, and then it is among the changes.
  const templates = tracked.filter((path, at) => found[at]?.template && hasEntry(path));
  const changed = async () => {
    if (credentials.length === 0) return changedAmong(context, repository, templates);
    return absolute(repository, top, [...(await context.git.changes(repository, top)).keys()]);
  };

  if (set.kind === "stageable") {
    const addsNone = hasEntry(top) && !selection.ignored && (await ignoresUntrackedSecrets(context, repository, top));
    const untracked = addsNone ? [] : stageableUntracked(context, repository, top, selection);
    const [edited, added] = await Promise.all([changed(), untracked]);
    return [...edited, ...absolute(repository, top, added)];
  }

  if (set.kind === "changed" && set.indexed) {
    const held = new Set(tracked);
    return (await changed()).filter((path) => held.has(path));
  }

  // The changes include a staged removal, whose file the index no longer names.
  const history: History = set.kind === "changed" ? { kind: "history", query: "diff", revisions: [] } : set;
  const isPlainDiff = history.query === "diff" && history.revisions.length === 0;
  const isRemovedSource = matchesOnlySource(nameOf(top)) && tracked.length === 0 && !hasEntry(top);
  const [committed, edited] = await Promise.all([
    isRemovedSource || (isPlainDiff && !index.mayHaveStaged)
      ? []
      : inHistory(context, repository, top, history, credentials),
    readsWorkTree(history) ? changed() : [],
  ]);
  return [...committed.filter((path) => !secrecy(path)?.template), ...edited];
}

/** What a query prints from commits and the index. A credential that was since removed is printed all the same. */
async function inHistory(context: Context, repository: Repository, top: string, set: History, tracked: string[]) {
  const blobs = set.revisions.flatMap((revision) => pathIn(revision) || []);
  const named = absolute(repository, top, blobs);
  if (blobs.length > 0 && blobs.length === set.revisions.length) return named;
  if (lacksRevision(repository, withoutBlobs(set).revisions)) return [...named, ...tracked];
  try {
    // Only a log's latest commits are read, so each tracked credential is looked for by itself, however old.
    const scopes = set.query === "log" ? [top, ...tracked] : [top];
    if (scopes.length > MAX_LOG_QUERIES) return [...named, ...tracked];
    const printed = await Promise.all(scopes.map((scope) => context.git.printed(repository, scope, withoutBlobs(set))));
    return [...named, ...printed.flatMap((list) => absolute(repository, top, candidates(context, top, list)))];
  } catch (error) {
    // An earlier step, such as a fetch, may yet bring the revision.
    if (
      /bad revision|unknown revision|bad object|valid object|Invalid (?:revision|symmetric)|not have any commits/.test(
        String(error),
      )
    ) {
      return [...named, ...tracked];
    }
    throw error;
  }
}

function withoutBlobs(history: History): History {
  return { ...history, revisions: history.revisions.filter((revision) => pathIn(revision) === undefined) };
}

async function changedAmong(context: Context, repository: Repository, files: readonly string[]): Promise<string[]> {
  const unchanged = await Promise.all(files.map((file) => context.git.isUnchanged(repository, file)));
  return files.filter((_, at) => !unchanged[at]);
}

/** An earlier step may yet make a path that is missing. */
async function ignoredOnceMade(context: Context, repository: Repository, path: string): Promise<string[]> {
  const [index, rules] = [await context.git.index(repository), context.ignoreRules()];
  const relative = below(repository.root, path);
  const isIgnored = stepsTo(repository.root, path).some((step) => rules.verdict(step, true) === "ignored");
  return isIgnored && !index.trackingOf(relative) && !index.filesIn(relative) ? [relative] : [];
}

async function stageableUntracked(context: Context, repository: Repository, top: string, selection: Selection) {
  if (!hasEntry(top)) return [];
  const withIgnored = selection.ignored === true;
  const paths = await context.git.untracked(repository, top, withIgnored);
  // What is left as a folder here is a nested repository, of which only the commit is staged.
  return withIgnored ? paths : paths.filter((path) => !path.endsWith("/"));
}

const sifted = perObject((list: string[]) =>
  list.filter((path) => mayBeCredential(nameOf(path)) || /\.envs?\//i.test(path)),
);

/** Those of Git's paths that may be credentials, sifted once for as long as the list is remembered. */
function candidates(context: Context, top: string, list: string[]): string[] {
  return context.layout.credentialPlaces().touches(top) ? list : sifted(list);
}

function absolute({ root }: Repository, top: string, paths: readonly string[]): string[] {
  const scope = below(root, top);
  return paths.flatMap((path) => {
    if (scope === "" || isWithin(path, scope)) return childOf(root, path);
    // Git names the topmost untracked folder, which may lie above the one asked about.
    return path.endsWith("/") && scope.startsWith(path) ? `${top}/` : [];
  });
}
