import { lstatSync } from "node:fs";
import type { Location } from "@piexis/path-policy";
import { attempt, below, globTest, isWithin, nameOf, perObject } from "@piexis/shared";
import { localFiles, realPath } from "@piexis/shared/disk";
import type { Selection } from "@piexis/shell-analyzer";
import type { CallAnalysis } from "../calls/analysis.ts";
import type { EffectOf } from "../calls/call.ts";
import { filesDefining, type GatheredCall } from "../facts/digests.ts";
import type { GatheredEffect } from "../facts/facts.ts";

/**
 * One thing that a call does at a path, of those that could make the verdict on another call wrong. It `rewrites` one
 * file, whose new text `rewrites.ts` weighs, and `writes` anything else.
 */
export interface Mark {
  readonly does: "brings-work" | "stages" | "removes" | "links" | "writes" | "rewrites" | "uses" | "runs";
  readonly path: string;
  /** Which files below the path it reaches. */
  readonly selection?: Selection | undefined;
  /** The file or folder that it puts there. */
  readonly from?: string | undefined;
  /** The work that it brings may be tracked by Git when it has arrived. */
  readonly isStaged?: boolean;
  /** The unsaved files that it leaves alone only because Git does not track them. */
  readonly spares?: () => Promise<readonly string[]>;
  /** It uses only the text of this file, or the names in this folder. */
  readonly isShallow?: boolean;
  /** The path at which the disk will show that it has happened, if not `path`. */
  readonly witness?: string;
  /** Set if the disk may look the same afterwards. */
  readonly leavesNoTrace?: boolean;
}

/** A folder stays the same while its entries come and go. */
export function versionAt({ path, witness = path }: Mark): string | undefined {
  const stats = attempt(() => lstatSync(witness, { bigint: true, throwIfNoEntry: false }));
  return stats && `${stats.ino}:${stats.isDirectory() ? stats.birthtimeNs : `${stats.size}:${stats.ctimeNs}`}`;
}

function marksOfDelete(removal: EffectOf<"delete">, { resolved, kind }: Location, globbedIn?: Location): Mark[] {
  if (globbedIn === undefined) return [{ does: "removes", path: resolved, selection: removal.recursive }];
  // The shell expands the glob later, and may find more. Only one that has matched nothing still shows its pattern.
  const include = kind === "missing" ? [nameOf(resolved)] : undefined;
  const maxDepth = removal.recursive || removal.movedTo ? undefined : depthOf(globbedIn.resolved, resolved);
  return [{ does: "removes", path: globbedIn.resolved, selection: { include, maxDepth }, witness: resolved }];
}

const linksOf = perObject(
  ({ writes }: CallAnalysis) => new Set(writes.flatMap(({ path, from }) => (from ? path : []))),
);
const deletesOf = perObject(
  ({ effects }: CallAnalysis) => new Set(effects.flatMap((one) => (one.kind === "delete" ? one.path : []))),
);

function marksOfWrite({ lookup, analysis }: GatheredCall, write: EffectOf<"write">, location: Location): Mark[] {
  const { resolved: path, written, kind } = location;
  const { from, mode, recursive } = write;
  if (mode === "permissions" || kind === "other" || (mode === "create" && kind === "file")) return [];
  const entryAt = (place: string) => lookup.disk.locate(place, { keepLink: true, forRead: true, unshown: true });
  // A folder that is copied or moved may hold links.
  const source = from === undefined ? undefined : entryAt(from);
  const mayLink = source ? source.kind !== "file" : !write.redirect && linksOf(analysis).has(write.path ?? "");
  const leavesNoTrace = kind === "directory" || (kind === "missing" && deletesOf(analysis).has(write.path));
  const marks: Mark[] = [];
  if (mayLink) {
    const entry = entryAt(written);
    // Another step of the call could put a link into the folder first.
    const isAsItStands = source?.kind === "directory" && kind === "missing" && linksOf(analysis).size <= 1;
    marks.push({
      does: "links",
      path: entry.resolved,
      from: isAsItStands ? source.resolved : undefined,
      leavesNoTrace: leavesNoTrace && entry.kind !== "link",
    });
  }
  if (mode === "create" && from === undefined) return marks;
  const isOneFile = !mayLink && !recursive && kind !== "directory";
  marks.push({ does: isOneFile ? "rewrites" : "writes", path, selection: recursive, leavesNoTrace });
  if (mode === "replace" && (kind !== "directory" || recursive))
    marks.push({ does: "removes", path, from, leavesNoTrace });
  return marks;
}

function changesBy(call: GatheredCall, effect: GatheredEffect): Mark[] {
  const { location, globbedIn } = effect.facts;
  if (location === undefined) return [];
  if (effect.kind === "write") return marksOfWrite(call, effect, location);
  if (effect.kind === "delete") return marksOfDelete(effect, location, globbedIn);
  if (effect.kind !== "git") return [];
  if (effect.operation === "stage" && effect.how === "add") {
    const witness = `${location.resolved}/.git/index`;
    return (effect.restages ?? []).map(({ path }) => ({
      does: "stages",
      path: realPath(path ?? location.resolved),
      witness,
    }));
  }
  if (effect.operation !== "discard") return [];
  const {
    files: selection,
    facts: { taken },
  } = effect;
  async function spares(place: Location): Promise<string[]> {
    const { unsaved } = await call.lookup.disk.inventory(place, { git: { kind: "stageable" }, ignored: false });
    const foreseen = new Set([...(taken?.unsaved ?? []), ...(taken?.expendable ?? [])]);
    return unsaved.filter((file) => !foreseen.has(file));
  }
  const followsIndex = selection.git?.kind === "tracked" || selection.git?.kind === "changed";
  return [
    { does: "removes", path: location.resolved, selection, spares: followsIndex ? () => spares(location) : undefined },
  ];
}

