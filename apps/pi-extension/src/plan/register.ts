import type { Session } from "../session/session.ts";
import { registerPlanTool } from "./tool.ts";

const PRESENTED = "Presented for approval. Nothing is approved until you are told so.";
const NOBODY =
  "Nobody can approve a plan: this run has no user interface, so the mode stays Plan. Give the plan as your final reply.";

/**
 * Gives the agent `present_plan`. The call only ends the run: `decide` puts the plan to the user once the agent is idle,
 * and gives whether they answered.
 */
export function registerPlan(session: Session, decide: (plan: string) => Promise<boolean>) {
  const { pi } = session;
  /** The plan that awaits an answer, until the conversation moves on. */
  let waiting: string | undefined;
  let isNew = false;

  registerPlanTool(pi, async (plan) => {
    if ((await session.gate()).state.mode !== "plan") throw new Error("The mode is not Plan, so go on with the work.");
    if (!session.ctx.hasUI) return { text: NOBODY, endsRun: false };
    [waiting, isNew] = [plan, true];
    return { text: PRESENTED, endsRun: true };
  });

  /** Gives whether there was a plan to show. */
  async function show(): Promise<boolean> {
    const plan = waiting;
    if (plan !== undefined && (await decide(plan))) waiting = undefined;
    return plan !== undefined;
  }

  // Pi ends a run only if every call of the message asks for that.
  pi.on("turn_end", ({ toolResults }, ctx) => {
    if (isNew && toolResults.length > 1 && !ctx.hasPendingMessages()) ctx.abort();
  });
  const forget = () => void ([waiting, isNew] = [undefined, false]);
  pi.on("message_end", ({ message }) => (message.role === "user" ? forget() : undefined));
  session.onEnd(forget);
  // Pi starts no other run until this returns.
  pi.on("agent_settled", async () => {
    if (!isNew) return;
    isNew = false;
    await show();
  });
  return { show };
}
export type Plans = ReturnType<typeof registerPlan>;
