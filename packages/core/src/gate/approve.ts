import type { ToolCall } from "../calls/call.ts";
import { evaluate } from "../decision/evaluate.ts";
import { resetCounts } from "../state/denials.ts";
import type { GateState } from "../state/state.ts";
import { ownTool } from "../tools/own-tools.ts";
import { askUser } from "../dialog/ask.ts";
import { examine } from "./examine.ts";
import { discard, keepSafe } from "./safekeeping.ts";
import type { Actor } from "./setting.ts";
import type { AuthorizeOptions } from "./types.ts";

/** Opens the dialog for a recent denial. The user's allow is good for one run of that very call. */
export async function approve(
  actor: Actor,
  id: string | undefined,
  options: AuthorizeOptions,
): Promise<{ approved: boolean; call: ToolCall }> {
  const state = actor.state();
  const denial = state.denials.recent.findLast((one) => (id === undefined ? one.approvable : one.id === id));
  if (denial === undefined)
    throw new Error(id === undefined ? "No recent denial can be approved." : `There is no recent denial ${id}.`);
  // Named by its id, a call that the user denied themselves can be approved too.
  if (ownTool(denial.call)?.consent === "dialog") throw new Error("That call has a dialog of its own. Make it again.");
  if (actor.setting.options.ask === undefined)
    throw new Error("An approval needs a dialog, and none can be shown here.");

  const { call } = denial;
  const fresh: GateState = { ...state, refusals: {}, approvals: {}, denials: resetCounts(state.denials) };
  const asInManual = await examine(actor, call, { ...fresh, mode: state.mode === "plan" ? "plan" : "default" });
  if (asInManual.decision.verdict === "deny")
    throw new Error(`An approval cannot lift this denial. ${asInManual.decision.reason}`);

  const fingerprint = asInManual.facts.fingerprint();
  // The copy only shows whether one can be made. The call gets its own when it runs.
  const kept = await keepSafe(actor, asInManual);
  await discard(actor.setting.piexisHome, kept);
  // Lasting choices are for what the real mode holds, and are tried there. Manual may have an allow that Auto ignores.
  const real = evaluate(asInManual.analysis.effects, asInManual.facts, fresh);
  const decision = asInManual.decision.verdict === "allow" ? real : { ...asInManual.decision, findings: real.findings };
  const { verdict } = await askUser(actor, { ...asInManual, decision, state: fresh }, kept.note, options);
  // The agent goes on meanwhile, and its running into the denial limits changes nothing that the user agreed to.
  const now = actor.state();
  const stops = now.denials.stopped && !state.denials.stopped ? 1 : 0;
  const approved = verdict === "allow" && now.revision === state.revision + stops;
  if (approved) {
    actor.dispatch({ type: "approved", key: denial.key, fingerprint });
    actor.setting.log({ type: "approval", change: `approved denial ${denial.id} for one run` });
  }
  return { approved, call };
}
