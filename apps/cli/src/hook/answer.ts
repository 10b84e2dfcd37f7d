import { isAbsolute } from "node:path";
import { findWorkspace, isOrdinary, type Origin, type Outcome, type ToolCall } from "@piexis/core";
import { asText, fieldsOf, isFields, parseJson, shorten } from "@piexis/shared";
import { homeOf } from "@piexis/shared/disk";
import type { HookedHost, Reply } from "../hosts/host.ts";
import { noteForLater, observeIntent } from "./intent.ts";
import { introduce, reviewerOf } from "./reviewer.ts";
import { openGate } from "./session-gate.ts";
import { changeSession, openSession, pruneSessions, reloadSession, type Session } from "./sessions.ts";
import { withShell } from "./shell.ts";
import type { HookEvent, Turn } from "./turn.ts";

const PASS: Reply = { verdict: "pass" };
const MAX_PATCHES = 20;
const MAX_WARNINGS = 10;
const MAX_REASON = 4000;

/** Throws on input that is not this host's. Gives `undefined` for an event that is none of our business. */
export function readEvent(host: HookedHost, text: string): HookEvent | undefined {
  const fields = parseJson(text);
  if (!isFields(fields)) throw new Error("The hook's input is not a JSON object.");
  const { hook_event_name: name, session_id: session, cwd } = fields;
  if (typeof name !== "string") throw new Error('The hook\'s input has no "hook_event_name".');
  const stage = Object.hasOwn(host.events, name) ? host.events[name] : undefined;
  if (stage === undefined && fields.tool_name === undefined) return undefined;
  if (stage === undefined) throw new Error(`${name} is not an event of ${host.title} that Piexis answers.`);
  if (typeof session !== "string" || session === "") throw new Error('The hook\'s input has no "session_id".');
  if (typeof cwd !== "string" || !isAbsolute(cwd)) throw new Error('The hook\'s input has no absolute "cwd".');
  return { stage, session, cwd, fields };
}

const kindOf: Origin["kindOf"] = (path) => {
  const stats = process.getBuiltinModule("node:fs").lstatSync(path, { throwIfNoEntry: false });
  return stats === undefined ? "missing" : stats.isSymbolicLink() ? "link" : "other";
};

async function callOf({ host, event: { fields, cwd }, gate, notes }: Turn): Promise<ToolCall> {
  const { tool_name: tool, tool_input: input } = fields;
  if (typeof tool !== "string" || tool === "") throw new Error('The hook\'s input has no "tool_name".');
  if (!isFields(input)) throw new Error('The hook\'s input has no "tool_input" object.');
  const origin = { cwd, home: gate.where.home, notes, kindOf };
  const call = withShell(await host.toCall(tool, input, origin), host);
  return host.refine?.(call, fields) ?? call;
}

function replyTo({ host, event }: Turn, call: ToolCall, outcome: Outcome<"allow" | "ask" | "deny">): Reply {
  const { verdict, answeredBy, warnings, effects, stopped } = outcome;
  const dangers = verdict === "ask" ? warnings.map(({ text }) => `Danger: ${text}`) : [];
  const reason = shorten(["Piexis:", outcome.message, ...dangers].join(" "), MAX_REASON);
  if (verdict === "deny") return { verdict, reason, stop: stopped };
  if (verdict === "ask") return { verdict, reason };
  // Our allow skips the host's prompt, which for a plan or a question is the whole point of the tool.
  const isBookkeeping = call.about?.kind === "declared" && effects.length === 0;
  return isBookkeeping || answeredBy === "reviewer" || host.asksForMore?.(event.fields) ? PASS : { verdict, reason };
}

/** Other hooks ran while this one held no lock. */
function checkStillHolds({ session, events }: Turn, { step, answeredBy }: Outcome<string>, now: Session): void {
  const isSpent = (key: string) => now.state?.approvals[key] === undefined;
  if (step === "approval" && events.some((event) => event.type === "approval-used" && isSpent(event.key)))
    throw new Error("The user's approval was good for one run, and another call has used it.");
  if (answeredBy === "reviewer" && now.state?.revision !== session.state?.revision)
    throw new Error("The request changed during the review. Read any new message, then make the call again.");
}

