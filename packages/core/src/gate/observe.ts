import { attempt, lazy } from "@piexis/shared";
import { callKey, type ToolCall } from "../calls/call.ts";
import { isUnchanged, lastingStampOf } from "../facts/stamp.ts";
import { demand } from "../shapes.ts";
import { changesOf } from "../state/changes.ts";
import type { Claims } from "../state/ledger.ts";
import { findMade } from "../state/made.ts";
import { lookAtResult } from "../undo/watch.ts";
import type { Agent } from "./agent.ts";
import { EVENT } from "./checks.ts";
import { adapted, judge, readCall } from "./judge.ts";
import type { GateEvent, ToolResult } from "./types.ts";

/** Stamps the files that a call has claimed, and gives its claims. */
function settleClaims({ state, dispatch }: Agent, { call, failed }: ToolResult): Claims | undefined {
  const { pending } = state().ledger;
  const key = Object.keys(pending).length === 0 ? "" : callKey(call);
  const claims = pending[key];
  if (claims === undefined) return undefined;
  // A command that fails may still have written its files, but a failed read has shown nothing.
  const paths = failed ? claims.own : [...claims.own, ...claims.seen];
  const stamps = paths.flatMap((path): [string, string][] => {
    const stamp = lastingStampOf(path);
    return stamp === undefined ? [] : [[path, stamp]];
  });
  dispatch({ type: "finished", key, stamps: Object.fromEntries(stamps), failed });
  return claims;
}

/** Looks at what a call has made besides files. */
async function lookBack(agent: Agent, { call, failed = false }: ToolResult, claims: Claims): Promise<void> {
  const { shared, env, state } = agent;
  const disk = lazy(async () => agent.paths(await shared.store.load(), state()).snapshot());
  const made = await findMade(claims, { ledger: state().ledger, failed, env, disk, read: () => readCall(agent, call) });
  if (made) agent.dispatch({ type: "made", made });
}

async function noteReads(agent: Agent, call: ToolCall): Promise<void> {
  const judged = await judge(agent, call);
  if (judged.decision.level !== "read") return;
  const changes = await changesOf(judged);
  const { own, seen } = judged.lookup.ledger;
  if (changes.seen.every((path) => isUnchanged(seen, path) || isUnchanged(own, path))) return;
  agent.dispatch({ type: "started", key: callKey(call), changes });
  settleClaims(agent, { type: "tool-result", call });
}

/**
 * What needs no waiting is done before it returns, and the next checkpoint waits for the look at the files. Without the
 * rest the gate is only more careful. Gives what the agent should be told.
 */
export function observe(agent: Agent, event: GateEvent): Promise<string | undefined> {
  demand("observe", EVENT, event);
  if (event.type !== "tool-result") {
    agent.dispatch(event);
    return Promise.resolve(undefined);
  }
  const result = { ...event, call: attempt(() => adapted(agent, event.call)) ?? event.call };
  agent.shared.unfinished.forget(agent, result.call);
  const claims = settleClaims(agent, result);
  const isLate = !event.failed && agent.shared.options.host?.notesReadsLate;
  const noting = claims ? lookBack(agent, result, claims) : isLate ? noteReads(agent, result.call) : undefined;
  const report = lookAtResult(agent, result.call).catch(() => undefined);
  return Promise.all([report, noting?.catch(() => {})]).then(([text]) => text);
}
