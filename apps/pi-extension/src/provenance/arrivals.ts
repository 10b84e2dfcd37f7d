import { AgentSession, type InputSource } from "@earendil-works/pi-coding-agent";
import { watchMethod } from "../watch.ts";

/** Text as it reached Pi, before any extension saw it. */
interface Arrival {
  readonly text: string;
  readonly source: InputSource;
  /** Settles when Pi has queued it, refused it, or finished the run that it started. */
  readonly handled: Promise<void>;
}

export interface Arrivals {
  /** What Pi is working on now. */
  readonly current: ReadonlySet<Arrival>;
  readonly stop: () => void;
}

/**
 * Pi's events cannot show what the user typed: an earlier extension's rewrite reaches us under the user's name, and a
 * slash command has no source at all. So this watches the methods by which text enters a session.
 */
export function watchArrivals(sessionId: string): Arrivals {
  const current = new Set<Arrival>();
  const stops = (["prompt", "steer", "followUp"] as const).map((name) =>
    watchMethod(AgentSession.prototype, name, (session, args) => {
      if (session.sessionId !== sessionId) return undefined;
      const options = args[name === "prompt" ? 1 : 2] as { source?: InputSource } | undefined;
      const { promise: handled, resolve } = Promise.withResolvers<void>();
      const arrival = { text: args[0] as string, source: options?.source ?? "interactive", handled };
      current.add(arrival);
      return () => {
        current.delete(arrival);
        resolve();
      };
    }),
  );
  return { current, stop: () => stops.forEach((stop) => stop()) };
}
