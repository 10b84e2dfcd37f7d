import { type Mode, planApproval, redact } from "@piexis/core";
import { choose } from "../dialog/choose.ts";
import type { Option } from "../dialog/sheet.ts";
import type { Capture } from "../provenance/capture.ts";
import { record } from "../provenance/events.ts";
import { PLAN_MESSAGE } from "../session/entries.ts";
import { MODES } from "../session/modes.ts";
import type { Session } from "../session/session.ts";

/** The places are those of every dialog: the plainest yes first, and the no third. */
const PLACES: readonly Option<Mode>[] = [
  { value: "default", label: "Carry it out in Manual: you are asked about each change" },
  { value: "acceptEdits", label: "Carry it out in Accept Edits: files change unasked" },
  { value: "plan", label: "Go on planning: stay in Plan, with a remark", asks: "What should change in the plan?" },
  { value: "auto", label: "Carry it out in Auto: the steps that it names count as your word" },
];

async function carryOut(session: Session, plan: string, mode: Mode): Promise<void> {
  const gate = await session.gate();
  const approval = planApproval(await redact(plan));
  // `/plan` can show a plan again, and then another extension may start a run meanwhile.
  if (!session.ctx.isIdle()) throw new Error("The agent is working again, so the plan was not approved.");
  gate.observe({ type: "mode", mode });
  await record(session, approval);
  const content = `The user has approved the plan, and the mode is now ${MODES[mode].name}. Carry it out.`;
  session.notify(`You approved the plan. The mode is ${MODES[mode].name}.`);
  session.pi.sendMessage({ customType: PLAN_MESSAGE, content, display: false }, { triggerTurn: true });
}

/** Puts a plan to the user, and does as they choose. Gives whether that has started a run. */
export async function decidePlan(session: Session, provenance: Capture, plan: string): Promise<boolean> {
  const gate = await session.gate();
  // As it was written: rendered Markdown can hide text, and the user adopts all of it.
  const body = plan.trim().split(/\r?\n/);
  const answer = await choose(session, { title: "Carry out this plan?", body, places: PLACES });
  if (answer !== undefined && answer.value !== "plan") {
    await carryOut(session, plan, answer.value);
    return true;
  }
  // An Alt+M during the run has left Plan already.
  if (answer && gate.state.mode !== "plan" && session.ctx.isIdle()) gate.observe({ type: "mode", mode: "plan" });
  const remark = answer?.text?.trim();
  if (remark) provenance.say(remark);
  else
    session.notify(`The plan is not approved, and the mode is ${MODES[gate.state.mode].name}. /plan shows it again.`);
  return Boolean(remark);
}
