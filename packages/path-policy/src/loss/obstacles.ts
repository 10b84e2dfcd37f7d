import { lstatSync } from "node:fs";
import { type Arrival, below, childOf, globTest, isWithin, memoise, nameOf, stepsTo } from "@piexis/shared";
import { hasEntry, realPath } from "@piexis/shared/disk";
import { type Incoming, incomingFrom } from "../git/incoming.ts";
import { hasContents } from "../git/objects.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import { chosenByGit, submodulesOf } from "../git/sets.ts";
import type { GitSet, Obstacles, Scope, Selection } from "../types.ts";
import { gather, type Context } from "../context.ts";
import { inventory } from "./inventory.ts";
import { strippedFiles } from "./uncommitted.ts";

/** A part of one checkout, and what arrives there. */
interface Site {
  readonly context: Context;
  readonly repository: Repository;
  readonly top: string;
  readonly selection: Selection;
  readonly arrival: Arrival;
}

export function obstacles(
  context: Context,
  folder: string,
  { target, selection }: Scope,
  arrival: Arrival,
): Promise<Obstacles> {
  const result: Obstacles = { arriving: [], unsaved: [] };
  return gather(result, target, async () => {
    const top = target.resolved;
    const repository = findRepository(realPath(folder));
    if (repository && isWithin(top, repository.root))
      await inspect({ context, repository, top, selection, arrival }, result);
  });
}

async function inspect(site: Site, result: Obstacles): Promise<void> {
  const { context, repository, top, arrival } = site;
  const [usurping, ...lists] = await Promise.all([
    usurpers(site),
    ...arrival.revisions.map((one) => incomingFrom(context.git, repository, top, one)),
  ]);
  const incoming = lists.flatMap((list) => list ?? []).filter(({ path }) => isSelected(site.selection, path));
  for (const { path, entry } of incoming) if (entry) result.arriving.push(childOf(repository.root, path));
  const blocking = [...(await inTheWay(site, incoming)), ...usurping];
  if (blocking.length > 0)
    result.unsaved = result.unsaved.concat(await workIn(site, { kind: "tracked" }, async () => blocking));
  result.unsaved.push(...(await strippedAmong(site, async () => incoming.map(({ path }) => path))));
  // A reset that comes only if a merge fails is no reason to hold it.
  if (arrival.restores === "always") result.unsaved.push(...(await hiddenEdits(site)));
  if (arrival.stores) result.unsaved.push(...(await strippedOnceStored(site, arrival.stores)));
  if (arrival.submodules) await inspectSubmodules(site, incoming, result);
}

async function workIn({ context, repository }: Site, git: GitSet, choose?: typeof chosenByGit): Promise<string[]> {
  const { unsaved, repositories, problem } = await inventory(context, context.locate(repository.root), { git }, choose);
  if (problem) throw new Error(problem);
  return [...unsaved, ...repositories];
}

/** A submodule is moved to the commit that arrives for it, or else to the one that the index names. */
async function inspectSubmodules(site: Site, incoming: readonly Incoming[], result: Obstacles): Promise<void> {
  const { git } = site.context;
  for (const repository of await submodulesOf(git, site.repository, site.top)) {
    const relative = below(site.repository.root, repository.root);
    const arriving = incoming.flatMap(({ path, entry }) => (path === relative && entry?.isSubmodule ? entry.id : []));
    const names = arriving.length > 0 ? arriving : (await git.staged(site.repository, repository.root)).values();
    const revisions = [...names].map((name) => ({ name, part: "tree" }) as const);
    const inner = { ...site, repository, top: repository.root, arrival: { ...site.arrival, revisions } };
    await inspect(inner, result);
    // Git resets a submodule that it moves, and minds only what is staged there.
    if (site.arrival.restores !== "on-failure" && incoming.some(({ path }) => path === relative))
      result.unsaved.push(...(await workIn(inner, { kind: "changed" })));
  }
}

function isSelected({ include, excludeFiles = [] }: Selection, path: string): boolean {
  const matches = (glob: string) => globTest(glob)(nameOf(path));
  return (include?.some(matches) ?? true) && !excludeFiles.some(matches);
}

