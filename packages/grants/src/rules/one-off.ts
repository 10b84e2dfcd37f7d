/** A lasting answer that will never match again is only in the way. */
import { perObject } from "@piexis/shared";
import type { Command } from "@piexis/shell-analyzer";
import type { Subject } from "../model.ts";
import { isInScript, originOf } from "../patterns/invocation.ts";

/** Code, a query or a message. Two words are more often a name, a header or a short command, and a path may hold more. */
const isText = (word: string) => /[();\n]|\s\S+\s/.test(word) && !/^(?:~|\.{0,2})\/[^\n;]*$/.test(word);
const isCommitId = (word: string) => /^(?=.*\d)(?=.*[a-f])[\da-f]{7,40}$/.test(word);

const isWrittenForOneUse = perObject((command: Command): boolean => {
  const hasHeredoc = command.input.kind === "text" && !isInScript(command);
  return hasHeredoc || originOf(command).words.some((word, at) => at > 0 && (isText(word) || isCommitId(word)));
});

/** Once a process is gone or an edit is made, the same words have nothing left to do. */
const isDoneOnce = (action: Subject["action"]): boolean =>
  (action?.kind === "process" && action.selects?.some(({ by }) => by === "id") === true) ||
  (action?.kind === "write" && !action.recursive && action.mode === "edit");

/** Whether the agent will hardly type these very words again. */
export function isOneOffCommand({ command, action, removesForGood }: Subject): boolean {
  if (!command) return false;
  return removesForGood === true || (isDoneOnce(action) && !isInScript(command)) || isWrittenForOneUse(command);
}
