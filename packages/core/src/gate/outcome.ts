import { printable } from "@piexis/shared";
import { decisionEntry } from "../audit/log.ts";
import { callKey, consentOf } from "../calls/call.ts";
import { storableCall, withoutSecrets } from "../secrets/contents.ts";
import type { Agent } from "./agent.ts";
import type { JudgedCall } from "./judge.ts";
import type { Settlement } from "./settlement.ts";
import type { AnyOutcome } from "./types.ts";

/** After an error there is no analysis. */
type Decided = Pick<JudgedCall, "call" | "decision"> & Partial<Pick<JudgedCall, "analysis">>;

/** Counts a denial, and gives its id if the user could approve the call. */
async function countDenial(
  { shared, state, dispatch, child }: Agent,
  { call, analysis, decision }: Decided,
  settlement: Settlement,
  reason: string,
) {
  if (settlement.verdict !== "deny") return undefined;
  const stored = { call: await storableCall(call, analysis, decision), reason: await withoutSecrets(reason, analysis) };
  const before = state().denials;
  const key = callKey(call);
  // Nothing can stand in for the dialog of a call that needs the user's own consent.
  const approvable = settlement.approvable && child === undefined && !consentOf(call)?.byUser;
  if (settlement.denial.class === "policy") dispatch({ type: "reminded", key, rules: decision.rules });
  dispatch({
    type: "denied",
    denial: { key, ...stored, approvable, counts: settlement.counts, limits: shared.limits },
  });
  const after = state().denials;
  if (child === undefined) {
    shared.deniedCalls.set(key, call);
    for (const old of shared.deniedCalls.keys())
      if (!after.recent.some((one) => one.key === old)) shared.deniedCalls.delete(old);
  }
  if (after.stopped && !before.stopped)
    shared.log({ type: "stop", change: `${child?.name ?? "The run"} was stopped by the denial limits` });
  return approvable && after.ever > before.ever ? after.recent.at(-1)?.id : undefined;
}

/** Counts and logs a settled call, and words its outcome. */
export async function conclude(
  agent: Agent,
  decided: Decided,
  settlement: Settlement,
  running?: Pick<AnyOutcome, "undoId" | "ticket">,
): Promise<AnyOutcome> {
  const { shared, child, where } = agent;
  const { call, analysis, decision } = decided;
  const { verdict, answeredBy, because } = settlement;
  const reason =
    because === undefined
      ? decision.reason
      : `${decision.reason} ${printable(because).replace(/(?<=[\p{L}\d])$/u, ".")}`;
  const approvalId = await countDenial(agent, decided, settlement, reason);
  const { mode, denials } = agent.state();
  const { stopped } = denials;

  const denial = verdict === "deny" ? settlement.denial : undefined;
  const approveWith = approvalId && shared.options.host?.approveWith;
  const advice = [
    stopped ? "There have been too many denials, so the run stops until the user writes again." : denial?.next,
    !denial?.next.includes(decision.instead ?? "") && decision.instead,
    approveWith && `The user can approve this exact call with ${approveWith}.`,
  ];
  const message = denial ? ["Permission denied.", reason, ...advice].filter(Boolean).join(" ") : reason;
  const outcome = { ...decision, ...running, verdict, reason, denial, answeredBy, message, stopped, approvalId };
  const narrower = settlement.verdict === "deny" && settlement.narrower;
  const who = { actor: child?.name ?? "agent", mode };
  shared.log(await decisionEntry(who, call, outcome, where.workspace, analysis));
  shared.settled(call, outcome);
  return narrower ? { ...outcome, narrower } : outcome;
}
