import { isWithin, parentOf } from "@piexis/shared";
import { upFrom } from "../paths.ts";
import type { Moment } from "../processes/table.ts";
import { patternsFor } from "./kinds.ts";

/** What the agent has made besides the files that it named. State that an earlier release saved has none of it. */
export interface Made {
  /** Files, with their stamps. */
  readonly own?: Readonly<Record<string, string>>;
  /** The folders that its builds and large copies have filled, each with the times between which that was done. */
  readonly built?: Readonly<Record<string, string>>;
  /** The commits of its stash entries. */
  readonly stashes?: readonly string[];
  /** Its processes, by pid and time of start, and whether they were started as the project's code. */
  readonly processes?: Readonly<Record<string, "projects" | "other">>;
  /** Its commits, by {@link commitKey}. `pushed` is where a remote may have one that no ref here shows. */
  readonly commits?: Readonly<Record<string, "own" | "pushed">>;
  /** Its worktrees, each with the checkout that it was made from and the stamp of its `.git` file. */
  readonly worktrees?: Readonly<Record<string, { readonly of: string; readonly stamp: string }>>;
}

/** What this session has done to files, by resolved path. A stamp identifies one version of a file. */
export interface Ledger extends Made {
  /** Files, folders and patterns that the session may have changed, and by what. Committing does not clear an entry. */
  readonly changed: Readonly<Record<string, "file-tool" | "shell">>;
  /** The agent's own files, with their stamps. */
  readonly own: Readonly<Record<string, string>>;
  /** Files that the agent has read, with their stamps. */
  readonly seen: Readonly<Record<string, string>>;
  /** Files that hold nothing but text which the agent spelt out, with their stamps. */
  readonly authored?: Readonly<Record<string, string>>;
  /**
   * Saved source files that the agent has only edited, and manifests that it has only installed into, each with the id
   * of its saved text in Git. Empty once it is replaced.
   */
  readonly edited?: Readonly<Record<string, string>>;
  /** The files and folders to which unsaved files were moved. They stay unsaved there, in scratch too. */
  readonly carried: readonly string[];
  /** For each call that has not reported back, by its key: the files that will then be the agent's own or seen. */
  readonly pending: Readonly<Record<string, Claims>>;
}

/** What a call is to do in one checkout. */
export interface Committing {
  /** Where the log of `HEAD` ended before it. */
  readonly mark: number;
  /** For each commit, a digest of its subject. Empty if the command does not spell that out. */
  readonly subjects: readonly string[];
  /** It may rebase. */
  readonly replays: boolean;
  /** It pushes, and no ref will show that. */
  readonly pushes: boolean;
}

export const commitKey = (id: string): string => id.slice(0, 20);

export interface Claims {
  readonly own: readonly string[];
  readonly seen: readonly string[];
  readonly authored?: readonly string[];
  /** For each repository in which it stashes: the entries that were there before. Any other is then the agent's. */
  readonly stashing?: Readonly<Record<string, readonly string[]>>;
  /** Set if it leaves processes running: when it began, and whether they are the project's code. */
  readonly launching?: { readonly since: Moment; readonly isProjects: boolean };
  readonly committing?: Readonly<Record<string, Committing>>;
  /** The worktrees that it adds, each with the checkout that it is made from. */
  readonly adding?: Readonly<Record<string, string>>;
  /** The new folders that it fills with too many copies to name, and when it began. */
  readonly filling?: { readonly folders: readonly string[]; readonly since: number };
}

/** What one call is about to do to files. */
export interface Changes extends Claims {
  readonly by: "file-tool" | "shell";
  readonly changed: readonly string[];
  readonly edited?: Readonly<Record<string, string>>;
  readonly carried: readonly string[];
  readonly made?: Made;
}

export const EMPTY_LEDGER: Ledger = { changed: {}, own: {}, seen: {}, carried: [], pending: {} };

// Forgetting a claim only makes the gate more careful, so these may be bounded. `changed`, `carried` and `worktrees` may not.
const MAX_SEEN = 2000;
const MAX_PENDING = 100;
const MAX_STASHES = 100;
const MAX_MADE = 200;