/** Gives the test for what stands where a file must go: an entry of that name, or a file in the place of its folder. */
function occupantFinder(root: string): (path: string) => string | undefined {
  const statsOf = memoise((path) => lstatSync(path, { throwIfNoEntry: false }));
  return (path) => {
    const end = stepsTo(root, path).find((step) => !statsOf(step)?.isDirectory());
    return end === undefined ? `${path}/` : statsOf(end) && end;
  };
}

/** The entries that Git would remove to make room for what arrives. One that ends in `/` is a whole folder. */
async function inTheWay({ context, repository, arrival }: Site, incoming: readonly Incoming[]): Promise<string[]> {
  const occupantOf = occupantFinder(repository.root);
  const found = new Set<string>();
  for (const { path: relative, entry } of incoming) {
    const path = childOf(repository.root, relative);
    const occupant = entry && occupantOf(path);
    if (!entry || !occupant || (entry.isSubmodule && occupant.endsWith("/"))) continue;
    const isTracked = (await context.git.index(repository)).trackingOf(relative) !== undefined;
    if (occupant !== path || !(isTracked || hasContents(path, entry.id))) found.add(occupant);
  }
  if (arrival.forced) return [...found];
  const unguarded: string[][] = [];
  for (const path of Array.from(found, (entry) => entry.replace(/\/$/, ""))) {
    const ignored = await context.git.ignored(repository, path);
    // Nor does Git mind the staged files and the submodules in a folder that has to make way for a file.
    if (found.has(`${path}/`)) unguarded.push(await chosenByGit(context, path, { kind: "staged" }, {}));
    const submodules = await submodulesOf(context.git, repository, path);
    unguarded.push([
      ...ignored.map((name) => childOf(repository.root, name)),
      ...submodules.map(({ root }) => `${root}/`),
    ]);
  }
  return unguarded.flat();
}

/** The folders that have taken the place of a tracked file, and the files that have taken a folder's. A reset removes them. */
async function usurpers({ context, repository, top, selection, arrival }: Site): Promise<string[]> {
  if (!arrival.restores) return [];
  const occupantOf = occupantFinder(repository.root);
  return [...(await context.git.changes(repository, top))].flatMap(([relative, status]) => {
    const path = childOf(repository.root, relative);
    const occupant = status.includes("D") && isSelected(selection, relative) ? occupantOf(path) : undefined;
    return occupant === undefined || occupant === path ? [] : occupant;
  });
}

async function strippedAmong(
  { context, repository, top }: Site,
  list: () => Promise<Iterable<string>>,
): Promise<string[]> {
  const stripped = await strippedFiles(context, repository, top);
  const listed = new Set(stripped.length > 0 ? await list() : []);
  return stripped.filter((path) => listed.has(below(repository.root, path)));
}

const strippedChanges = (site: Site): Promise<string[]> =>
  strippedAmong(site, async () => (await site.context.git.changes(site.repository, site.top)).keys());

/** Once Git has stored a file it takes it for saved, and replaces it, though a filter has kept a part back. */
async function strippedOnceStored(site: Site, added: readonly string[]): Promise<string[]> {
  const untracked = added.length > 0 ? await strippedFiles(site.context, site.repository, site.top, true) : [];
  const places = added.map((path) => realPath(path));
  return [...(await strippedChanges(site)), ...untracked.filter((path) => places.some((top) => isWithin(path, top)))];
}

/** The edits that a reset overwrites, and that Git cannot see and so does not stash. */
async function hiddenEdits(site: Site): Promise<string[]> {
  const { context, repository, top } = site;
  const found = await strippedChanges(site);
  for (const relative of (await context.git.index(repository)).assumedUnchanged) {
    const path = childOf(repository.root, relative);
    if (!isWithin(path, top) || !hasEntry(path)) continue;
    if (!hasContents(path, (await context.git.staged(repository, path)).get(relative) ?? "")) found.push(path);
  }
  return found;
}
