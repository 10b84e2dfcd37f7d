import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import type { IntentEvent } from "@piexis/core";
import { ENTRY } from "../session/entries.ts";
import type { Session } from "../session/session.ts";

/** Tells the gate, and stores the event so that a resume tells it again. Its text must already be redacted. */
export async function record(session: Session, event: IntentEvent): Promise<void> {
  const gate = await session.tryGate();
  if (!gate) return;
  gate.observe(event);
  session.pi.appendEntry(ENTRY.event, event);
}

// pi-subagents names its runs in `details`, which the model neither sees nor writes.

/** The background run that a call has started. Looking after an earlier one starts none. */
export function taskStartedBy({ toolName, details, isError }: ToolResultEvent): string | undefined {
  if (toolName !== "subagent" || isError) return undefined;
  const { asyncId, mode } = (details ?? {}) as { asyncId?: unknown; mode?: unknown };
  return typeof asyncId === "string" && mode !== "management" ? asyncId : undefined;
}

/** What an extension's message means when it starts a run. */
export function eventOfCustom({ customType, details }: { customType: string; details?: unknown }): IntentEvent {
  const { runs } = (details ?? {}) as { runs?: ({ runId?: unknown } | null)[] };
  return customType === "subagent-notify" && Array.isArray(runs) && runs.length > 0
    ? { type: "notice", tasks: runs.map((run) => String(run?.runId)) }
    : { type: "unverified-message" };
}
