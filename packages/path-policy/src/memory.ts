import { statSync } from "node:fs";

const CAPACITY = 256;
/** File times tick coarsely, so a second change within one tick would leave the same stamp. */
const TICK_MS = 20;
const WHOLE_SECOND_TICK_MS = 2000;

/** Text that changes whenever one of these files does. `undefined` if that cannot be promised. */
export function stampOf(paths: readonly string[]): string | undefined {
  let stamp = "";
  try {
    for (const path of paths) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats && Date.now() - stats.ctimeMs < (stats.ctimeMs % 1000 ? TICK_MS : WHOLE_SECOND_TICK_MS)) {
        return undefined;
      }
      stamp += stats ? `${stats.dev}:${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs} ` : "- ";
    }
  } catch {
    return undefined;
  }
  return stamp;
}

/** Answers that outlive a call. Each is good only while the files that it was built from keep their stamp. */
export class Memory<T> {
  readonly #answers = new Map<string, { stamp: string; value: T }>();

  /** The stamp must be taken before `compute` reads anything. A rejected promise is forgotten. */
  recall(key: string, stamp: string | undefined, compute: () => T): T {
    const known = this.#answers.get(key);
    if (known && known.stamp === stamp) return known.value;
    const value = compute();
    if (stamp === undefined) return value;
    if (this.#answers.size >= CAPACITY) this.#answers.clear();
    this.#answers.set(key, { stamp, value });
    if (value instanceof Promise) value.catch(() => this.#answers.delete(key));
    return value;
  }
}
