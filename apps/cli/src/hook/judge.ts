import { type Decision, isOrdinary, type Outcome, redact, type Rule, type ToolCall } from "@piexis/core";
import { quote } from "@piexis/commands/usage";
import { asText, digest, fieldsOf, printable, shorten } from "@piexis/shared";
import type { Reply } from "../hosts/host.ts";
import { callOf } from "./call.ts";
import { noteForLater } from "./intent.ts";
import { introduce } from "./reviewer.ts";
import { changeSession, reloadSession, type Session } from "./sessions.ts";
import type { Turn } from "./turn.ts";
import { noteWaiting } from "./waiting.ts";

type Settled = Outcome<"allow" | "ask" | "deny">;

const PASS: Reply = { verdict: "pass" };
const MAX_PATCHES = 20;
const MAX_REASON = 4000;
const MAX_RULES_SHOWN = 3;

/** The user has invoked a skill or command of their own. */
const isUsersLine = ({ event: { fields } }: Turn) =>
  fields.invoked_by === "user" && fields.command_source === "userSettings";

/** Who settles a call that needs an answer: the host by its own rules, or the user in a prompt that we open there. */
async function settlerOf(turn: Turn, decision: Decision): Promise<"host" | "prompt" | undefined> {
  const { host, event } = turn;
  const prompt = await host.prompt?.();
  if (isOrdinary(decision) && (prompt?.asksByItself(event.fields) ?? true)) return "host";
  if (event.stage === "call") return prompt?.isAttended(process.env) ? "prompt" : undefined;
  return isUsersLine(turn) && isOrdinary(decision, "consequential") ? "host" : undefined;
}

function commandToAdd({ action, project, ...fields }: Rule): string {
  const options = Object.entries(fields).flatMap(([name, value]) => (value ? `--${name} ${quote(value)}` : []));
  return ["piexis rules add", action, ...options, ...(project ? [] : ["--everywhere"])].join(" ");
}

/** The commands that would let such a call run from now on. One that had to be masked would save another rule. */
async function lastingWay({ gate }: Turn, call: ToolCall): Promise<string[]> {
  const { rules } = await gate.foresee(call);
  const text = rules.map(commandToAdd).join(" && ");
  if (rules.length === 0 || rules.length > MAX_RULES_SHOWN || printable(await redact(text)) !== text) return [];
  return [`To allow it from now on, the user can run this in the project: ${text}`];
}

async function replyTo(turn: Turn, call: ToolCall, outcome: Settled, isLeft: boolean): Promise<Reply> {
  const { host, event } = turn;
  const { verdict, answeredBy, warnings, effects, stopped } = outcome;
  if (isLeft) return PASS;
  const dangers = verdict === "ask" ? warnings.map(({ text }) => `Danger: ${text}`) : [];
  const way = verdict === "ask" || (answeredBy === "nobody" && outcome.approvalId) ? await lastingWay(turn, call) : [];
  const reason = shorten(["Piexis:", outcome.message, ...dangers, ...way].join(" "), MAX_REASON);
  if (verdict === "deny") return { verdict, reason, stop: stopped };
  if (verdict === "ask") return { verdict, reason };
  // Our allow skips the host's prompt, which for a plan or a question is the whole point of the tool.
  const isBookkeeping = call.about?.kind === "declared" && effects.length === 0;
  return isBookkeeping || answeredBy === "reviewer" || host.asksForMore?.(event.fields) ? PASS : { verdict, reason };
}

/** Other hooks ran while this one held no lock. */
function checkStillHolds({ session, events }: Turn, { step, answeredBy }: Settled, now: Session): void {
  const isSpent = (key: string) => now.state?.approvals[key] === undefined;
  if (step === "approval" && events.some((event) => event.type === "approval-used" && isSpent(event.key)))
    throw new Error("The user's approval was good for one run, and another call has used it.");
  if (answeredBy === "reviewer" && now.state?.revision !== session.state?.revision)
    throw new Error("The request changed during the review. Read any new message, then make the call again.");
}

/** Whether it is a patch or a skill's line that was judged with the call that it is a part of. */
function wasJudged({ event: { stage, fields }, session }: Turn, call: ToolCall): boolean {
  const [parent, part] =
    stage === "line"
      ? [asText(fields.tool_use_id)?.replace(/:[^:]*$/, ""), fieldsOf(call.input).command]
      : [fields.parent_tool_use_id, call.about];
  return parent !== undefined && session.patches?.includes(digest([parent, part])) === true;
}

/** The result will report the folder in which the call ended. */
async function noteFolder({ host, event: { fields, cwd }, session }: Turn): Promise<void> {
  if (host.keepsFolder && !fields.agent_id && session.cwd !== cwd)
    await changeSession(session, (now) => ({ ...now, cwd })).catch(() => undefined);
}

export async function judge(turn: Turn): Promise<Reply> {
  const { host, event, session, gate, events, save } = turn;
  const { call, lines } = await callOf(turn);
  await noteForLater(turn);
  // Judging it twice would ask for two approvals and make two undo copies.
  if (wasJudged(turn, call)) return PASS;
  await noteFolder(turn);

  let settler: Awaited<ReturnType<typeof settlerOf>>;
  const handOver = async (decision: Decision) => (settler = await settlerOf(turn, decision)) !== undefined;
  const reportsStart = session.shells?.reportStarts && event.fields.tool_name === host.shellTool;
  const outcome = await gate.authorize(call, { handOver, reportsStart });
  const { verdict, ticket = 0 } = outcome;
  // The session's mode, or Piexis itself, may have changed since the prompt.
  if (outcome.answeredBy === "reviewer") await introduce(turn, (await gate.store.load()).config);
  const { tool_name: tool, tool_use_id: id } = event.fields;
  const parts = call.tool === "apply_patch" && tool !== call.tool ? [call.about] : lines;
  const waits = verdict === "ask" && event.stage === "call" && host.prompt !== undefined;
  if (verdict === "deny") {
    // The denial stands even if it cannot be counted.
    if (events.length > 0) await save(() => ({ deniedAt: Date.now() })).catch(() => undefined);
  } else if (
    waits ||
    parts.length > 0 ||
    events.some(({ type }) => type !== "approval-used" || outcome.step === "approval")
  ) {
    await save((now) => {
      checkStillHolds(turn, outcome, now);
      const patches = [...(now.patches ?? []), ...parts.map((part) => digest([id, part]))].slice(-MAX_PATCHES);
      const status = settler === "prompt" ? "shown" : "left";
      return { ...(parts.length > 0 && { patches }), ...(waits && noteWaiting(turn, now, call, { ticket, status })) };
    });
  } else if (outcome.answeredBy === "reviewer") checkStillHolds(turn, outcome, reloadSession(session));
  return replyTo(turn, call, outcome, verdict === "ask" && settler === "host");
}
