import { type IntentEvent, planApproval } from "@piexis/core";
import { claudeCall, claudeFolderOf, claudeFolders } from "@piexis/core/hosts/claude";
import { asText, type Fields, fieldsOf } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import { permissionReply, promptOrNotice, reportedMode, taskStarted } from "../events.ts";
import type { HookedHost } from "../host.ts";

function answersOf({ tool_name: tool, tool_response: response }: Fields): IntentEvent[] {
  const { answers, afkTimeoutMs } = fieldsOf(response);
  // With a timeout, the dialog has answered itself.
  if (tool !== "AskUserQuestion" || afkTimeoutMs !== undefined) return [];
  return Object.entries(fieldsOf(answers)).flatMap(([question, answer]) =>
    typeof answer === "string" ? { type: "user-answer", question, answer } : [],
  );
}

/** A subagent's or a teammate's plan goes to another agent, not to the user. */
function planOf({ tool_name: tool, tool_response: response, agent_id: subagent }: Fields): IntentEvent[] {
  const { plan, isAgent, awaitingLeaderApproval } = fieldsOf(response);
  const isUsers = tool === "ExitPlanMode" && !subagent && !isAgent && !awaitingLeaderApproval;
  return isUsers && typeof plan === "string" ? [planApproval(plan)] : [];
}

/** A task's notice, or a message of this session's subagent or teammate. Another session's has a tag of its own. */
const NOTICE = /^(?:Another Claude session sent a message.*\n)?<(?:task-notification>|(?:agent|teammate)-message )/;
const SENDERS = /(?:<task-id>|<[a-z-]+-message (?:from|teammate_id)=")([^<"]*)/g;

/** The id and the name by which a notice or a message will refer to what the call has left running. */
function namesOfTask({ tool_name: tool, tool_input: input, tool_response: response }: Fields): unknown[] {
  const { backgroundTaskId, agentId, taskId, resumedAgentId, name, success } = fieldsOf(response);
  if (tool === "SendMessage") return success === true ? [fieldsOf(input).to, resumedAgentId] : [];
  if (tool === "Agent" || tool === "Task") return [agentId ?? taskId, name ?? fieldsOf(input).name];
  return ["Bash", "PowerShell", "Monitor", "Workflow"].some((one) => one === tool) ? [backgroundTaskId ?? taskId] : [];
}

export const CLAUDE_EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PreToolUse: "call",
  PreSkillShellCommand: "line",
  PermissionRequest: "dialog",
  PostToolUse: "result",
  PostToolUseFailure: "failure",
  Stop: "reply",
  SubagentStop: "end",
  Interrupt: "end",
} as const;

const LEAVE_CURSOR =
  'In Cursor Settings, turn off "Include third-party Plugins, Skills, and other configs", or run "piexis uninstall claude".';

export const replaceResult = (updatedToolOutput: unknown, additionalContext: string | undefined) =>
  ({ hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput, additionalContext } }) as const;

export const claude: HookedHost = {
  name: "claude",
  title: "Claude Code",
  configFolder: claudeFolderOf,
  doctor: () => import("./doctor.ts"),
  rules: () => import("./rules.ts"),
  can: { failClosed: true, runPosix: true },
  prompt: () => import("./prompt.ts"),
  events: CLAUDE_EVENTS,
  settings: { file: "settings.json", timeoutIn: "s", next: "Restart Claude Code." },
  hints: [
    'Its own allow rules still settle edits and local work. To have all your rules count in Piexis, run "piexis rules import claude".',
    `Cursor can load these settings too, and the hook then blocks all of Cursor's calls. ${LEAVE_CURSOR}`,
  ],
  strangerIn: ({ hook_event_name: name, cursor_version: version }) =>
    name === "preToolUse" || version !== undefined
      ? `Cursor has loaded Claude Code's hooks, and Piexis cannot judge Cursor's calls. ${LEAVE_CURSOR}`
      : undefined,
  shellTool: "Bash",
  keepsFolder: true,
  userShells: ({ CLAUDE_CODE_SHELL: chosen = "", SHELL = "" }) => [
    /bash|zsh/.test(chosen) && hasEntry(chosen) ? chosen : SHELL,
  ],
  maxResultBytes: 30_000,
  folders: claudeFolders,
  toCall: claudeCall,
  refine(call, _, session) {
    const { about = { kind: "built-in" } } = call;
    return call.tool === "bash" && about.kind === "built-in"
      ? { ...call, about: { ...about, grep: session.shells?.hasUgrep ? "ugrep" : "either" } }
      : call;
  },
  linesOf: ({ tool_name: tool, tool_input: input }, places) =>
    tool === "Skill"
      ? import("./templates.ts").then(({ shellLines }) => shellLines(fieldsOf(input), places))
      : undefined,
  asksForMore({ tool_name: tool, tool_input: input }) {
    const { dangerouslyDisableSandbox: unconfined, allowed_domains: domains } = fieldsOf(input);
    // A skill may bring allow rules and hooks of its own.
    return tool === "Skill" || Boolean(unconfined) || domains !== undefined;
  },
  modeOf: reportedMode,
  schedules: ({ tool_name: tool, tool_input: input }) =>
    tool === "CronCreate" || tool === "ScheduleWakeup" ? asText(fieldsOf(input).prompt)?.trim() : undefined,
  intentOf(stage, event, isScheduled) {
    if (stage === "prompt") return promptOrNotice(event, isScheduled, NOTICE, SENDERS);
    return stage === "result"
      ? [...answersOf(event), ...planOf(event), ...taskStarted(event, ...namesOfTask(event))]
      : [];
  },
  replyField: "last_assistant_message",
  // Its terminal reports a prompt at once. Under an editor or the SDK, a prompt waits for the run to end.
  holdsPromptsBack: ({ CLAUDE_CODE_ENTRYPOINT: entry = "cli" }) => entry !== "cli",
  templates: () => import("./templates.ts"),
  reply: permissionReply,
  replaceResult,
};
