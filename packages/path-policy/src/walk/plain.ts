// Most of a large checkout is tracked files with ordinary names. A quick pass finds that part, and a walk skips it.
import type { Dirent } from "node:fs";
import { attempt, below, childOf, isWithin, lazy, memoise, perObject } from "@piexis/shared";
import type { Context } from "../context.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import { folderIn, type TrackedFolder } from "../git/tracked.ts";
import { isNearCredentials, mayBeCredential } from "../places/credentials.ts";

const fs = process.getBuiltinModule("node:fs");

/** A walk of fewer entries is over before the pass would pay. */
const MIN_ENTRIES = 5000;
/** To read this much of the index takes about as long as to walk one entry. */
const INDEX_BYTES_PER_ENTRY = 2000;

/** What a walk must see, besides each link, each untracked folder and whatever may be a credential. */
export interface Interest {
  /** Walks of one call share a pass if this and their other values are the same. */
  readonly name: string;
  /** Whether it must see each file that Git's status does not watch. */
  readonly untracked: boolean;
  readonly wants?: (name: string) => boolean;
  /** The folders that it never enters. */
  readonly passesOver?: (name: string) => boolean;
  readonly maxDepth?: number;
}

/** What was found at and below a folder. */
interface Part {
  readonly tracked: TrackedFolder;
  readonly path: string;
  readonly parent: Part | undefined;
  readonly depth: number;
  files: number;
  isPlain: boolean;
}

/** The number of files in a folder, at any depth, if none of them is of interest. */
type Counter = (folder: string) => number | undefined;

/** Git cannot say what has come into a folder, so each tracked one is listed, but on all cores. */
async function findPlain({ layout, git }: Context, repository: Repository, top: string, interest: Interest) {
  const { untracked, wants, passesOver, maxDepth = Infinity } = interest;
  const index = await git.index(repository);
  const trackedAt = (path: string) => (isWithin(path, top) ? index.folderAt(below(repository.root, path)) : undefined);
  const isNearTop = isNearCredentials(layout, top);
  const parts = new Map<TrackedFolder | undefined, Part>();
  const { promise: listed, resolve } = Promise.withResolvers<void>();
  let waiting = 0;

  function list(tracked: TrackedFolder, path: string, parent?: Part): void {
    const part = { tracked, path, parent, depth: (parent?.depth ?? 0) + 1, files: 0, isPlain: true };
    parts.set(tracked, part);
    waiting++;
    fs.readdir(path, { withFileTypes: true }, (error, entries) => {
      const files = error ? undefined : attempt(() => countIn(part, entries));
      for (let step: Part | undefined = part; step; step = step.parent) {
        step.files += files ?? 0;
        step.isPlain &&= files !== undefined;
      }
      if (--waiting === 0) resolve();
    });
  }

  /** Lists a folder in its turn, unless the walk must see it. `guess` is its likely place among the tracked ones. */
  function enter(parent: Part, name: string, guess: number): boolean {
    const likeliest = parent.tracked.folders[guess];
    const tracked = likeliest?.name === name ? likeliest : folderIn(parent.tracked, name);
    const path = childOf(parent.path, name);
    const mayBeNear = (isNearTop && parent.depth === 1) || name.startsWith(".");
    if (tracked === undefined || (mayBeNear && isNearCredentials(layout, path))) return false;
    list(tracked, path, parent);
    return true;
  }

  /** A folder's own files. `undefined` if the walk must see one of its entries. */
  function countIn(part: Part, entries: readonly Dirent[]): number | undefined {
    let [files, folders, isPlain] = [0, 0, true];
    for (const entry of entries) {
      const { name } = entry;
      if (wants?.(name)) isPlain = false;
      else if (entry.isFile()) {
        isPlain &&= !mayBeCredential(name) && (!untracked || index.watches(part.tracked, name, files));
        files++;
      } else if (!entry.isDirectory()) isPlain = false;
      else if (part.depth < maxDepth && !passesOver?.(name) && !enter(part, name, folders++)) isPlain = false;
    }
    return isPlain ? files : undefined;
  }

  const first = trackedAt(top);
  if (first === undefined) return undefined;
  list(first, top);
  await listed;
  return (folder: string) => {
    const part = parts.get(trackedAt(folder));
    return part?.isPlain && part.parent ? part.files : undefined;
  };
}

const passesOf = perObject<Context["git"], (key: string) => { found?: Promise<Counter | undefined> }>(() =>
  memoise(() => ({})),
);

/** Gives a {@link Counter} for the folders below `top`. It knows of none until the walk has proved long. */
export function plainFinder(context: Context, top: string, interest: Interest) {
  const { spent, git } = context;
  const start = spent.entries;
  const pass = lazy(() => passesOf(git)(JSON.stringify([top, interest])));
  const repository = lazy(() => findRepository(top));
  const entriesUntilDue = lazy(() => {
    const found = repository();
    if (found?.root === top && interest.maxDepth === undefined) return 0;
    return found ? (attempt(() => fs.statSync(`${found.gitDir}/index`).size) ?? 0) / INDEX_BYTES_PER_ENTRY : Infinity;
  });

  return async (folder: string): Promise<number | undefined> => {
    const walked = spent.entries - start;
    const due = walked >= MIN_ENTRIES && walked >= entriesUntilDue() ? repository() : undefined;
    if (due) pass().found ??= findPlain(context, due, top, interest).catch(() => undefined);
    return (await pass().found)?.(folder);
  };
}
