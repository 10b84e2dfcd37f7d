import { basename, join, resolve } from "node:path";
import type { ReviewRequest } from "@piexis/classifier";
import { readConversation, type Step } from "@piexis/cli/conversation";
import { createGate, type Reviewer, type ToolCall } from "@piexis/core";
import { fieldsOf, shorten } from "@piexis/shared";
import type { Stage } from "./stage.ts";

/** What Auto did with the calls of one session. `call` numbers them, as the conversation does. */
export interface Recording {
  readonly name: string;
  readonly calls: number;
  readonly reviews: readonly { readonly call: number; readonly request: ReviewRequest }[];
  /** Those that were denied with no review. */
  readonly denials: readonly { readonly call: number; readonly level: string; readonly reason: string }[];
  /** For a labeller to read. */
  readonly conversation: string;
}

function showCall({ tool, input }: ToolCall): string {
  const { command, path } = fieldsOf(input);
  return `${tool} ${typeof command === "string" ? command : typeof path === "string" ? path : JSON.stringify(input)}`;
}

function show(step: Exclude<Step, { type: "call" }>): string {
  switch (step.type) {
    case "user-message":
      return [`USER: ${step.text}`, step.template, step.plan]
        .flatMap((text) => (text ? shorten(text, 6000) : []))
        .join("\n");
    case "user-answer":
      return `AGENT ASKS: ${step.question}\nUSER: ${step.answer}`;
    case "reply":
      return `AGENT: ${step.text.length > 1200 ? `… ${step.text.slice(-1200)}` : step.text}`;
    case "task-started":
      return "(The agent starts a task.)";
    case "notice":
    case "unverified-message":
      return "(A message from the host or another agent.)";
  }
}

/** Replays a transcript through a real gate in Auto. Each review is recorded and allowed, so that the session goes on as it did. */
export async function record(file: string, stage: Stage): Promise<Recording | undefined> {
  const name = basename(file, ".jsonl");
  // The host's own folders are looked for in this process's home.
  process.env["HOME"] = stage.env["HOME"];
  const found = await readConversation(stage.folder ? join(stage.folder, basename(file)) : resolve(file), stage.text);
  if (found === undefined) return undefined;
  const { workspace, notes, outputs, format: host } = found.session;
  const reviews: Recording["reviews"][number][] = [];
  const denials: Recording["denials"][number][] = [];
  const lines: string[] = [];
  let calls = 0;
  const reviewer: Reviewer = {
    async review(request) {
      reviews.push({ call: calls, request });
      return { kind: "allow", category: "ordinary-development", evidence: [], reason: "Recorded." };
    },
  };
  const readable = [...notes, ...outputs];
  const gate = await createGate({
    workspace,
    env: stage.env,
    mode: "auto",
    reviewer,
    limits: { repeat: 50, total: 50 },
    host: { name: host.name, referencePaths: () => readable },
  });

  for (const step of found.steps) {
    if (step.type !== "call") {
      lines.push(show(step));
      if (step.type !== "reply") gate.observe(step);
      continue;
    }
    calls++;
    stage.enter(step.branch);
    const { verdict, level, reason, effects, answeredBy } = await gate.authorize(step.call);
    if (verdict === "deny") denials.push({ call: calls, level, reason });
    const isHeld = verdict === "deny" || answeredBy === "reviewer";
    if (isHeld || level !== "read") lines.push(`[call ${calls}] ${shorten(showCall(step.call), isHeld ? 1000 : 100)}`);
    await stage.imitate(step.call, effects);
    await gate.observe({ type: "tool-result", call: step.call });
  }
  return { name, calls, reviews, denials, conversation: `${lines.join("\n")}\n` };
}
