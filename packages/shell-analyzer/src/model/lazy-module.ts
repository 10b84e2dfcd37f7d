/** Code that most commands never need. A walk cannot wait for it, so it is loaded before the walk or after. */
export class LazyModule<T> {
  value: T | undefined;
  readonly #load: () => Promise<T>;

  constructor(load: () => Promise<T>) {
    this.#load = load;
  }

  async load(): Promise<void> {
    this.value ??= await this.#load();
  }
}

/** Gives a module if it is loaded. Otherwise the walk goes on without it, and counts only as a list of what to load. */
export type UseModule = <T>(module: LazyModule<T>) => T | undefined;
