type Method = (...args: unknown[]) => Promise<unknown>;

/**
 * Sees the calls of one of Pi's async methods, for what its events do not tell, and changes nothing about them.
 * `observe` may return a function to be called when the call has settled. Returns the way to stop.
 */
export function watchMethod<Host extends object>(
  prototype: Host,
  name: keyof Host & string,
  observe: (host: Host, args: readonly unknown[]) => (() => void) | undefined,
): () => void {
  const original = prototype[name] as Method;
  function watched(this: Host, ...args: unknown[]): Promise<unknown> {
    const settled = observe(this, args);
    return original.apply(this, args).finally(settled);
  }
  Reflect.set(prototype, name, watched);
  return () => {
    // Someone who has wrapped it since still calls ours.
    if (prototype[name] === watched) Reflect.set(prototype, name, original);
  };
}