/** Where unsaved work arrives. `carried` may name a folder in place of its many files. */
function marksOfWork({ lookup, effects }: GatheredCall, carried: readonly string[]): Mark[] {
  const arrivals = new Map(lookup.earlier.arrivals("/").map(({ place, origin }) => [place, origin]));
  const unstashed = [...arrivals].flatMap(([path, origin]): Mark[] => (origin ? [] : [{ does: "brings-work", path }]));
  const isStaged = effects.some((effect) => effect.kind === "git" && effect.operation === "stage");
  const moved = carried.map((path): Mark => {
    const from = arrivals.get(path) ?? originOf(path, effects);
    const selection = from && localFiles.kind(from) === "file" ? undefined : {};
    return { does: "brings-work", path, from, selection, isStaged };
  });
  return [...moved, ...unstashed];
}

function originOf(place: string, effects: readonly GatheredEffect[]): string | undefined {
  for (const effect of effects) {
    const to = effect.facts.location?.resolved;
    if (effect.kind === "write" && effect.from && to && isWithin(place, to))
      return effect.from + place.slice(to.length);
  }
  return undefined;
}

/** What a call changes. `carried` is where it moves unsaved files to. */
export const changeMarks = (call: GatheredCall, carried: readonly string[]): Mark[] => [
  ...marksOfWork(call, carried),
  ...call.effects.flatMap((effect) => changesBy(call, effect)),
];

/** What the verdict on a call rests on: where its paths lead, and the text of its scripts. */
export function relianceMarks({ effects, analysis, lookup }: GatheredCall): Mark[] {
  const scripts = [...analysis.scripts.map(({ file }) => file), ...filesDefining(effects)];
  const used = effects.flatMap((effect) => {
    const { location } = effect.facts;
    const selection = "recursive" in effect ? effect.recursive : undefined;
    const paths = location ? new Set([location.written, location.resolved]) : [];
    const isShallow = !selection && ["list", "read", "write"].includes(effect.kind);
    return [...paths].map((path): Mark => ({ does: "uses", path, selection, isShallow }));
  });
  const real = (path: string) => lookup.disk.locate(path, { forRead: true, unshown: true }).resolved;
  return [...used, ...scripts.map((file): Mark => ({ does: "runs", path: real(file) }))];
}

const depthOf = (folder: string, path: string) => below(folder, path).split("/").length;

/** Whether a mark may reach a file, as far as the name tells. */
function reaches({ path, selection: { include, maxDepth = Infinity, ignoreCase } = {} }: Mark, file: string): boolean {
  if (!isWithin(file, path) || depthOf(path, file) > maxDepth) return false;
  const names = file.split("/");
  return ignoreCase || (include?.some((glob) => glob.includes("/") || names.some(globTest(glob))) ?? true);
}

function takes(removal: Mark, work: Mark): boolean {
  // Two ways of making one move lose nothing.
  if (work.from !== undefined && work.from === removal.from) return false;
  // Git resets only the files that it tracks, so none that is new.
  if (removal.selection?.git?.kind === "changed" && !work.isStaged && versionAt(work) === undefined) return false;
  if (work.selection === undefined) return reaches(removal, work.path);
  return isWithin(work.path, removal.path) || isWithin(removal.path, work.path);
}

/** Whether a path in a folder that is copied or moved will be reached through no link. The move may have happened by now. */
function staysPlain(path: string, { path: folder, from }: Mark): boolean {
  if (from === undefined) return false;
  const origin = from + path.slice(folder.length);
  return realPath(origin) === origin && localFiles.kind(origin) !== undefined && realPath(path) === path;
}

function leadsThrough(use: Mark, link: Mark): boolean {
  if (isWithin(use.path, link.path)) return !(use.isShallow && staysPlain(use.path, link));
  const { follow, opensLinks } = use.selection ?? {};
  return Boolean(follow || opensLinks) && reaches(use, link.path);
}

/** Which change upsets which mark of another call, and when. */
const CLASHES: readonly [Mark["does"], Mark["does"], (change: Mark, other: Mark) => boolean][] = [
  ["brings-work", "removes", (work, removal) => takes(removal, work)],
  ["links", "uses", (link, use) => leadsThrough(use, link)],
  ["links", "runs", (link, script) => leadsThrough(script, link)],
  ["links", "links", (link, { from }) => from !== undefined && isWithin(link.path, from)],
  ["writes", "runs", (write, script) => reaches(write, script.path)],
];

/** A path at which `first` would make `second` do more than was judged. */
export function clashOf(first: readonly Mark[], second: readonly Mark[]): string | undefined {
  for (const [cause, victim, upsets] of CLASHES) {
    const others = second.filter(({ does }) => does === victim);
    const found = first.find((change) => change.does === cause && others.some((other) => upsets(change, other)));
    if (found) return found.path;
  }
  return undefined;
}

/** A file that `second` would take once `first` has staged it. */
export async function stagedAndTaken(first: readonly Mark[], second: readonly Mark[]): Promise<string | undefined> {
  const staged = first.filter(({ does }) => does === "stages");
  for (const removal of staged.length > 0 ? second : []) {
    const spared = (await removal.spares?.()) ?? [];
    const found = spared.find((file) => reaches(removal, file) && staged.some((mark) => reaches(mark, file)));
    if (found) return found;
  }
  return undefined;
}
