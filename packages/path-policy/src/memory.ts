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
