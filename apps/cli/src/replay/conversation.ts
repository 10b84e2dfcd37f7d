// Whole conversations, for measuring Auto's reviews. The `piexis` command itself reads only the calls.
import { openTranscript } from "@piexis/commands/replay/transcript";
import type { IntentEvent, ToolCall } from "@piexis/core";
import { asText, type Fields, fieldsOf, parseJson } from "@piexis/shared";
import { turnsOf as claude } from "../hosts/claude/conversation.ts";
import { turnsOf as codex } from "../hosts/codex/conversation.ts";
import type { Turn } from "../hosts/host.ts";
import { turnsOf as pi } from "../hosts/pi/conversation.ts";

export { findTranscripts } from "@piexis/commands/replay/find";

const TURNS: Readonly<Record<string, (entry: Fields) => Turn[]>> = { claude, codex, pi };

export type Step =
  | IntentEvent
  | { readonly type: "reply"; readonly text: string }
  | { readonly type: "call"; readonly call: ToolCall; readonly branch: string | undefined };

/** A transcript as its gate would have seen it, if the user had confirmed every template that they invoked. */
export async function readConversation(file: string, text: string) {
  const transcript = openTranscript(file);
  const lines = text.split("\n").map((line) => ({ line, entry: fieldsOf(parseJson(line)) }));
  const read = lines
    .map(({ entry }) => transcript.read(entry))
    .map((found) => (found === "damaged" ? undefined : found));
  const session = read.find(Boolean)?.session;
  const turnsOf = session && TURNS[session.format.name];
  if (!session || !turnsOf) return undefined;

  const steps: Step[] = [];
  const known = new Set<string>();
  let proposal: string | undefined;
  /** All that the current request has brought so far, which names the tasks that it started. */
  let request = "";
  function add(turn: Turn): void {
    const last = steps.at(-1);
    if (turn.type === "task-ended") steps.push({ type: request.includes(turn.task) ? "notice" : "unverified-message" });
    else if (turn.type === "template") {
      if (last?.type === "user-message" && last.text.startsWith("/"))
        steps.splice(-1, 1, { ...last, template: turn.text });
    } else steps.push(turn.type === "user-message" && !turn.plan ? { ...turn, proposal } : turn);
    if (turn.type === "user-message" && !turn.steering) request = "";
    proposal = turn.type === "reply" ? turn.text : undefined;
  }
  for (const [index, { line, entry }] of lines.entries()) {
    turnsOf(entry).forEach(add);
    if (!line.includes('"queue-operation"')) request += line;
    for (const { id, call } of read[index]?.calls ?? []) {
      if (!known.has(id)) steps.push({ type: "call", call: await call, branch: asText(entry.gitBranch) });
      known.add(id);
    }
  }
  return { session, steps };
}
