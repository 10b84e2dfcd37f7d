/** Runs jobs one at a time, in order. A job that is aborted while it waits starts at once, to see that it was. */
export type Queue = <T>(job: (waited: boolean) => Promise<T>, signal?: AbortSignal) => Promise<T>;

export function createQueue(): Queue {
  let tail: Promise<unknown> = Promise.resolve();
  let length = 0;
  return async (job, signal) => {
    const before = tail;
    const done = Promise.withResolvers<void>();
    tail = before.then(() => done.promise);
    const waited = length++ > 0;
    try {
      if (waited) await unlessAborted(before, signal);
      return await job(waited);
    } finally {
      length--;
      done.resolve();
    }
  };
}

/** A job that has been checked. Once it calls `stepAside`, later ones no longer wait for it. */
interface Admitted<T> {
  readonly alone: boolean;
  readonly run: (stepAside: () => void) => Promise<T>;
}

/**
 * Checks and starts jobs one at a time, in order. They overlap, but for those that must run `alone`. If others are
 * running, `admit` is given a promise of their end, or of the signal's firing.
 */
export type Order = <T>(
  admit: (earlier: Promise<unknown> | undefined) => Promise<Admitted<T>>,
  signal?: AbortSignal,
) => Promise<T>;

export function createOrder(): Order {
  const queue = createQueue();
  const running = new Set<Promise<unknown>>();
  return async (admit, signal) => {
    const { result } = await queue(async () => {
      const earlier = running.size > 0 ? Promise.all(running) : undefined;
      const { alone, run } = await admit(earlier && unlessAborted(earlier, signal));
      if (alone) await earlier;
      const { promise: ended, resolve } = Promise.withResolvers<void>();
      function stepAside(): void {
        running.delete(ended);
        resolve();
      }
      running.add(ended);
      const result = run(stepAside);
      result.then(stepAside, stepAside);
      if (alone) await ended;
      return { result };
    }, signal);
    return result;
  };
}

/** The promise's value, or `undefined` as soon as the signal fires. */
export async function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T | undefined> {
  const aborted = Promise.withResolvers<undefined>();
  const abort = () => aborted.resolve(undefined);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  try {
    return await Promise.race([aborted.promise, promise]);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}
