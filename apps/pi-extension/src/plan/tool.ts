import { type ExtensionAPI, getMarkdownTheme, type SessionMessageEntry } from "@earendil-works/pi-coding-agent";
import { Markdown, replaceControlCharacters } from "@earendil-works/pi-tui";
import { Type } from "typebox";

const PLAN_TOOL = "present_plan";

/** Half of what the reviewer can be sent beside the user's messages, so an approved plan always reaches it. */
const MAX_PLAN = 40_000;

const WHEN_READY = `When your plan is ready, or the user tells you to go ahead, call ${PLAN_TOOL}: approving it there is how they leave Plan.`;

/** What the agent is told of the tool, if it has it. `--tools` can leave it out. */
export const planAdvice = (pi: ExtensionAPI): string[] => (pi.getActiveTools().includes(PLAN_TOOL) ? [WHEN_READY] : []);

/** The agent has the tool in Plan, and only there. */
export function offerPlanTool(pi: ExtensionAPI, isOffered: boolean): void {
  const active = pi.getActiveTools();
  if (active.includes(PLAN_TOOL) === isOffered) return;
  pi.setActiveTools(isOffered ? [...active, PLAN_TOOL] : active.filter((name) => name !== PLAN_TOOL));
}

/** The last plan in a message of the agent's that is fit to be shown. */
export function planIn({ content }: Extract<SessionMessageEntry["message"], { role: "assistant" }>) {
  return content
    .map((part): unknown => (part.type === "toolCall" && part.name === PLAN_TOOL ? part.arguments.plan : undefined))
    .findLast((plan): plan is string => typeof plan === "string" && faultOf(plan) === undefined);
}

function faultOf(plan: string): string | undefined {
  if (plan.trim() === "") return "The plan is empty.";
  return plan.length > MAX_PLAN ? `A plan can have at most ${MAX_PLAN} characters. Shorten it.` : undefined;
}

const asText = (plan: string) =>
  plan
    .replaceAll("\t", "  ")
    .split(/\r?\n/)
    .map((line) => replaceControlCharacters(line))
    .join("\n");

export function registerPlanTool(
  pi: ExtensionAPI,
  present: (plan: string) => Promise<{ text: string; endsRun: boolean }>,
): void {
  pi.registerTool({
    name: PLAN_TOOL,
    label: "Plan",
    description:
      "Show your finished plan to the user, and end your turn. They choose the mode to carry it out in, or go on planning. " +
      "Only what the plan states counts as approved, so name each step that reaches beyond the project, such as a push, with its target. " +
      "Call it by itself, and do not repeat the plan in your reply.",
    promptSnippet: "Show the finished plan for the user's approval",
    parameters: Type.Object({
      plan: Type.String({ description: "The whole plan, in Markdown." }),
    }),
    defaultActive: false,
    exposure: "model-only",
    executionMode: "sequential",
    async execute(_id, { plan }) {
      const fault = faultOf(plan);
      if (fault) throw new Error(fault);
      const { text, endsRun } = await present(plan);
      return { content: [{ type: "text", text }], details: undefined, terminate: endsRun };
    },
    // The arguments are still arriving, and have not been validated.
    renderCall: ({ plan }: { plan?: unknown }) =>
      new Markdown(typeof plan === "string" ? asText(plan) : "", 0, 0, getMarkdownTheme()),
  });
}