async function judge(turn: Turn): Promise<Reply> {
  const { host, event, session, gate, events, save } = turn;
  const call = await callOf(turn);
  await noteForLater(turn);
  const { tool_name: tool, tool_use_id: id, parent_tool_use_id: parent } = event.fields;
  // Judging a patch twice would ask for two approvals and make two undo copies.
  const patchKey = (of: unknown) =>
    process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify([of, call.about]));
  if (parent !== undefined && session.patches?.includes(patchKey(parent))) return PASS;

  const outcome = await gate.authorize(call, { handOver: (decision) => host.can.ask || isOrdinary(decision) });
  // The session's mode, or Piexis itself, may have changed since the prompt.
  if (outcome.answeredBy === "reviewer") await introduce(turn, (await gate.store.load()).config);
  const comesAgain = call.tool === "apply_patch" && tool !== call.tool;
  if (outcome.verdict === "deny") {
    // The denial stands even if it cannot be counted.
    if (events.length > 0) await save(() => ({ deniedAt: Date.now() })).catch(() => undefined);
  } else if (comesAgain || events.some(({ type }) => type !== "approval-used" || outcome.step === "approval")) {
    await save((now) => {
      checkStillHolds(turn, outcome, now);
      return comesAgain ? { patches: [...(now.patches ?? []), patchKey(id)].slice(-MAX_PATCHES) } : {};
    });
  } else if (outcome.answeredBy === "reviewer") checkStillHolds(turn, outcome, reloadSession(session));
  return replyTo(turn, call, outcome);
}

/** Every host takes this form. */
const telling = ({ fields }: HookEvent, additionalContext: string | undefined) =>
  additionalContext ? { hookSpecificOutput: { hookEventName: fields.hook_event_name, additionalContext } } : undefined;

async function saveIntent(turn: Turn): Promise<void> {
  const more = await observeIntent(turn);
  if (turn.events.length > 0) await turn.save(() => more);
}

async function afterCall(turn: Turn): Promise<object | undefined> {
  const { host, event, gate, tell } = turn;
  const { stage, fields } = event;
  const call = await callOf(turn);
  const response = stage === "failure" ? fields.error : fields.tool_response;
  const failed = stage === "failure" || Boolean(fieldsOf(response).error);
  const report = await gate.observe({ type: "tool-result", call, failed });
  const masked = await gate.maskResult(call, response);
  const hasSecret = masked !== response;
  if (hasSecret && stage === "failure")
    tell(`The model has seen a secret: a call printed it and failed, and ${host.title} lets no hook mask that.`);
  const output = hasSecret && stage === "result" ? host.replaceResult(masked, report) : telling(event, report);
  // On a full disk, a mask and the report of a loss matter more.
  await (output ? saveIntent(turn).catch(() => undefined) : saveIntent(turn));
  return output;
}

async function outputFor(turn: Turn): Promise<object | undefined> {
  const { host, event, session, gate, events } = turn;
  if (event.stage === "call") return host.reply(await judge(turn));
  if (event.stage === "result" || event.stage === "failure") return afterCall(turn);
  if (event.stage === "prompt") {
    await saveIntent(turn);
    return events.some(({ type }) => type === "user-message") ? telling(event, await gate.catchUp()) : undefined;
  }
  await noteForLater(turn);
  if (event.stage === "start") {
    pruneSessions(session);
    // The compile cache begins with what its first process ran, which after an upgrade is this one.
    await gate.decide({ tool: "bash", input: { command: "git status -s && grep -n x README.md 2>&1 | head -5" } });
  }
  return undefined;
}

/** Each hook is a new process, so only the session knows which warnings the user has had. */
async function unheard(session: Session, notices: readonly string[]): Promise<string[]> {
  const news = notices.filter((text) => !session.warned?.includes(text));
  const noted = (now: Session) => ({ ...now, warned: [...(now.warned ?? []), ...news].slice(-MAX_WARNINGS) });
  if (news.length > 0) await changeSession(session, noted).catch(() => undefined);
  return news;
}

/** The JSON for standard output, if any. */
export async function answer(host: HookedHost, event: HookEvent, deadlineMs: number): Promise<object | undefined> {
  // Later events report the directory of a call, which the model can choose.
  const session = openSession(host.name, event.session, () => ({
    workspace: findWorkspace(event.cwd, homeOf(process.env)),
    transcript: asText(event.fields.transcript_path) || undefined,
    startedAt: Date.now(),
  }));
  const opened = await openGate(session, {
    mode: host.modeOf?.(event.fields),
    reviewer: (config) => reviewerOf(config, deadlineMs * 0.8),
  });
  const lines: string[] = [];
  const output = await outputFor({ ...opened, host, event, session, tell: (text) => lines.push(text) });
  lines.push(...(await unheard(session, opened.notices)));
  return lines.length === 0 ? output : { ...output, systemMessage: `Piexis: ${lines.join(" ")}` };
}
