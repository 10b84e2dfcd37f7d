import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { APPROVE_KEY } from "../guard/denials.ts";
import type { Plans } from "../plan/register.ts";
import type { Capture } from "../provenance/capture.ts";

/** The words that can follow `/permissions`. */
export const SUBCOMMANDS = {
  list: "Print the mode, profile, grants, rules and recent denials",
  mode: "[name]  Change the mode",
  profile: "[name]  Change the profile",
  approve: "[id]  Allow a call that was denied",
  why: "[id]  Explain the last decision, or a denial",
  revoke: "<id>  Remove a grant, a rule, a confirmation or a learned denial",
  clear: "Remove this session's grants",
  learned: "[clear]  List or forget learned denials",
  confirm: "Confirm what the repository's own files allow, and what extensions say of their tools",
  "add-dir": "<path>  Add a workspace root for this session",
  rearm: "Lift the quarantine",
  undo: "[id|last] [--request] [--yes] [--file path]  Choose what to bring back",
  rules: "[list|add|remove|check]  Manage your rules",
  check: "<command>  Explain how a command would be judged. Nothing is run",
  log: "[-n N] [--all] [--verdict word]  Show the audit log",
  replay: "[--mode name] [path]  Show what Piexis would have done in your past sessions",
  doctor: "Say whether the gate, the reviewer and your files are in order",
} as const;

export type Request =
  | { readonly name: "permissions"; readonly line: string }
  /** `start` sends the task, or shows the plan that awaits an answer. It gives whether there was either. */
  | { readonly name: "plan"; readonly start: () => Promise<boolean> }
  | { readonly name: "init" };

/** Each word, with what it stands for. */
export type Words = readonly (readonly [string, string])[];

/** A word that is complete gets no list, which would take the Enter that is meant to run it: `d1` would become `d10`. */
const completions = (words: Readonly<Record<string, string>>, prefix: string) =>
  Object.entries(Object.hasOwn(words, prefix) ? {} : words)
    .map(([value, description]) => ({ value, label: value, description }))
    .filter(({ value }) => value.startsWith(prefix));

/** Completes a subcommand, or the word after those that have been typed. */
export async function completeLine(
  typed: string,
  subcommands: Readonly<Record<string, string>>,
  argumentsOf: (start: string) => Promise<Words>,
) {
  const end = typed.lastIndexOf(" ");
  if (end < 0) return completions(subcommands, typed);
  const words = Object.fromEntries(await argumentsOf(typed.slice(0, end).trim()));
  const before = typed.slice(0, end + 1);
  return completions(words, typed.slice(end + 1)).map((item) => ({ ...item, value: before + item.value }));
}

export function registerCommands(
  pi: ExtensionAPI,
  provenance: Capture,
  plans: Plans,
  run: (request: Request) => Promise<void>,
  argumentsOf: (start: string) => Promise<Words>,
): void {
  pi.registerCommand("permissions", {
    description: "Show or change what the agent may do",
    getArgumentCompletions: (typed) => completeLine(typed, SUBCOMMANDS, argumentsOf),
    handler: (line) => run({ name: "permissions", line }),
  });
  pi.registerCommand("plan", {
    description: "Enter Plan, where the agent can only read, or show its plan again",
    handler: (task) =>
      run({
        name: "plan",
        start: task.trim() ? () => provenance.relay("plan", task).then(() => true) : () => plans.show(),
      }),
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
