import { lstatSync } from "node:fs";
import { type Arrival, below, childOf, globTest, isWithin, memoise, nameOf, stepsTo } from "@piexis/shared";
import { hasEntry, realPath } from "@piexis/shared/disk";
import { type Incoming, incomingFrom } from "../git/incoming.ts";
import { hasContents } from "../git/objects.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import { submodulesOf } from "../git/sets.ts";
import type { Obstacles, Scope, Selection } from "../types.ts";
import { gather, type Context } from "../context.ts";
import { inventory } from "./inventory.ts";
import { projectOf } from "./projects.ts";
import { isRegenerable, outputAround } from "./regenerable.ts";
import { searchFolders } from "./shallow-first.ts";
import { strippedFiles } from "./uncommitted.ts";

// These files are copied before each pull, which must stay quick.
const MAX_EXPOSED_ENTRIES = 2000;
const MAX_EXPOSED_FILES = 200;
const MAX_EXPOSED_BYTES = 16 * 1024 * 1024;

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
  const result: Obstacles = { arriving: [], unsaved: [], exposed: [] };
  return gather(result, target, async () => {
    const top = target.resolved;
    const repository = findRepository(realPath(folder));
    if (repository && isWithin(top, repository.root))
      await inspect({ context, repository, top, selection, arrival }, result);
  });
}

async function inspect(site: Site, result: Obstacles): Promise<void> {
  const { context, repository, top, arrival } = site;
  const lists = await Promise.all(arrival.revisions.map((one) => incomingFrom(context.git, repository, top, one)));
  const incoming = lists.flatMap((list) => list ?? []).filter(({ path }) => isSelected(site.selection, path));
  for (const { path, entry } of incoming) if (entry) result.arriving.push(childOf(repository.root, path));
  const blocking = await inTheWay(site, incoming, await restored(site));
  if (blocking.length > 0) {
    const listed = async () => blocking;
    const taken = await inventory(context, context.locate(repository.root), { git: { kind: "tracked" } }, listed);
    if (taken.problem) throw new Error(taken.problem);
    result.unsaved = result.unsaved.concat(taken.unsaved);
  }
  result.unsaved.push(...(await hiddenEdits(site, incoming)));
  const isUnseen = arrival.unseen || lists.includes(undefined);
  if (isUnseen) result.exposed.push(...(await exposed(site)));
  if (arrival.submodules) await inspectSubmodules(site, incoming, result);
}

/** A submodule is moved to the commit that arrives for it, or else to the one that the index names. */
async function inspectSubmodules(site: Site, incoming: readonly Incoming[], result: Obstacles): Promise<void> {
  const { git } = site.context;
  for (const repository of await submodulesOf(git, site.repository, site.top)) {
    const relative = below(site.repository.root, repository.root);
    const arriving = incoming.flatMap(({ path, entry }) => (path === relative && entry?.isSubmodule ? entry.id : []));
    const names = arriving.length > 0 ? arriving : (await git.staged(site.repository, repository.root)).values();
    const revisions = [...names].map((name) => ({ name, part: "tree" }) as const);
    await inspect({ ...site, repository, top: repository.root, arrival: { ...site.arrival, revisions } }, result);
  }
}

function isSelected({ include, excludeFiles = [] }: Selection, path: string): boolean {
  const matches = (glob: string) => globTest(glob)(nameOf(path));
  return (include?.some(matches) ?? true) && !excludeFiles.some(matches);
}

/** The changed files that Git puts back. Something else may have taken the place of one, or of its folder. */
async function restored({ context, repository, top, selection, arrival }: Site): Promise<string[]> {
  if (!arrival.restores) return [];
  const changes = [...(await context.git.changes(repository, top))];
  return changes.flatMap(([path, status]) => (status.includes("D") && isSelected(selection, path) ? path : []));
}

