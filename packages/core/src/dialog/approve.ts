import { consentOf, type ToolCall } from "../calls/call.ts";
import { evaluate } from "../decision/evaluate.ts";
import { fingerprintOf } from "../facts/digests.ts";
import type { Agent } from "../gate/agent.ts";
import { judge } from "../gate/judge.ts";
import type { AuthorizeOptions } from "../gate/types.ts";
import { resetCounts } from "../state/denials.ts";
import type { GateState } from "../state/state.ts";
import { UndoCopy } from "../undo/keep.ts";
import { askUser } from "./ask.ts";

/** Opens the dialog for a recent denial. The user's allow is good for one run of that very call. */
export async function approve(
  agent: Agent,
  id: string | undefined,
  options: AuthorizeOptions,
): Promise<{ approved: boolean; call: ToolCall }> {
  const state = agent.state();
  const denial = state.denials.recent.findLast((one) => (id === undefined ? one.approvable : one.id === id));
  if (denial === undefined)
    throw new Error(id === undefined ? "No recent denial can be approved." : `There is no recent denial ${id}.`);
  // Named by its id, a call that the user denied themselves can be approved too.
  if (consentOf(denial.call)?.byUser) throw new Error("That call has a dialog of its own. Make it again.");
  if (agent.shared.options.ask === undefined)
    throw new Error("An approval needs a dialog, and none can be shown here.");

  // Another process has only the masked call. Its approval still holds only for a call that would do the same.
  const call = agent.shared.deniedCalls.get(denial.key) ?? denial.call;
  const fresh: GateState = { ...state, refusals: {}, approvals: {}, denials: resetCounts(state.denials) };
  const asInManual = await judge(agent, call, { ...fresh, mode: state.mode === "plan" ? "plan" : "default" });
  if (asInManual.decision.verdict === "deny")
    throw new Error(`An approval cannot lift this denial. ${asInManual.decision.reason}`);

  // The copy only shows whether one can be made. The call gets its own when it runs.
  const copy = new UndoCopy(agent);
  await copy.make(asInManual, "promise");
  const { note } = copy;
  await copy.discard();
  // Lasting choices are for what the real mode holds, and are tried there. Manual may have an allow that Auto ignores.
  const real = evaluate(asInManual.effects, asInManual.facts, fresh);
  const decision = asInManual.decision.verdict === "allow" ? real : { ...asInManual.decision, effects: real.effects };
  const { verdict } = await askUser(agent, { ...asInManual, decision, state: fresh }, note, options);
  // The agent goes on meanwhile, and its running into the denial limits changes nothing that the user agreed to.
  const now = agent.state();
  const stops = now.denials.stopped && !state.denials.stopped ? 1 : 0;
  const approved = verdict === "allow" && now.revision === state.revision + stops;
  if (approved) {
    agent.dispatch({ type: "approved", key: denial.key, fingerprint: fingerprintOf(asInManual) });
    agent.shared.log({ type: "approval", change: `approved denial ${denial.id} for one run` });
  }
  return { approved, call };
}
