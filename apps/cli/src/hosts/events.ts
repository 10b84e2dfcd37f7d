// What the events, messages and replies of several hosts have in common.
import type { IntentEvent, Mode } from "@piexis/core";
import { asList, asText, type Fields, fieldsOf } from "@piexis/shared";
import type { Reply, Stage } from "./host.ts";

/** What an editor puts before a prompt. It is a file's text, so only its last closing tag can be believed. */
const EDITOR_CONTEXT = /^\s*<ide_[^]*<\/ide_\w+>/;

/** How the turns look that a host makes itself: notices, and the messages of other agents. */
const MADE_BY_HOST = [
  /^\s*<[a-z][\w-]*[\s>]/i,
  /<[a-z-]+-(?:message|notification)[\s>]/,
  /^\s*(?:Another Claude session |\[Cross-session |\[SYSTEM |Stop hook feedback|This session is being continued )/,
];

/** A prompt of Claude Code or Codex. Both also fire the event for a subagent's task, and for turns of their own making. */
export function promptIntent({ prompt, source, agent_id: subagent }: Fields, isScheduled: boolean): IntentEvent[] {
  if (subagent !== undefined && subagent !== null) return [];
  if (typeof prompt !== "string") return [{ type: "unverified-message" }];
  const text = prompt.replace(EDITOR_CONTEXT, "").trim();
  const isUsers =
    source === undefined
      ? !isScheduled && !MADE_BY_HOST.some((sign) => sign.test(text))
      : source === "user" || source === "sdk";
  return [isUsers ? { type: "user-message", text } : { type: "unverified-message" }];
}

/** The text of a message, which is a string or a list of parts. */
export function textIn(content: unknown): string {
  const parts = asList(content).flatMap((part) => asText(fieldsOf(part).text) ?? []);
  return asText(content) ?? parts.join("\n");
}

/** The same, but a turn that starts with the host's notice of tasks is one. `ids` finds every task that it names. */
export function promptOrNotice(event: Fields, isScheduled: boolean, start: RegExp, ids: RegExp): IntentEvent[] {
  const { prompt, source = "system" } = event;
  const intents = promptIntent(event, isScheduled);
  const isNotice = typeof prompt === "string" && start.test(prompt.trimStart()) && source === "system";
  const tasks = isNotice && !isScheduled ? [...prompt.matchAll(ids)].map(([, id = ""]) => id) : [];
  return intents.length > 0 && tasks.length > 0 ? [{ type: "notice", tasks }] : intents;
}

/** What a subagent starts is not the current request's: it may be left from an earlier one. */
export const taskStarted = ({ agent_id: subagent }: Fields, ...names: unknown[]): IntentEvent[] =>
  names.flatMap((task) => (typeof task === "string" && !subagent ? { type: "task-started", task } : []));

const MODES: readonly Mode[] = ["default", "acceptEdits", "plan", "auto", "dontAsk"];

/** Whoever turns a host's prompts off and installs a hook wants the hook to judge. A mode that we do not know is Manual. */
export function reportedMode({ permission_mode: mode }: Fields): Mode | undefined {
  if (mode === undefined || mode === null) return undefined;
  return mode === "bypassPermissions" ? "auto" : (MODES.find((one) => one === mode) ?? "default");
}

/** For a host in which only a block replaces a result: the model gets its reason. */
export const blockWith = (decision: string, response: unknown, report: string | undefined) => ({
  decision,
  reason: [
    "The call did run. This is its result, with its secrets masked:",
    asText(response) ?? JSON.stringify(response),
    ...(report === undefined ? [] : [report]),
  ].join("\n"),
});

export function permissionReply(reply: Reply, stage: Stage = "call") {
  if (reply.verdict === "pass") return undefined;
  return {
    ...(reply.stop && { continue: false, stopReason: reply.reason }),
    hookSpecificOutput: {
      hookEventName: stage === "line" ? ("PreSkillShellCommand" as const) : ("PreToolUse" as const),
      permissionDecision: reply.verdict,
      permissionDecisionReason: reply.reason,
    },
  };
}
