import { type Mode, planApproval, redact } from "@piexis/core";
import { choose } from "../dialog/choose.ts";
import type { Option } from "../dialog/sheet.ts";
import type { Capture } from "../provenance/capture.ts";
import { record } from "../provenance/events.ts";
import { PLAN_MESSAGE } from "../session/entries.ts";
import { MODES } from "../session/modes.ts";
import { instructionsFor, type Session } from "../session/session.ts";

/** The places are those of every dialog: the plainest yes, the no third, and no yes where "More" usually is. */
const PLACES: readonly Option<Mode | undefined>[] = [
  { value: "default", label: "Carry it out in Manual: you are asked about each change" },
  { value: "acceptEdits", label: "Carry it out in Accept Edits: files change unasked" },
  { value: undefined, label: "Not now: stay in Plan" },
  { value: "plan", label: "Go on planning: stay in Plan, with a remark", asks: "What should change in the plan?" },
  { value: "auto", label: "Carry it out in Auto: the steps that it names count as your word", adoptsText: true },
];

/** Pi writes the system prompt when a run starts, so for the rest of this one each request is corrected. */
function instructFromNowOn({ pi }: Session, instructions: string): void {
  const sections = { permissions: `<permissions>\n${instructions}\n</permissions>` };
  const stop = pi.on("context_with_system", ({ messages }) => {
    const at = messages.findLastIndex((one) => one.role === "custom" && one.customType === PLAN_MESSAGE);
    return {
      messages: messages.toSpliced(Math.max(at, 1), 0, { role: "system", content: "", sections, timestamp: 0 }),
    };
  });
  const stopWaiting = pi.on("agent_settled", () => {
    stop();
    stopWaiting();
  });
}

async function carryOut(session: Session, plan: string, mode: Mode, runSignal?: AbortSignal): Promise<void> {
  const gate = await session.gate();
  const approval = planApproval(await redact(plan));
  // `/plan` can show a plan again, and then another extension may start a run meanwhile.
  if (!runSignal && !session.ctx.isIdle()) throw new Error("The agent is working again, so the plan was not approved.");
  gate.observe({ type: "mode", mode });
  await record(session, approval);
  if (runSignal) instructFromNowOn(session, await instructionsFor(session.pi, gate));
  const content = `The user has approved the plan, and the mode is now ${MODES[mode].name}. Carry it out.`;
  session.notify(`You approved the plan. The mode is ${MODES[mode].name}.`);
  session.pi.sendMessage({ customType: PLAN_MESSAGE, content, display: false }, { triggerTurn: true });
}

/**
 * Puts a plan to the user, and does as they choose. Gives whether the agent goes on. `runSignal` is that of the run
 * which waits for the answer, if there is one.
 */
export async function decidePlan(
  session: Session,
  provenance: Capture,
  plan: string,
  runSignal?: AbortSignal,
): Promise<boolean> {
  // As it was written: rendered Markdown can hide text, and the user adopts all of it.
  const body = plan.trim().split(/\r?\n/);
  // A client has its own way to dismiss a dialog.
  const places = PLACES.filter(({ value }) => value !== undefined || session.ctx.mode === "tui");
  const menu = { title: "Carry out this plan?", body, places, isExpected: !runSignal };
  const { value: mode, text } = (await choose(session, menu, runSignal)) ?? {};
  if (mode !== undefined) session.dropNextMode();
  if (mode !== undefined && mode !== "plan") {
    await carryOut(session, plan, mode, runSignal);
    return true;
  }
  const remark = text?.trim();
  if (!remark) {
    session.notify("The plan is not approved. /plan shows it again.");
    return false;
  }
  const queued = provenance.say(remark);
  if (runSignal) await queued;
  return true;
}
