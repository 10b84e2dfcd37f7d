import { callKey } from "../calls/call.ts";
import { changesOf } from "../state/changes.ts";
import { type Changes, claimsAnything } from "../state/ledger.ts";
import type { UndoCopy } from "../undo/keep.ts";
import type { Agent } from "./agent.ts";
import type { JudgedCall } from "./judge.ts";
import { quarantineBy } from "./quarantine.ts";
import { upsetsOf } from "./rewrites.ts";
import { CANCELLED, clashAt, NO_COPY, OVERTAKEN, type Settlement } from "./settlement.ts";
import type { HandOverOptions } from "./types.ts";
import type { Admit } from "./unfinished.ts";

/** Tells the ledger what a call is about to do. That replaces the claims of an attempt which never ran. */
export function noteStart({ shared, state, dispatch }: Agent, { call, decision }: JudgedCall, changes: Changes): void {
  if (decision.level === "read" && !changes.launching && shared.options.host?.notesReadsLate) return;
  const isNews =
    changes.changed.length + changes.carried.length > 0 ||
    claimsAnything(changes) ||
    (changes.made ?? changes.edited) !== undefined;
  const { pending } = state().ledger;
  if (isNews || (Object.keys(pending).length > 0 && callKey(call) in pending))
    dispatch({ type: "started", key: callKey(call), changes });
}

/** Makes the checkpoint for a call that may run, and records that it does, unless its answer has gone stale. */
export async function start(
  agent: Agent,
  judged: JudgedCall,
  settlement: Settlement,
  copy: UndoCopy,
  { rechecks, reportsStart, signal }: HandOverOptions,
  admit: Admit,
): Promise<Settlement> {
  const { decision, facts, state } = judged;
  const wasPromised = copy.id !== undefined;
  await copy.make(judged, settlement.verdict === "ask" ? "hand-over" : rechecks ? "early" : "start");
  const changes = await changesOf(judged, copy.look);
  const clash = rechecks ? undefined : await admit(judged, changes, upsetsOf(agent, judged));
  if (clash !== undefined) return clashAt(clash);

  // From here to the dispatches nothing waits, so no other call can get in between.
  const now = agent.state();
  const key = facts.digests?.key ?? "";
  const isApproved = key in now.approvals;
  function withdrawn(denial: Settlement): Settlement {
    if (!rechecks) agent.shared.unfinished.forget(agent, judged.call);
    return denial;
  }
  if (signal?.aborted) return withdrawn(CANCELLED);
  if (wasPromised && copy.failure) return withdrawn(NO_COPY);
  if (now.revision !== state.revision || (decision.step === "approval" && !isApproved)) return withdrawn(OVERTAKEN);
  if (isApproved) agent.dispatch({ type: "approval-used", key });
  noteStart(agent, judged, changes);
  const quarantine = quarantineBy(judged);
  if (quarantine) agent.dispatch(quarantine);

  if (copy.isPartial && settlement.answeredBy !== "user")
    agent.shared.notify("warning", `${decision.reason} ${copy.note?.text}`);
  if (settlement.verdict !== "ask") return settlement;
  const caveat = copy.id === undefined || reportsStart ? "" : " What you change before you answer may not be in it.";
  return { ...settlement, because: copy.note && copy.note.text + caveat };
}
