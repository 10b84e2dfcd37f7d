import { settledStampOf } from "@piexis/shared/disk";

const MAX_ANSWERS = 256;

/** Answers that outlive a call. Each is good only while the files that it was built from keep their stamp. */
export class Memory<T> {
  readonly #answers = new Map<string, { stamp: string; value: T }>();
  readonly #capacity: number;

  constructor(capacity = MAX_ANSWERS) {
    this.#capacity = capacity;
  }

  /** The stamp must be taken before `compute` reads anything. A rejected promise is forgotten. */
  recall(key: string, stamp: string | undefined, compute: () => T): T {
    const known = this.#answers.get(key);
    if (known && known.stamp === stamp) return known.value;
    const value = compute();
    if (stamp === undefined) return value;
    if (this.#answers.size >= this.#capacity) this.#answers.clear();
    this.#answers.set(key, { stamp, value });
    if (value instanceof Promise) value.catch(() => this.#answers.delete(key));
    return value;
  }
}

/** Names a file or folder that an answer depends on, before it is read. It need not exist. */
export type Watch = (path: string) => void;

/** Gives a function that keeps its answer until something that it watched changes. */
export function watching<T>(compute: (watch: Watch) => T): () => T {
  let known: { value: T; stamps: (readonly [path: string, stamp: string | undefined])[] } | undefined;
  return () => {
    if (known?.stamps.every(([path, stamp]) => stamp !== undefined && stamp === settledStampOf([path])))
      return known.value;
    const stamps = new Map<string, string | undefined>();
    const value = compute((path) => stamps.has(path) || stamps.set(path, settledStampOf([path])));
    known = { value, stamps: [...stamps] };
    return value;
  };
}
