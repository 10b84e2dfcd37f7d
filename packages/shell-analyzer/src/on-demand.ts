/** Ends a walk that needs code which is not loaded yet, so that it can be loaded and the walk begun again. */
export class NotLoaded extends Error {
  readonly load: () => Promise<unknown>;

  constructor(load: () => Promise<unknown>) {
    super("not loaded");
    this.load = load;
  }
}

/**
 * Gives the synchronous walk a module that most commands never need. Until it is loaded the result throws
 * {@link NotLoaded}, so call it outside any `try`.
 */
export function onDemand<T>(load: () => Promise<T>): () => T {
  let value: T | undefined;
  return () => {
    if (value === undefined) throw new NotLoaded(async () => (value = await load()));
    return value;
  };
}
