import type { Prompt } from "./model.ts";
import type { UserMessage } from "./review.ts";

const MAX_MESSAGES = 200;
const MAX_HISTORY_CHARACTERS = 100_000;
/** Proposals, templates and plans, of which a host sends only the latest. */
const MAX_ADDED_CHARACTERS = 100_000;
const MAX_ACTION_CHARACTERS = 50_000;

/** Why the prompt is too large to send, if it is. Trimming it could drop a constraint. */
export function overBudget(messages: readonly UserMessage[], prompt: Prompt): string | undefined {
  const characters = messages.reduce((sum, { text, question = "" }) => sum + text.length + question.length, 0);
  const added = messages.reduce(
    (sum, { proposal = "", template = "", plan = "" }) => sum + (proposal + template + plan).length,
    0,
  );
  return (
    excess("This session", messages.length, MAX_MESSAGES, "user messages") ??
    excess("This session", characters, MAX_HISTORY_CHARACTERS, "characters of user messages") ??
    excess("This session", added, MAX_ADDED_CHARACTERS, "characters of proposals, templates and plans") ??
    excess("This call", prompt.action.length, MAX_ACTION_CHARACTERS, "characters to review")
  );
}

function excess(subject: string, size: number, limit: number, unit: string): string | undefined {
  if (size <= limit) return undefined;
  return `${subject} has ${size.toLocaleString("en")} ${unit}, over the reviewer's limit of ${limit.toLocaleString("en")}. Nothing was sent, since a shortened copy could leave out something that matters.`;
}