/** The entries that Git would remove to make room. One that ends in `/` is a whole folder. */
async function inTheWay(site: Site, incoming: readonly Incoming[], restored: readonly string[]): Promise<string[]> {
  const { context, repository, arrival } = site;
  const { root } = repository;
  const statsOf = memoise((path) => lstatSync(path, { throwIfNoEntry: false }));
  const found = new Set<string>();

  /** Notes a file where a folder must go, or the reverse. Says whether there is a file at the path itself. */
  function meetsFile(path: string, isSubmodule = false): boolean {
    const end = stepsTo(root, path).find((step) => !statsOf(step)?.isDirectory());
    if (end === undefined && !isSubmodule) found.add(`${path}/`);
    if (end === undefined || statsOf(end) === undefined) return false;
    if (end !== path) found.add(end);
    return end === path;
  }

  for (const relative of restored) meetsFile(childOf(root, relative));
  for (const { path: relative, entry } of incoming) {
    const path = childOf(root, relative);
    if (!entry || !meetsFile(path, entry.isSubmodule)) continue;
    const isTracked = (await context.git.index(repository)).trackingOf(relative) !== undefined;
    if (!isTracked && !hasContents(path, entry.id)) found.add(path);
  }
  if (arrival.forced) return [...found];
  const ignored: string[][] = [];
  for (const path of found) ignored.push(await context.git.ignored(repository, path.replace(/\/$/, "")));
  return ignored.flat().map((relative) => childOf(root, relative));
}

/** Git takes these files for unchanged, and so overwrites them without a word. */
async function hiddenEdits(
  { context, repository, top, arrival }: Site,
  incoming: readonly Incoming[],
): Promise<string[]> {
  if (incoming.length === 0 && !arrival.restores) return [];
  const { git } = context;
  const stripped = await strippedFiles(context, repository, top);
  const changed = arrival.restores ? (await git.changes(repository, top)).keys() : [];
  const rewritten = new Set(stripped.length > 0 ? [...incoming.map(({ path }) => path), ...changed] : []);
  const found = stripped.filter((path) => rewritten.has(below(repository.root, path)));
  for (const relative of arrival.restores ? (await git.index(repository)).assumedUnchanged : []) {
    const path = childOf(repository.root, relative);
    if (!isWithin(path, top) || !hasEntry(path)) continue;
    if (!hasContents(path, (await git.staged(repository, path)).get(relative) ?? "")) found.push(path);
  }
  return found;
}

/** The unsaved files that a revision which we have not seen could overwrite: the shallow and small ones of them. */
async function exposed({ context, repository, top, arrival }: Site): Promise<string[]> {
  const [project, others] = await Promise.all([
    projectOf(context, repository, top),
    arrival.forced ? context.git.untracked(repository, top, true) : context.git.ignored(repository),
  ]);
  const paths = others.map((relative) => childOf(repository.root, relative)).filter((path) => isWithin(path, top));
  const files = paths.filter((path) => !path.endsWith("/"));
  const folders = paths.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1));
  const mayHoldWork = (folder: string) => !outputAround(project, folder, true) && !hasEntry(`${folder}/.git`);
  await searchFolders(folders.filter(mayHoldWork), MAX_EXPOSED_ENTRIES, (folder, entries) => {
    if (!mayHoldWork(folder)) return false;
    files.push(...entries.filter((entry) => !entry.isDirectory()).map(({ name }) => childOf(folder, name)));
    return true;
  });
  let bytes = 0;
  return [...new Set(files)]
    .slice(0, MAX_EXPOSED_ENTRIES)
    .filter((path) => !isRegenerable(project, path))
    .slice(0, MAX_EXPOSED_FILES)
    .map((path) => ({ path, size: lstatSync(path, { throwIfNoEntry: false })?.size ?? Infinity }))
    .sort((one, other) => one.size - other.size)
    .flatMap(({ path, size }) => ((bytes += size) <= MAX_EXPOSED_BYTES ? path : []));
}
