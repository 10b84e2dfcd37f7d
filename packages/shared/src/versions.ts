/** Answers that outlive a call, and how they learn that a file behind them has changed. */
import type { Stats } from "node:fs";

// Importing the module would also load its streams and promises.
const fs = process.getBuiltinModule("node:fs");

/** File times tick coarsely, so a second change within one tick would leave the same stamp. */
const TICK_MS = 20;
const WHOLE_SECOND_TICK_MS = 2000;
const MAX_ANSWERS = 256;

export const QUIETLY = { throwIfNoEntry: false } as const;

export function kindOf(stats: Stats): "file" | "directory" | "other" {
  if (stats.isFile()) return "file";
  // While the last file that Node looked at is one of these, it stops resolving symlinks, and the next import breaks.
  if (stats.isFIFO() || stats.isSocket()) fs.statSync("/");
  return stats.isDirectory() ? "directory" : "other";
}

/** Whether a file that changed at this time could change again and keep its stamp. */
export const isYoung = (changedMs: number): boolean =>
  Date.now() - changedMs <= (changedMs % 1000 ? TICK_MS : WHOLE_SECOND_TICK_MS);

/** What a path leads to. `undefined` if nothing, and `"unsure"` if it could change and still look the same. */
type Version = Stats | undefined | "unsure";

function versionOf(path: string): Version {
  try {
    const stats = fs.statSync(path, QUIETLY);
    // It is called for what it does about a FIFO.
    if (stats) kindOf(stats);
    return stats && isYoung(stats.ctimeMs) ? "unsure" : stats;
  } catch {
    return "unsure";
  }
}

function isSame(one: Version, other: Version): boolean {
  if (typeof one !== "object" || typeof other !== "object") return one === undefined && other === undefined;
  return (
    one.ctimeMs === other.ctimeMs && one.mtimeMs === other.mtimeMs && one.ino === other.ino && one.size === other.size
  );
}

/** Answers by key. Each is good only while the files that it was built from stay as they were. */
export class Memory<T> {
  readonly #answers = new Map<string, { versions: readonly Version[]; value: T }>();
  readonly #capacity: number;
  readonly #isLasting: (value: T) => boolean;

  constructor(capacity = MAX_ANSWERS, isLasting: (value: T) => boolean = () => true) {
    this.#capacity = capacity;
    this.#isLasting = isLasting;
  }

  /** `compute` must read the files afresh. It is told what they were found to be. A rejected promise is forgotten. */
  recall(key: string, paths: readonly string[], compute: (versions: readonly Version[]) => T): T {
    const versions = paths.map(versionOf);
    const known = this.#answers.get(key);
    if (known?.versions.length === versions.length && known.versions.every((one, at) => isSame(one, versions[at])))
      return known.value;
    const value = compute(versions);
    if (versions.includes("unsure") || !this.#isLasting(value)) return value;
    if (this.#answers.size >= this.#capacity) this.#answers.clear();
    this.#answers.set(key, { versions, value });
    if (value instanceof Promise) value.catch(() => this.#answers.delete(key));
    return value;
  }
}

const isStill = ({ path, version }: { path: string; version: Version }) => isSame(version, versionOf(path));

/** Names a file or folder that an answer depends on, before it is read. It need not exist. */
export type Watch = (path: string) => void;

/** Gives a function that keeps one answer until something that it watched changes. Its arguments only serve to compute. */
export function watching<T, Args extends unknown[] = []>(
  compute: (watch: Watch, ...args: Args) => T,
  isLasting: (value: T) => boolean = () => true,
): (...args: Args) => T {
  let known: { value: T; watched: { path: string; version: Version }[] } | undefined;
  return (...args) => {
    if (known?.watched.every(isStill)) return known.value;
    const versions = new Map<string, Version>();
    const value = compute((path) => versions.has(path) || versions.set(path, versionOf(path)), ...args);
    const watched = Array.from(versions, ([path, version]) => ({ path, version }));
    known = isLasting(value) ? { value, watched } : undefined;
    if (value instanceof Promise) value.catch(() => (known = undefined));
    return value;
  };
}
