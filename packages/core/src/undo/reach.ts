import { findWorkspace, type Location } from "@piexis/path-policy";
import { isWithin, memoise, parentOf } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import type { GatheredEffect } from "../facts/facts.ts";
import type { JudgedCall } from "../gate/judge.ts";
import { upFrom } from "../paths.ts";

/** What a call says it will do to a file or folder. */
export type Word =
  /** Delete, replace or discard it. */
  | "takes"
  /** Change a part of it, from a shell. */
  | "changes"
  /** Change a part of it, as the `edit` tool or a formatter does. */
  | "edits";

/** A folder in which anything may change. A `whole` one goes with all the checkouts that it holds. */
export interface Scope {
  readonly folder: string;
  readonly whole?: boolean;
  /** Work was moved there, so it is no output, whatever it lies in. */
  readonly isWork?: boolean;
}

/** What is needed to judge a call's result. It is plain JSON. */
export interface Announced {
  readonly says: Readonly<Record<string, Word>>;
  readonly moves: readonly { readonly from: string; readonly to: string }[];
  readonly runsCode: boolean;
  /** All the code that it runs is a formatter. */
  readonly formats: boolean;
  /** Some of it is. */
  readonly hasFormatter: boolean;
  /** It commits, and so may run a hook that formats. */
  readonly commits?: boolean;
  /** It puts files into the stash or takes them out. */
  readonly stashes: boolean;
  /** It brings in another revision. */
  readonly switches: boolean;
}

/** What a call may change. */
export interface Reach {
  /** The uncommitted files that it is known to take: the user's, and then the agent's own. */
  readonly taken: readonly string[];
  /** The user's among them, and the `.git` folders with history that exists nowhere else. */
  readonly irreplaceable: ReadonlySet<string>;
  /** Whether the gate could list them all. */
  readonly isComplete: boolean;
  /** The other files that it names. */
  readonly named: readonly Location[];
  /** The folders that it names. */
  readonly scopes: readonly Scope[];
  /** The checkouts in which it may change anything. */
  readonly anywhereIn: readonly string[];
  /** The user's files that it only unlinks, and does not write into. */
  readonly unlinks: readonly string[];
  readonly announced: Announced;
}

/** With more, one look by Git is quicker than a copy of each. */
const MAX_NAMED = 200;

const runsCode = ({ kind }: GatheredEffect) =>
  ["run", "install", "unknown", "opaque", "privilege", "bypass"].includes(kind);

/** Git runs hooks, and what a revision brings is not always known. */
const mayChangeAnything = (effect: GatheredEffect) =>
  runsCode(effect) || (effect.kind === "git" && effect.operation !== "stage");

export const mayChangeFiles = ({ effects }: JudgedCall): boolean =>
  effects.some((effect) => effect.kind === "write" || effect.kind === "delete" || mayChangeAnything(effect));

const isFormatter = ({ command }: GatheredEffect) => command?.traits.includes("formatter") === true;

/** What an effect says of the place that it names. What it takes below a folder is listed in its facts. */
function wordOf(effect: GatheredEffect, isAlone: boolean): Word | undefined {
  const { problem, location } = effect.facts;
  const isFolder = location?.kind === "directory";
  if (effect.kind === "write" && effect.mode === "edit")
    return effect.command && !isFormatter(effect) ? "changes" : "edits";
  if (effect.kind === "delete") return !effect.movedTo && (!isFolder || isAlone || problem) ? "takes" : undefined;
  const overwrites = effect.kind === "write" && effect.mode === "replace";
  const discards = effect.kind === "git" && effect.operation === "discard";
  return (overwrites && !isFolder) || ((overwrites || discards) && (isAlone || problem)) ? "takes" : undefined;
}

/** What the call said of a file, or of the nearest folder above it. */
export const wordOn = ({ says }: Announced, path: string): Word | undefined =>
  upFrom(path)
    .map((place) => says[place])
    .find(Boolean);

