import { isAbove, isPathAction, type Subject } from "../model.ts";
import { isOption } from "../patterns/command-pattern.ts";
import { isInScript, originOf } from "../patterns/invocation.ts";
import { isInterpreter, isRunner } from "./breadth.ts";

/**
 * The leading words that say what a command is for, such as `git commit` or `npm run build`, where other arguments may
 * safely follow. Above `local` there are none, since there the arguments name the branch, host or package at stake.
 */
export function familyOf({ command, action, level }: Subject): readonly string[] | undefined {
  if (!command || isAbove(level, "local")) return undefined;
  const inScript = isInScript(command);
  if (!inScript && (isPathAction(action) || action?.kind === "send")) return undefined;

  const { words, file, computed, traits } = originOf(command);
  if (traits.includes("interpreter") || traits.includes("wrapper")) return undefined;
  const isSubcommand = file === undefined && /^\w[\w:-]*$/.test(words[1] ?? "");
  const name = inScript ? words.slice(0, isSubcommand ? 2 : 1) : command.name.split(" ");
  if (!isRunner(name)) return name.length > 1 || file !== undefined || action?.kind === "run" ? name : undefined;

  const task = words[name.length];
  if (task === undefined || isOption(task) || computed.includes(task) || isInterpreter([task])) return undefined;
  return [...name, task];
}

/** Whether the same words would mean the same thing next time. */
export function isRepeatable({ command, level }: Subject): boolean {
  if (!command) return false;
  const { literal, traits } = originOf(command);
  return literal && !(isAbove(level, "local") && traits.includes("obeys-input"));
}
