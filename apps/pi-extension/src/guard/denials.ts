import type { Reply } from "@piexis/worker-broker/client";
import { alertUser } from "../dialog/alert.ts";
import { ENTRY } from "../session/entries.ts";
import type { Session } from "../session/session.ts";

export const APPROVE_KEY = "alt+a";

/** The exit code of a headless run that the denial limits stopped. */
const BLOCKED = 3;

/** Returns what to call with each denial. `isUrgent`: a call that cannot be checked again is about to run. */
export function watchDenials(session: Session): (outcome: Reply, isUrgent: boolean) => Promise<void> {
  let stopping = false;
  // Aborting any earlier would replace the reasons that the agent is given by "Operation aborted".
  session.pi.on("turn_end", (_event, ctx) => {
    if (stopping) ctx.abort();
    stopping = false;
  });

  return async ({ stopped }, isUrgent) => {
    if (stopped && isUrgent) session.ctx.abort();
    if (stopping) return;
    stopping = stopped;
    if (stopped) await reportStop(session);
  };
}

async function reportStop(session: Session): Promise<void> {
  const denials = (await session.tryGate())?.state.denials.total;
  session.pi.appendEntry(ENTRY.blocked, { denials });
  void alertUser(session, "stopped");
  const message = "Piexis stopped this run after repeated denials.";
  if (session.ctx.hasUI)
    return session.notify(`${message} Send a message to go on. /permissions lists what was denied.`, "warning");
  session.notify(JSON.stringify({ type: "permission_blocked", denials, message }));
  process.exitCode = BLOCKED;
}
