import { dirname, join, resolve } from "node:path";
import type { IntentEvent } from "@piexis/core";
import { claudeCall } from "@piexis/core/hosts/claude";
import { asText, type Fields, fieldsOf } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import { permissionReply, promptIntent, reportedMode } from "../events.ts";
import type { HookedHost } from "../host.ts";

function answersOf({ tool_name: tool, tool_response: response }: Fields): IntentEvent[] {
  const { answers, afkTimeoutMs } = fieldsOf(response);
  // With a timeout, the dialog has answered itself.
  if (tool !== "AskUserQuestion" || afkTimeoutMs !== undefined) return [];
  return Object.entries(fieldsOf(answers)).flatMap(([question, answer]) =>
    typeof answer === "string" ? { type: "user-answer", question, answer } : [],
  );
}

export const CLAUDE_EVENTS = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PreToolUse: "call",
  PostToolUse: "result",
  PostToolUseFailure: "failure",
} as const;

export const claude: HookedHost = {
  name: "claude",
  title: "Claude Code",
  configFolder: (env, home) => resolve(env.CLAUDE_CONFIG_DIR || join(home, ".claude")),
  doctor: () => import("./doctor.ts"),
  transcripts: () => import("./transcripts.ts"),
  can: { ask: true, failClosed: true, runPosix: true },
  events: CLAUDE_EVENTS,
  settings: { file: "settings.json", timeoutIn: "s", next: "Restart Claude Code." },
  shellTool: "Bash",
  userShells: ({ CLAUDE_CODE_SHELL: chosen = "", SHELL = "" }) => [
    /bash|zsh/.test(chosen) && hasEntry(chosen) ? chosen : SHELL,
  ],
  maxResultBytes: 30_000,
  folders({ workspace, transcript }, config) {
    // Memory belongs to the repository, and a transcript to the folder of the launch.
    const slug = workspace.replace(/\/\.claude\/worktrees\/.*/, "").replace(/[^a-z\d]/gi, "-");
    const projects = [join(config, "projects", slug), ...(transcript ? [dirname(transcript)] : [])];
    return {
      notes: [join(config, "plans"), ...projects.map((project) => join(project, "memory"))],
      outputs: [
        join(config, "CLAUDE.md"),
        ...(transcript?.endsWith(".jsonl") ? [transcript.slice(0, -".jsonl".length)] : []),
      ],
    };
  },
  toCall: claudeCall,
  asksForMore({ tool_input: input }) {
    const { dangerouslyDisableSandbox: unconfined, allowed_domains: domains } = fieldsOf(input);
    return Boolean(unconfined) || domains !== undefined;
  },
  modeOf: reportedMode,
  schedules: ({ tool_name: tool, tool_input: input }) =>
    tool === "CronCreate" || tool === "ScheduleWakeup" ? asText(fieldsOf(input).prompt)?.trim() : undefined,
  intentOf: (stage, event, isScheduled) =>
    stage === "prompt" ? promptIntent(event, isScheduled) : stage === "result" ? answersOf(event) : [],
  reply: permissionReply,
};
