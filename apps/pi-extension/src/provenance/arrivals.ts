import { AgentSession, type InputSource } from "@earendil-works/pi-coding-agent";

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

type Entrance = (this: AgentSession, text: string, ...rest: unknown[]) => Promise<unknown>;

/**
 * Pi's events cannot show what the user typed: an earlier extension's rewrite reaches us under the user's name, and a
 * slash command has no source at all. So this watches the methods by which text enters a session, and changes nothing.
 */
export function watchArrivals(sessionId: string): Arrivals {
  const current = new Set<Arrival>();
  const entrances = AgentSession.prototype as unknown as Record<"prompt" | "steer" | "followUp", Entrance>;

  const undoes = (["prompt", "steer", "followUp"] as const).map((name) => {
    const original = entrances[name];
    const watched: Entrance = function (text, ...rest) {
      if (this.sessionId !== sessionId) return original.call(this, text, ...rest);
      const options = rest[name === "prompt" ? 0 : 1] as { source?: InputSource } | undefined;
      const { promise: handled, resolve } = Promise.withResolvers<void>();
      const arrival = { text, source: options?.source ?? "interactive", handled };
      current.add(arrival);
      return original.call(this, text, ...rest).finally(() => {
        current.delete(arrival);
        resolve();
      });
    };
    entrances[name] = watched;
    return () => {
      if (entrances[name] === watched) entrances[name] = original;
    };
  });
  return { current, stop: () => undoes.forEach((undo) => undo()) };
}
