import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { APPROVE_KEY } from "../guard/denials.ts";
import type { Plans } from "../plan/register.ts";
import type { Capture } from "../provenance/capture.ts";
import { CYCLE, MODES } from "../session/modes.ts";

/** The words that can follow `/permissions`. */
export const SUBCOMMANDS = {
  list: "Show the mode, profile, grants, rules and recent denials",
  mode: "[name]  Change the mode",
  profile: "[name]  Change the profile",
  approve: "[id]  Allow a call that was denied",
  why: "Explain the last decision",
  revoke: "<id>  Remove a grant, a rule, a confirmation or a learned denial",
  clear: "Remove this session's grants",
  learned: "[clear]  List or forget learned denials",
  confirm: "Confirm what the repository's own files allow, and what extensions say of their tools",
  "add-dir": "<path>  Add a workspace root for this session",
  rearm: "Lift the quarantine",
  undo: "[id|last] [--request] [--yes] [--file path]  Choose what to bring back",
} as const;

export type Request =
  | { readonly name: "permissions"; readonly line: string }
  /** `start` sends the task, or shows the plan that awaits an answer. It gives whether there was either. */
  | { readonly name: "plan"; readonly start: () => Promise<boolean> }
  | { readonly name: "init" };

/** A word that is complete needs no list, which would take the Enter that is meant to run it. */
export const completions = (words: Readonly<Record<string, string>>, prefix: string) =>
  Object.entries(words)
    .map(([value, description]) => ({ value, label: value, description }))
    .filter(({ value }) => value.startsWith(prefix) && value !== prefix);

const MODE_WORDS = Object.fromEntries(CYCLE.map((mode) => [`mode ${mode}`, MODES[mode].name]));

export function registerCommands(
  pi: ExtensionAPI,
  provenance: Capture,
  plans: Plans,
  run: (request: Request) => Promise<void>,
): void {
  pi.registerCommand("permissions", {
    description: "Show or change what the agent may do",
    getArgumentCompletions: (prefix) => completions(prefix.startsWith("mode ") ? MODE_WORDS : SUBCOMMANDS, prefix),
    handler: (line) => run({ name: "permissions", line }),
  });
  pi.registerCommand("plan", {
    description: "Enter Plan, where the agent can only read, or show its plan again",
    handler: (task) =>
      run({ name: "plan", start: task.trim() ? () => provenance.relay("plan", task).then(() => true) : plans.show }),
  });
  pi.registerCommand("piexis-init", {
    description: "Create this project's Piexis settings files",
    handler: () => run({ name: "init" }),
  });
  pi.registerShortcut(APPROVE_KEY, {
    description: "Approve the last denied call",
    handler: () => run({ name: "permissions", line: "approve" }),
  });
}