function announcedBy({ effects, lookup }: JudgedCall, taken: readonly string[]): Announced {
  const code = effects.filter(runsCode);
  const says: Record<string, Word> = {};
  const moves: { from: string; to: string }[] = [];
  for (const effect of effects) {
    const path = effect.facts.location?.resolved;
    if (path === undefined) continue;
    const word = wordOf(effect, code.length === 0);
    if (word && says[path] !== "takes") says[path] = word;
    if (effect.kind === "delete" && effect.movedTo)
      moves.push({ from: path, to: lookup.disk.locate(effect.movedTo, { keepLink: true }).resolved });
  }
  for (const path of taken) says[path] = "takes";
  const git = effects.filter((effect) => effect.kind === "git");
  return {
    says,
    moves,
    runsCode: code.length > 0,
    formats: effects.some(isFormatter) && code.every(isFormatter),
    hasFormatter: effects.some(isFormatter),
    commits: git.some(
      (one) => one.operation === "commit" || (one.operation === "rewrite" && one.keeps?.how === "amend"),
    ),
    stashes: git.some(({ operation }) => operation === "stash"),
    switches: git.some(({ brings, switchesTo }) => brings ?? switchesTo),
  };
}

/** The folders in which an effect changes files, each with all below it. */
function scopesOf(effect: GatheredEffect, workspace: string, checkoutOf: (folder: string) => string): Scope[] {
  const { location, taken, problem } = effect.facts;
  if (location?.kind !== "directory" || (effect.kind !== "write" && effect.kind !== "delete")) return [];
  const onlyMakes = effect.kind === "write" && effect.mode === "create" && !effect.from;
  if (onlyMakes || (taken?.files === 0 && !problem && taken.repositories.length === 0)) return [];
  const folder = isWithin(workspace, location.resolved) ? workspace : location.resolved;
  const own = location.place === "workspace" || folder === workspace ? [folder] : [];
  const takesAll = effect.kind === "delete" && !effect.movedTo && JSON.stringify(effect.recursive) === "{}";
  if (!takesAll) return own.map((one) => ({ folder: one }));
  // A clone in scratch or among the dependencies is found by the work in it.
  const clones = [...(taken?.unsaved ?? []), ...(taken?.repositories ?? [])]
    .map((path) => checkoutOf(parentOf(path)))
    .filter((root) => isWithin(root, folder) && hasEntry(`${root}/.git`));
  return [...new Set([...own, ...clones])].map((one) => ({ folder: one, whole: true }));
}

export function reachOf(judged: JudgedCall): Reach {
  const { effects, lookup, facts } = judged;
  const { workspace, disk } = lookup;
  const checkoutOf = memoise((folder) => findWorkspace(folder, facts.where.home));
  const takings = effects.flatMap(({ facts: { taken } }) => taken ?? []);
  const unsaved = takings.flatMap((one) => one.unsaved);
  const taken = [...new Set([...unsaved, ...takings.flatMap((one) => one.expendable)])];
  const named = effects.flatMap(({ kind, facts: { location } }) =>
    (kind === "write" || kind === "delete") && location?.place === "workspace" && location.kind !== "directory"
      ? location
      : [],
  );

  const far = effects.filter(mayChangeAnything);
  const folders = far.map((effect) => (effect.kind === "git" ? effect.repository : effect.command?.cwd) ?? lookup.cwd);
  const otherRoots = [...new Set(folders)]
    .filter((folder) => !isWithin(folder, workspace))
    .map((folder) => disk.locate(folder))
    .flatMap(({ place, resolved }) => (place === "workspace" ? checkoutOf(resolved) : []));
  const isWide = far.length > 0 || named.length > MAX_NAMED;
  const announced = announcedBy(judged, taken);
  const mayWrite = announced.runsCode || effects.some(({ kind }) => kind === "write");
  return {
    taken,
    irreplaceable: new Set([...unsaved, ...takings.flatMap((one) => one.repositories)]),
    isComplete: !effects.some(({ facts: { problem } }) => problem),
    named: named.length > MAX_NAMED ? [] : named,
    scopes: effects.flatMap((effect) => scopesOf(effect, workspace, checkoutOf)),
    anywhereIn: isWide ? [...new Set([workspace, ...otherRoots])] : [],
    unlinks: mayWrite ? [] : unsaved,
    announced,
  };
}
