import { isAbsolute } from "node:path";
import { findWorkspace } from "@piexis/core";
import { asText, attempt, fieldsOf, isFields, parseJson } from "@piexis/shared";
import { homeOf } from "@piexis/shared/disk";
import type { HookedHost } from "../hosts/host.ts";
import { configFolderOf, settingsFileOf } from "../hosts/index.ts";
import { callOf } from "./call.ts";
import { noteForLater, observeIntent } from "./intent.ts";
import { judge } from "./judge.ts";
import { reviewerOf } from "./reviewer.ts";
import { openGate } from "./session-gate.ts";
import { changeSession, openSession, pruneSessions, scriptOf, type Session } from "./sessions.ts";
import { type HookEvent, SHELL_EVENT, type Turn } from "./turn.ts";
import { noteEnd, noteMessage, notePrompt, noteResult, noteShell } from "./waiting.ts";

const MAX_WARNINGS = 10;

/** Throws on input that is not this host's. Gives `undefined` for an event that is none of our business. */
export function readEvent(host: HookedHost, text: string): HookEvent | undefined {
  const fields = parseJson(text);
  if (!isFields(fields)) throw new Error("The hook's input is not a JSON object.");
  const { hook_event_name: name, session_id: session, cwd } = fields;
  if (typeof name !== "string") throw new Error('The hook\'s input has no "hook_event_name".');
  const stage = name === SHELL_EVENT ? "shell" : Object.hasOwn(host.events, name) ? host.events[name] : undefined;
  if (stage === undefined && fields.tool_name === undefined) return undefined;
  if (stage === undefined)
    throw new Error(host.strangerIn?.(fields) ?? `${name} is not an event of ${host.title} that Piexis answers.`);
  if (typeof session !== "string" || session === "") throw new Error('The hook\'s input has no "session_id".');
  if (typeof cwd !== "string" || !isAbsolute(cwd)) throw new Error('The hook\'s input has no absolute "cwd".');
  return { stage, session, cwd, fields };
}

/** Every host takes this form. */
const telling = ({ fields }: HookEvent, additionalContext: string | undefined) =>
  additionalContext ? { hookSpecificOutput: { hookEventName: fields.hook_event_name, additionalContext } } : undefined;

async function saveIntent(turn: Turn): Promise<void> {
  const more = await observeIntent(turn);
  if (turn.events.length > 0) await turn.save(() => more);
}

async function afterCall(turn: Turn): Promise<object | undefined> {
  const { host, event, session, gate, tell } = turn;
  const { stage, fields } = event;
  const cwd = (host.keepsFolder && !fields.agent_id && session.cwd) || event.cwd;
  const { call } = await callOf({ ...turn, event: { ...event, cwd } });
  await noteResult(turn, call).catch(() => undefined);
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

async function atPrompt(turn: Turn): Promise<object | undefined> {
  const { event, session, gate, events } = turn;
  await saveIntent(turn);
  // The user can type while a call runs, which must not pass for one that was refused.
  const isIdle = !session.waiting?.some(({ status }) => status !== "started");
  await noteMessage(turn).catch(() => undefined);
  return isIdle && events.some(({ type }) => type === "user-message")
    ? telling(event, await gate.catchUp())
    : undefined;
}

/** Whether the user's settings have our hook for calls, and none for the host's prompt. */
async function areOld(host: HookedHost): Promise<boolean> {
  const [{ hookedStages }, { readTree }] = await Promise.all([
    import("../settings/hooks.ts"),
    import("../settings/read.ts"),
  ]);
  const stages = hookedStages(readTree(settingsFileOf(host)), host);
  return stages.includes("call") && !stages.includes("dialog");
}

async function atStart(turn: Turn): Promise<void> {
  const { host, event, session, gate } = turn;
  pruneSessions(session);
  if (event.fields.source === "resume") await noteEnd(turn);
  const prompt = await host.prompt?.();
  const shells = attempt(() => prompt?.prepareShells(process.env, configFolderOf(host), scriptOf(session)));
  const hasOldHooks = prompt && (await areOld(host).catch(() => false));
  if (prompt) await changeSession(session, (now) => ({ ...now, shells, hasOldHooks }));
  // The compile cache begins with what its first process ran, which after an upgrade is this one.
  await gate.decide({ tool: "bash", input: { command: "git status -s && grep -n x README.md 2>&1 | head -5" } });
}

async function outputFor(turn: Turn): Promise<object | undefined> {
  const { stage } = turn.event;
  if (stage === "call" || stage === "line") return turn.host.reply(await judge(turn), stage);
  if (stage === "result" || stage === "failure") return afterCall(turn);
  if (stage === "prompt") return atPrompt(turn);
  await noteForLater(turn);
  await { start: atStart, dialog: notePrompt, shell: noteShell, reply: noteEnd, end: noteEnd }[stage](turn);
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
    cwd: event.cwd,
  }));
  const opened = await openGate(session, {
    mode: event.stage === "shell" ? session.state?.mode : host.modeOf?.(event.fields),
    reviewer: (config) => reviewerOf(config, deadlineMs * 0.8),
  });
  const lines: string[] = [];
  const output = await outputFor({ ...opened, host, event, session, tell: (text) => lines.push(text) });
  lines.push(...(await unheard(session, opened.notices)));
  return lines.length === 0 ? output : { ...output, systemMessage: `Piexis: ${lines.join(" ")}` };
}
