/** Runs jobs one at a time, in order of arrival. A job that fails does not hold up the next. */
export function createQueue() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(job: () => Promise<T>): Promise<T> => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}

/** Shows a dialog when those before it have closed. An abort gives `undefined` at once, even while it waits. */
export function createDialogQueue() {
  const enqueue = createQueue();
  return <T>(show: () => Promise<T>, signal: AbortSignal): Promise<T | undefined> =>
    new Promise((resolve, reject) => {
      const dismiss = () => resolve(undefined);
      if (signal.aborted) return dismiss();
      signal.addEventListener("abort", dismiss, { once: true });
      enqueue(async () => (signal.aborted ? undefined : show()))
        .finally(() => signal.removeEventListener("abort", dismiss))
        .then(resolve, reject);
    });
}
