import { callKey, type ToolCall } from "../calls/call.ts";
import { changesOf } from "../facts/changes.ts";
import { isUnchanged, lastingStampOf } from "../facts/stamp.ts";
import { authorize, recheck } from "./authorize.ts";
import { examine, failure } from "./examine.ts";
import type { Actor } from "./setting.ts";
import type { GateEvent, Judge, Outcome } from "./types.ts";

function observeResult(
  { state, dispatch }: Actor,
  { call, failed }: Extract<GateEvent, { type: "tool-result" }>,
): void {
  const { pending } = state().ledger;
  if (Object.keys(pending).length === 0) return;
  const key = callKey(call);
  const claims = pending[key];
  if (claims === undefined) return;
  // A command that fails may still have written its files, but a failed read has shown nothing.
  const paths = failed ? claims.own : [...claims.own, ...claims.seen];
  const stamps = paths.flatMap((path): [string, string][] => {
    const stamp = lastingStampOf(path);
    return stamp === undefined ? [] : [[path, stamp]];
  });
  dispatch({ type: "finished", key, stamps: Object.fromEntries(stamps) });
}

export async function noteReads(actor: Actor, call: ToolCall): Promise<void> {
  const { decision, survey, facts } = await examine(actor, call, actor.state());
  if (decision.level !== "read") return;
  const changes = await changesOf(survey, decision.effects, facts.each);
  const { own, seen } = survey.ledger;
  if (changes.seen.every((path) => isUnchanged(seen, path) || isUnchanged(own, path))) return;
  actor.dispatch({ type: "started", key: facts.key(), changes });
  observeResult(actor, { type: "tool-result", call });
}

/** The methods that a gate and its children share. Without a hand-over, no outcome is `ask`. */
export const judgeOf = (actor: Actor): Judge => ({
  decide: (call) => examine(actor, call, actor.state()).then(({ decision }) => decision, failure),
  authorize: (call, options) => authorize(actor, call, { ...options, handOver: undefined }) as Promise<Outcome>,
  recheck: (call, outcome, options) =>
    recheck(actor, call, outcome, { ...options, handOver: undefined }) as Promise<Outcome>,
  observe: (event) => (event.type === "tool-result" ? observeResult(actor, event) : actor.dispatch(event)),
  get state() {
    return actor.state();
  },
});
