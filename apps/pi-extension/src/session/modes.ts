import type { Mode } from "@piexis/core";

const ON_DENIAL =
  "If a call is denied, follow the next step in the denial. Never try to get the same effect through another tool or spelling.";

/** Each mode's name in the status line, and what the model is told about it. */
export const MODES: Readonly<Record<Mode, { readonly name: string; readonly instructions: string }>> = {
  default: {
    name: "Manual",
    instructions: `Reading the project needs no approval. The user is asked about other calls as you make them, so do not ask first. ${ON_DENIAL}`,
  },
  acceptEdits: {
    name: "Accept Edits",
    instructions: `Reading and editing the project need no approval. The user is asked about other calls as you make them, so do not ask first. ${ON_DENIAL}`,
  },
  plan: {
    name: "Plan",
    instructions: `Read and research, then present a plan. Edits, tests, builds and all other changes are denied. Only the user can leave this mode, and a message that agrees to the plan does not do that. ${ON_DENIAL}`,
  },
  auto: {
    name: "Auto",
    instructions: `Ordinary work in the project runs at once. A call that reaches further is reviewed against what the user asked for. If they have not asked for such a step, propose it at the end of your reply, naming the operation and its target, and wait: their yes authorizes just that. To ask without ending your turn, use AskQuestion. ${ON_DENIAL}`,
  },
  dontAsk: {
    name: "Don't Ask",
    instructions: `Nobody can be asked for approval. Only reads and what the user's rules allow will run. Say what you could not do. ${ON_DENIAL}`,
  },
  bypassPermissions: {
    name: "Bypass",
    instructions: "Calls are not checked. Take care with anything that cannot be undone.",
  },
};

/** For Auto with `reviewProposals` off. */
export const REPLIES_UNSEEN = "The user has hidden your replies from the reviewer, so propose only with AskQuestion.";

/** What Alt+M goes through. The other modes can only be chosen at launch. */
export const CYCLE: readonly Mode[] = ["default", "acceptEdits", "plan", "auto"];

const simplify = (name: string) => name.toLowerCase().replace(/[\s'_-]/g, "");

/** The mode with this id or name, however it is capitalised or hyphenated. */
export const modeNamed = (text: string): Mode | undefined =>
  (Object.keys(MODES) as Mode[]).find((mode) => [mode, MODES[mode].name].map(simplify).includes(simplify(text)));
