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
