import { AgentSession, type ExtensionAPI, type InputSource } from "@earendil-works/pi-coding-agent";
import { watchMethod } from "../session/watch.ts";

/** Text as it reached Pi, before any extension saw it. */
interface Arrival {
  readonly text: string;
  readonly source: InputSource;
  /** What the agent had last said by then. */
  readonly reply: string | undefined;
  /** Settles when Pi has queued it, refused it, or finished the run that it started. */
  readonly handled: Promise<void>;
}

/**
 * Pi's events cannot show what the user typed: an earlier extension's rewrite reaches us under the user's name, and a
 * slash command has no source at all. So this watches the methods by which text enters a session.
 * Gives what Pi is working on now.
 */
export function watchArrivals(pi: ExtensionAPI, shown: () => string | undefined): ReadonlySet<Arrival> {
  const current = new Set<Arrival>();
  let sessionId: string | undefined;
  pi.on("session_start", (_event, ctx) => void (sessionId = ctx.sessionManager.getSessionId()));
  for (const name of ["prompt", "steer", "followUp"] as const)
    watchMethod(pi, AgentSession, name, (session, args) => {
      if (session.sessionId !== sessionId) return undefined;
      const options = args[name === "prompt" ? 1 : 2] as { source?: InputSource } | undefined;
      const { promise: handled, resolve } = Promise.withResolvers<void>();
      const arrival = { text: args[0] as string, source: options?.source ?? "interactive", reply: shown(), handled };
      current.add(arrival);
      return (result) =>
        result.finally(() => {
          current.delete(arrival);
          resolve();
        });
    });
  return current;
}
