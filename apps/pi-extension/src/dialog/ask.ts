import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Answer, count, printable, type Question, shorten } from "@piexis/core";

const WIDTH = 240;
const MOST_LINES = 6;

function subjectOf({ call: { tool, input } }: Question): string[] {
  const { command, path } = input as Readonly<Record<string, unknown>>;
  if (tool === "bash" && typeof command === "string") return command.split("\n");
  return [`${tool} ${typeof path === "string" ? path : JSON.stringify(input)}`];
}

function firstOf(lines: readonly string[]): string[] {
  const hidden = lines.length - MOST_LINES;
  return hidden > 0 ? [...lines.slice(0, MOST_LINES), `… and ${count(hidden, "more line")}`] : [...lines];
}

/** The reason names the part that needs approval, so it comes before anything that may be cut short. */
function titleOf(question: Question): string {
  const { decision, dangerous, actor, undo, details } = question;
  const lines = [
    `${dangerous ? "Dangerous: " : ""}${actor ? `${actor} asks: ` : ""}${decision.reason}`,
    ...firstOf(subjectOf(question)).map((line) => `  ${line}`),
    ...decision.warnings.map(({ text }) => text),
    decision.loss?.summary,
    undo?.text,
    ...firstOf(details),
  ];
  return lines.flatMap((line) => (line ? shorten(printable(line), WIDTH) : [])).join("\n");
}

/** Shows a question of the gate. The caller has queued it. */
export async function ask(
  { ui }: ExtensionContext,
  question: Question,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const labels = question.choices.map(({ label }) => label);
  const picked = await ui.select(titleOf(question), labels, { signal, blockedKind: "permission" });
  // An RPC client can answer with anything at all.
  const choice = question.choices.find(({ label }) => label === picked);
  if (choice?.kind !== "deny-and-instruct") return choice && { choice };
  const instruction: unknown = await ui.input("What should the agent do instead?", undefined, { signal });
  return { choice, instruction: typeof instruction === "string" ? instruction : undefined };
}
