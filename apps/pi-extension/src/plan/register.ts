import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { ENTRY } from "../session/entries.ts";
import type { Session } from "../session/session.ts";
import { planIn, registerPlanTool } from "./tool.ts";

const PRESENTED = "Presented for approval. Nothing is approved until you are told so.";
const NOBODY =
  "Nobody can approve a plan: this run has no user interface, so the mode stays Plan. Give the plan as your final reply.";

/** The newest plan, unless it has been approved or the user has spoken since. */
function waitingIn(branch: readonly SessionEntry[]): string | undefined {
  for (const entry of branch.toReversed()) {
    if (entry.type === "custom" && entry.customType === ENTRY.event && "plan" in Object(entry.data)) break;
    if (entry.type !== "message") continue;
    if (entry.message.role === "user") break;
    const plan = entry.message.role === "assistant" ? planIn(entry.message) : undefined;
    if (plan !== undefined) return plan;
  }
  return undefined;
}

/**
 * Gives the agent `present_plan`. The call only ends its turn: `decide` then puts the plan to the user, and gives
 * whether the agent is to go on.
 */
export function registerPlan(session: Session, decide: (plan: string, runSignal?: AbortSignal) => Promise<boolean>) {
  const { pi } = session;
  let presented: string | undefined;

  registerPlanTool(pi, async (plan) => {
    if ((await session.gate()).state.mode !== "plan") throw new Error("The mode is not Plan, so go on with the work.");
    if (!session.ctx.hasUI) return { text: NOBODY, endsRun: false };
    presented = plan;
    return { text: PRESENTED, endsRun: true };
  });

  // Not once the agent has settled: a client takes that for the end of its prompt, and would miss the approved work.
  pi.on("turn_end", async ({ toolResults }, ctx) => {
    const plan = presented;
    // What the user has typed meanwhile comes first.
    if (plan === undefined || ctx.hasPendingMessages()) return;
    presented = undefined;
    let goesOn = false;
    try {
      goesOn = await decide(plan, ctx.signal);
    } finally {
      // Pi ends a run only if every call of the message asks for that.
      if (!goesOn && toolResults.length > 1) ctx.abort();
    }
  });
  const forget = () => void (presented = undefined);
  pi.on("message_end", ({ message }) => (message.role === "user" ? forget() : undefined));
  pi.on("agent_settled", forget);

  return {
    /** Gives whether there was a plan to show. */
    async show(): Promise<boolean> {
      const plan = waitingIn(session.ctx.sessionManager.getBranch());
      if (plan !== undefined) await decide(plan);
      return plan !== undefined;
    },
  };
}
export type Plans = ReturnType<typeof registerPlan>;
