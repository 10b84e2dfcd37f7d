import { printable } from "@piexis/shared";
import { decisionEntry } from "../audit/log.ts";
import type { ToolCall } from "../calls/call.ts";
import type { Decision } from "../decision/decision.ts";
import type { Facts } from "../facts/facts.ts";
import { ownTool } from "../tools/own-tools.ts";
import type { Actor } from "./setting.ts";
import type { Settlement } from "./settlement.ts";
import type { Outcome } from "./types.ts";

export type AnyOutcome = Outcome<Settlement["verdict"]>;

interface Conclusion {
  readonly call: ToolCall;
  readonly key: () => string;
  readonly commands?: Facts["commands"];
  readonly decision: Decision;
  readonly settlement: Settlement;
  readonly undoId?: string;
}

/** Counts a denial, and gives its id if the user could approve the call. */
function countDenial(
  { setting, state, dispatch, child }: Actor,
  { call, key, decision, settlement }: Conclusion,
  reason: string,
) {
  if (settlement.verdict !== "deny") return undefined;
  const before = state().denials;
  // Applying or cleaning a task has a dialog of its own, which nothing can stand in for.
  const approvable = settlement.approvable && child === undefined && ownTool(call)?.consent !== "dialog";
  if (settlement.denial.class === "policy") dispatch({ type: "reminded", key: key(), rules: decision.rules });
  dispatch({
    type: "denied",
    denial: { key: key(), call, reason, approvable, counts: settlement.counts, limits: setting.limits },
  });
  const after = state().denials;
  if (after.stopped && !before.stopped)
    setting.log({ type: "stop", change: `${child?.name ?? "The run"} was stopped by the denial limits` });
  return approvable && after.ever > before.ever ? after.recent.at(-1)?.id : undefined;
}

/** Counts and logs a settled call, and words its outcome. */
export async function conclude(actor: Actor, conclusion: Conclusion): Promise<AnyOutcome> {
  const { setting, child, where } = actor;
  const { call, commands, decision, settlement, undoId } = conclusion;
  const { verdict, answeredBy, because } = settlement;
  const reason =
    because === undefined
      ? decision.reason
      : `${decision.reason} ${printable(because).replace(/(?<=[\p{L}\d])$/u, ".")}`;
  const approvalId = countDenial(actor, conclusion, reason);
  const { mode, denials } = actor.state();
  const denial = verdict === "deny" ? settlement.denial : undefined;

  const approveWith = approvalId && setting.options.host?.approveWith;
  const advice = [
    denials.stopped ? "There have been too many denials, so the run stops until the user writes again." : denial?.next,
    approveWith && `The user can approve this exact call with ${approveWith}.`,
  ];
  const message = denial ? ["Permission denied.", reason, ...advice].filter(Boolean).join(" ") : reason;
  const outcome = {
    ...decision,
    verdict,
    reason,
    denial,
    answeredBy,
    message,
    stopped: denials.stopped,
    approvalId,
    undoId,
  };
  setting.log(await decisionEntry({ actor: child?.name ?? "agent", mode }, call, outcome, where.workspace, commands));
  setting.settled(call, outcome);
  return outcome;
}
