import { type ExtensionAPI, ExtensionRunner } from "@earendil-works/pi-coding-agent";

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Called as a call starts. What it returns is handed the call's result, and gives the one that Pi gets. */
type Observer<Host> = (
  host: Host,
  args: readonly unknown[],
) => ((result: Promise<unknown>) => Promise<unknown>) | undefined;

/**
 * Refuses a Pi that we cannot gate. A throw ends a Pi that is starting. After `/reload`, or in a program that embeds
 * Pi, it would only drop our handlers, so every call is blocked first.
 */
export function refusePi(reason: string): never {
  Object.assign(ExtensionRunner.prototype, {
    hasHandlers: () => true,
    emitToolCall: async () => ({ block: true, reason }),
  });
  throw new Error(reason);
}

/** On the prototype itself, so that a reload, a new session and a second session all share one wrapper. */
function observersOf<Host extends object>(prototype: Host, name: keyof Host & string): Set<Observer<Host>> {
  const key = Symbol.for(`piexis.observers.${name}`);
  const known = Reflect.get(prototype, key) as Set<Observer<Host>> | undefined;
  if (known) return known;
  const original = prototype[name] as Method;
  const observers = new Set<Observer<Host>>();
  function watched(this: Host, ...args: unknown[]): unknown {
    const followers = [...observers].flatMap((observe) => observe(this, args) ?? []);
    return followers.reduce((result, follow) => follow(Promise.resolve(result)), original.apply(this, args));
  }
  Object.defineProperty(prototype, key, { value: observers });
  Object.assign(prototype, { [name]: watched });
  return observers;
}

/**
 * Follows the calls of one of Pi's async methods during a session, for what its events do not tell. Call it while the
 * extension loads: that is the time to refuse a Pi that lacks the method.
 */
export function watchMethod<Host extends object>(
  pi: ExtensionAPI,
  owner: { readonly prototype: Host } | undefined,
  name: keyof Host & string,
  observe: Observer<Host>,
): void {
  if (typeof owner?.prototype[name] !== "function")
    refusePi(`Piexis cannot gate this version of Pi, which has no ${name} method. Update Piexis, or use Pi 1.11.`);
  const observers = observersOf(owner.prototype, name);
  pi.on("session_start", () => void observers.add(observe));
  pi.on("session_shutdown", () => void observers.delete(observe));
}
