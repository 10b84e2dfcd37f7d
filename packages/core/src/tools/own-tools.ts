import type { Action } from "@piexis/shell-analyzer";
import type { ToolCall } from "../calls/call.ts";

/** What a tool of Piexis's own needs, whatever the rules say. */
export type Consent =
  /** It only talks to the user. */
  | "none"
  /** An approval or a review for each call. Bypass skips it. */
  | "each-call"
  /** A dialog, in Auto and Bypass too. */
  | "dialog";

interface OwnTool {
  readonly actions: readonly Action[];
  readonly consent?: Consent;
}

const INERT: OwnTool = { actions: [] };
const held = (note: string, consent: Consent): OwnTool => ({
  actions: [{ kind: "process", target: "other", note }],
  consent,
});

const OWN_TOOLS = new Map<string, OwnTool>([
  ["AskQuestion", { actions: [], consent: "none" }],
  // The calls inside these two are gated one by one.
  ["codemode", INERT],
  ["tool_search", INERT],
  ["task_status", INERT],
  ["task_diff", INERT],
  ["task_cancel", INERT],
  ["background_task", held("starts a background task", "each-call")],
  ["task_apply", held("applies a background task's changes to your checkout", "dialog")],
  ["task_clean", held("removes a background task's worktree", "dialog")],
]);

/** The tools whose policy is fixed. A foreign tool that only has such a name is not one. */
export const ownTool = ({ tool, about }: ToolCall): OwnTool | undefined =>
  about === undefined || about.kind === "built-in" ? OWN_TOOLS.get(tool) : undefined;
