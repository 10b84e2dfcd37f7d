import type { Stats } from "node:fs";
import { dirname, join } from "node:path";
import { fs } from "../fs.ts";
import { codeOf, messageOf, readBytes } from "./read-text.ts";

export interface Layout {
  readonly rules: string;
  readonly learned: string;
  readonly config: string;
  readonly confirmations: string;
  readonly profiles: string;
  readonly repositoryRules: string;
  readonly repositoryModels: string;
}

/** A file's bytes, or why they cannot be had. */
type Source = { readonly bytes: Buffer } | { readonly failure: string };
/** By path. A missing file has no entry. */
export type Sources = ReadonlyMap<string, Source>;

const LARGEST_FILE = 4 * 2 ** 20;
/** The coarsest clock that a file system keeps. A file younger than this can change again and keep its times. */
const TICK_MS = 2000;

export function layoutOf(piexisHome: string, repositoryFolder: string): Layout {
  return {
    rules: join(piexisHome, "rules.jsonl"),
    learned: join(piexisHome, "learned.jsonl"),
    config: join(piexisHome, "config.json"),
    confirmations: join(piexisHome, "confirmations.jsonl"),
    profiles: join(piexisHome, "profiles"),
    repositoryRules: join(repositoryFolder, "piexis-rules.jsonl"),
    repositoryModels: join(repositoryFolder, "permission-modes.json"),
  };
}

/** `undefined` if nothing is there. A link to nothing throws, since the file that it stood for may have held a deny. */
function statsOf(path: string) {
  try {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    return stats?.isSymbolicLink() ? fs.statSync(path) : stats;
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

const failure = (error: unknown): Source => ({ failure: `It cannot be read: ${messageOf(error)}.` });

function isSame(x: Source, y: Source | undefined): boolean {
  if (y === undefined || x === y) return x === y;
  return "bytes" in x ? "bytes" in y && x.bytes.equals(y.bytes) : "failure" in y && x.failure === y.failure;
}

function areSame(a: Sources, b: Sources): boolean {
  return a.size === b.size && [...a].every(([path, source]) => isSame(source, b.get(path)));
}

/** Text that changes whenever the file or folder does. `undefined` while it is too young to promise that. */
function stampOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string | undefined {
  return Date.now() - ctimeMs > TICK_MS ? `${dev} ${ino} ${size} ${mtimeMs} ${ctimeMs}` : undefined;
}

/** Gives a function that says which of these entries of a folder may exist. Making one changes the folder. */
function watchEntries(folder: string, paths: readonly string[]): () => readonly string[] {
  let known: { stamp: string; present: readonly string[] } | undefined;
  return () => {
    try {
      const stats = statsOf(folder);
      if (!stats) return [];
      const stamp = stampOf(stats);
      if (stamp === undefined) return paths;
      if (known?.stamp !== stamp) known = { stamp, present: paths.filter((path) => statsOf(path)) };
      return known.present;
    } catch {
      // Looking at each file will name the cause.
      return paths;
    }
  };
}

/** Gives a function that returns the files as they are now: the same object for as long as they say the same. */
export function watchSources({ profiles, ...named }: Layout): () => Sources {
  const folders = Array.from(Map.groupBy([profiles, ...Object.values(named)], dirname), ([folder, paths]) =>
    watchEntries(folder, paths),
  );
  const settled = new Map<string, { stamp: string; source: Source }>();
  let last: Sources = new Map();

  function look(path: string): Source | undefined {
    const stats = statsOf(path);
    if (!stats) return undefined;
    const stamp = stampOf(stats);
    const known = settled.get(path);
    if (known && known.stamp === stamp) return known.source;
    const source = { bytes: readBytes(path, LARGEST_FILE) };
    if (stamp !== undefined) settled.set(path, { stamp, source });
    return source;
  }

  return () => {
    const sources = new Map<string, Source>();
    const present = folders.flatMap((entries) => entries());
    let names: string[] = [];
    try {
      if (present.includes(profiles) && statsOf(profiles))
        names = fs.readdirSync(profiles).filter((name) => /^[^.].*\.json$/.test(name));
    } catch (error) {
      sources.set(profiles, failure(error));
    }
    for (const path of [...present.filter((path) => path !== profiles), ...names.map((name) => join(profiles, name))]) {
      try {
        const source = look(path);
        if (source) sources.set(path, source);
      } catch (error) {
        sources.set(path, failure(error));
      }
    }
    if (!areSame(sources, last)) last = sources;
    return last;
  };
}
