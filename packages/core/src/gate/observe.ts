import { callKey, type ToolCall } from "../calls/call.ts";
import { isUnchanged, lastingStampOf } from "../facts/stamp.ts";
import { changesOf } from "../state/changes.ts";
import type { Agent } from "./agent.ts";
import { judge } from "./judge.ts";
import type { GateEvent, ToolResult } from "./types.ts";

/** Stamps the files that a call has claimed, and says whether it had claimed any. */
function settleClaims({ state, dispatch }: Agent, { call, failed }: ToolResult): boolean {
  const { pending } = state().ledger;
  const key = Object.keys(pending).length === 0 ? "" : callKey(call);
  const claims = pending[key];
  if (claims === undefined) return false;
  // A command that fails may still have written its files, but a failed read has shown nothing.
  const paths = failed ? claims.own : [...claims.own, ...claims.seen];
  const stamps = paths.flatMap((path): [string, string][] => {
    const stamp = lastingStampOf(path);
    return stamp === undefined ? [] : [[path, stamp]];
  });
  dispatch({ type: "finished", key, stamps: Object.fromEntries(stamps) });
  return true;
}

async function noteReads(agent: Agent, call: ToolCall): Promise<void> {
  const { decision, lookup, effects } = await judge(agent, call);
  if (decision.level !== "read") return;
  const changes = await changesOf(lookup, effects);
  const { own, seen } = lookup.ledger;
  if (changes.seen.every((path) => isUnchanged(seen, path) || isUnchanged(own, path))) return;
  agent.dispatch({ type: "started", key: callKey(call), changes });
  settleClaims(agent, { type: "tool-result", call });
}

/** All but a late note of reads is done before it returns. Without that note the gate is only more careful. */
export function observe(agent: Agent, event: GateEvent): Promise<void> {
  if (event.type !== "tool-result") agent.dispatch(event);
  else if (!settleClaims(agent, event) && !event.failed && agent.shared.options.host?.notesReadsLate)
    return noteReads(agent, event.call).catch(() => {});
  return Promise.resolve();
}