function newest<T>(old: Readonly<Record<string, T>>, added: [string, T][], most?: number): Record<string, T> {
  if (added.length === 0) return old;
  if (most === undefined) return { ...old, ...Object.fromEntries(added) };
  return Object.fromEntries([...Object.entries(old), ...added].slice(-most));
}

export const claimsAnything = ({ own, seen, stashing, launching, committing, adding, filling }: Claims): boolean =>
  own.length + seen.length > 0 ||
  [stashing, launching, committing, adding, filling].some((claim) => claim !== undefined);

export function startChanges(
  ledger: Ledger,
  key: string,
  { by, changed, edited, carried, made = {}, ...claims }: Changes,
): Ledger {
  const news = changed.filter((path) => ledger.changed[path] !== by && ledger.changed[path] !== "shell");
  // An earlier attempt that never ran has left its claims, which may no longer be true.
  const { [key]: _stale, ...pending } = ledger.pending;
  return {
    ...withMade(ledger, made),
    changed: newest(
      ledger.changed,
      news.map((path) => [path, by]),
    ),
    ...(edited && { edited: { ...ledger.edited, ...edited } }),
    carried: carried.length === 0 ? ledger.carried : [...new Set([...ledger.carried, ...carried])],
    pending: newest(pending, claimsAnything(claims) ? [[key, claims]] : [], MAX_PENDING),
  };
}

/** Settles the claims of a call. A file with no stamp is gone, or the call failed. */
export function finishChanges(
  ledger: Ledger,
  key: string,
  stamps: Readonly<Record<string, string>>,
  failed = false,
): Ledger {
  const { [key]: claims, ...pending } = ledger.pending;
  if (claims === undefined) return ledger;
  const stamped = (paths: readonly string[]) =>
    paths.flatMap((path): [string, string][] => (stamps[path] === undefined ? [] : [[path, stamps[path]]]));
  return {
    ...ledger,
    pending,
    own: newest(ledger.own, stamped(claims.own)),
    seen: newest(ledger.seen, stamped(claims.seen), MAX_SEEN),
    authored: newest(ledger.authored ?? {}, stamped(failed ? [] : (claims.authored ?? []))),
  };
}

/** What is named again counts as new, so that it is not the first to be forgotten. */
function renewed<T>(old: Readonly<Record<string, T>> = {}, added: Readonly<Record<string, T>>): Record<string, T> {
  const kept = Object.entries(old).filter(([key]) => !(key in added));
  return Object.fromEntries([...kept, ...Object.entries(added)].slice(-MAX_MADE));
}

export const withMade = (ledger: Ledger, { own, built, stashes, processes, commits, worktrees }: Made): Ledger => ({
  ...ledger,
  ...(own && { own: { ...ledger.own, ...own } }),
  ...(built && { built: renewed(ledger.built, built) }),
  ...(stashes && { stashes: [...(ledger.stashes ?? []), ...stashes].slice(-MAX_STASHES) }),
  ...(processes && { processes: renewed(ledger.processes, processes) }),
  ...(commits && { commits: renewed(ledger.commits, commits) }),
  ...(worktrees && { worktrees: { ...ledger.worktrees, ...worktrees } }),
});

/** The same file in each worktree that the agent has made, and in the checkout that they were made from. */
function twinsOf({ worktrees }: Ledger, path: string): string[] {
  if (worktrees === undefined) return [path];
  const checkouts = Object.entries(worktrees).flatMap(([root, { of }]) => [
    { root, of },
    { root: of, of },
  ]);
  const holder = checkouts
    .filter(({ root }) => isWithin(path, root))
    .toSorted((a, b) => b.root.length - a.root.length)[0];
  const twins = checkouts
    .filter(({ of }) => of === holder?.of)
    .map(({ root }) => root + path.slice(holder?.root.length));
  return [path, ...twins];
}

/** How the session has changed a file, or a folder that holds it. A commit carries a change to the file's twins. */
export function changedBy(ledger: Ledger, path: string): "file-tool" | "shell" | undefined {
  const { changed } = ledger;
  const paths = twinsOf(ledger, path);
  const wholes = paths.flatMap((twin) => [...upFrom(parentOf(twin)), ...patternsFor(twin)]);
  if (wholes.some((whole) => changed[whole])) return "shell";
  return paths.map((twin) => changed[twin]).find(Boolean);
}
