import { join } from "node:path";
import type { PathPolicy, Survey } from "@piexis/path-policy";
import { attempt, fieldsOf, isWithin } from "@piexis/shared";
import { homeOf, realPath } from "@piexis/shared/disk";
import { readJson, remove } from "./contents.ts";
import type { UndoEntry } from "./entries.ts";
import { type OpenFile, pathOfOpen, storeIn } from "./folders.ts";
import type { Known, Sighting } from "./known.ts";
import type { Announced, Scope } from "./reach.ts";

/** Where undo works, and with what. */
export interface Site {
  readonly piexisHome: string;
  readonly store: string;
  /** For Git. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly paths: PathPolicy;
}

export const siteOf = (piexisHome: string, env: Site["env"], paths: PathPolicy): Site => ({
  piexisHome,
  store: storeIn(piexisHome),
  env,
  paths,
});

/** A file as a checkpoint found it. */
export interface Found extends Sighting {
  /** Git has it too. */
  readonly isSaved?: true;
  /** Why it has no `version`. */
  readonly uncovered?: string;
}

/** The files as they were before a call. In its scopes, a file that is not listed was as its commit has it. */
export interface Checkpoint extends Omit<UndoEntry, "files" | "notes"> {
  readonly session: string;
  readonly announced: Announced;
  readonly scopes: readonly Scope[];
  /** `null` is a file that was not there. */
  readonly files: Readonly<Record<string, Found | null>>;
  readonly checkouts: Survey["checkouts"];
  readonly skipped: Survey["skipped"];
  readonly emptyFolders: readonly string[];
  /** The files that have a hard link in the store, which is named after their place in this list. */
  readonly linked: readonly string[];
  /** The calls that were running when it began. */
  readonly alongside: readonly string[];
}

export function readCheckpoint(store: string, file: OpenFile): Checkpoint | undefined {
  const found = readJson(pathOfOpen(store, file));
  return fieldsOf(found).announced ? (found as Checkpoint) : undefined;
}

export const linkOf = (store: string, file: OpenFile, index?: number): string =>
  join(pathOfOpen(store, { ...file, kind: "links" }), String(index ?? ""));

export function removeCheckpoint(store: string, file: OpenFile): void {
  for (const kind of ["started", "asked", "links"] as const)
    attempt(() => remove(pathOfOpen(store, { ...file, kind })));
}

/** The most untracked entries that are looked at for each call, and for a folder that a call is known to take. */
export const MAX_WATCHED = 5000;
export const MAX_TAKEN = 20_000;

/** One survey of all these folders. `whole` holds the files that were found in whole ones. */
export async function look({ paths, piexisHome, env }: Site, scopes: readonly Scope[], known: Known) {
  const disk = paths.snapshot();
  const isKnown = (path: string) => known.files.has(path);
  const surveys: (Survey & Scope)[] = [];
  for (const scope of new Map(scopes.map((one) => [`${one.whole} ${one.folder}`, one])).values()) {
    const { whole, isWork } = scope;
    const limits = { maxFiles: whole ? MAX_TAKEN : MAX_WATCHED, whole, isWork, except: piexisHome };
    surveys.push({ ...scope, ...(await disk.survey(scope.folder, { ...limits, isKnown, answers: known.answers() })) });
  }
  const whole = surveys.filter((survey) => survey.whole);
  const isInWhole = (path: string) => whole.some(({ folder }) => isWithin(path, folder));
  const skipped = surveys.flatMap((survey) =>
    Object.entries(survey.skipped).filter(([folder]) => survey.whole || !isInWhole(folder)),
  );
  return {
    files: new Set(surveys.flatMap(({ files }) => files)),
    whole: new Set(whole.flatMap(({ files }) => files)),
    /** The checkouts of which it has seen all. In a home folder it leaves out what programs keep for themselves. */
    covered: new Set(
      surveys.flatMap(({ folder, checkouts }) =>
        folder in checkouts && !isWithin(realPath(homeOf(env)), folder) ? folder : [],
      ),
    ),
    changed: new Set(surveys.flatMap(({ changed }) => changed)),
    tracked: new Map(surveys.flatMap(({ tracked }) => [...tracked])),
    checkouts: Object.fromEntries(surveys.flatMap(({ checkouts }) => Object.entries(checkouts))),
    skipped: Object.fromEntries(skipped),
    // Git does not know its own folder without them.
    emptyFolders: whole.flatMap(({ emptyFolders }) => emptyFolders).filter((folder) => folder.includes("/.git/")),
  };
}

export type Look = Awaited<ReturnType<typeof look>>;
