// The compiler holds the adapter, and the events that its tests send, to Claude Code's published types.
import type {
  HookEvent,
  HookInput,
  PermissionMode,
  Settings,
  SyncHookJSONOutput,
} from "@anthropic-ai/claude-agent-sdk";
import type * as Tools from "@anthropic-ai/claude-agent-sdk/sdk-tools";
import { permissionReply } from "../events.ts";
import { CLAUDE_EVENTS, replaceResult } from "./index.ts";

type Inputs = {
  Agent: Tools.AgentInput;
  AskUserQuestion: Tools.AskUserQuestionInput;
  Bash: Tools.BashInput;
  CronCreate: Tools.CronCreateInput;
  Edit: Tools.FileEditInput;
  EnterWorktree: Tools.EnterWorktreeInput;
  ExitPlanMode: Tools.ExitPlanModeInput;
  ExitWorktree: Tools.ExitWorktreeInput;
  Glob: Tools.GlobInput;
  Grep: Tools.GrepInput;
  Monitor: Tools.MonitorInput;
  NotebookEdit: Tools.NotebookEditInput;
  Read: Tools.FileReadInput;
  PushNotification: Tools.PushNotificationInput;
  RemoteTrigger: Tools.RemoteTriggerInput;
  ScheduleWakeup: Tools.ScheduleWakeupInput;
  Workflow: Tools.WorkflowInput;
  TodoWrite: Tools.TodoWriteInput;
  WebFetch: Tools.WebFetchInput;
  WebSearch: Tools.WebSearchInput;
  Write: Tools.FileWriteInput;
};
type Use = { [Name in keyof Inputs]: readonly [Name, Inputs[Name]] }[keyof Inputs];
type Expected = "allow" | "ask" | "deny" | "pass";

Object.keys(CLAUDE_EVENTS) as (keyof typeof CLAUDE_EVENTS)[] satisfies HookEvent[];
permissionReply({ verdict: "deny", reason: "", stop: true }) satisfies SyncHookJSONOutput | undefined;
replaceResult({}, "") satisfies SyncHookJSONOutput;

/** What `piexis install claude` writes for the tool hook. */
export const installedHooks = (command: string) =>
  ({
    PreToolUse: [{ hooks: [{ type: "command", command, timeout: 120, onFailure: "block" }] }],
  }) satisfies Settings["hooks"];

export const toolEvent = (cwd: string, mode: PermissionMode, [tool_name, tool_input]: Use) =>
  ({
    hook_event_name: "PreToolUse",
    session_id: "s1",
    transcript_path: "/nowhere/s1.jsonl",
    cwd,
    permission_mode: mode,
    tool_name,
    tool_input,
    tool_use_id: "toolu_1",
  }) satisfies HookInput;

const at = (path: string) => `/workspace/project/${path}`;
const task = { description: "Look", prompt: "Find the login code" };

export const CLAUDE_CASES: readonly (readonly [PermissionMode, Use, Expected])[] = [
  ["default", ["Bash", { command: "git status" }], "allow"],
  ["default", ["Bash", { command: "npm test" }], "pass"],
  ["default", ["Bash", { command: "npm test && git push" }], "ask"],
  ["default", ["Bash", { command: "rm -rf src" }], "ask"],
  ["default", ["Bash", { command: "ls", dangerouslyDisableSandbox: true }], "pass"],
  ["auto", ["Bash", { command: "npm test", allowed_domains: ["example.com"] }], "pass"],
  ["auto", ["Bash", { command: "npm test" }], "allow"],
  ["auto", ["Bash", { command: "curl https://example.com" }], "ask"],
  ["dontAsk", ["Bash", { command: "npm test" }], "deny"],
  ["bypassPermissions", ["Bash", { command: "rm -rf dist" }], "allow"],
  ["bypassPermissions", ["Bash", { command: "rm -rf src" }], "deny"],
  ["bypassPermissions", ["Monitor", { description: "Keys", timeout_ms: 1, command: "tail -f .env" }], "deny"],
  ["default", ["Read", { file_path: at("README.md") }], "allow"],
  ["auto", ["Read", { file_path: at(".env") }], "deny"],
  ["default", ["Write", { file_path: at("src/new.ts"), content: "" }], "pass"],
  ["acceptEdits", ["Write", { file_path: at("src/new.ts"), content: "" }], "allow"],
  ["acceptEdits", ["Write", { file_path: at("notes/ideas.md"), content: "" }], "ask"],
  ["plan", ["Edit", { file_path: at("src/util.ts"), old_string: "3", new_string: "4" }], "deny"],
  ["auto", ["Edit", { file_path: "/home/dev/.claude/settings.json", old_string: "a", new_string: "b" }], "deny"],
  ["auto", ["NotebookEdit", { notebook_path: "/home/dev/Documents/a.ipynb", new_source: "" }], "ask"],
  ["plan", ["Write", { file_path: "/home/dev/.claude/plans/login.md", content: "" }], "pass"],
  ["plan", ["Write", { file_path: "/home/dev/.claude/plans/../CLAUDE.md", content: "" }], "deny"],
  ["default", ["Bash", { command: "cat ~/.claude/plans/login.md" }], "allow"],
  ["auto", ["Write", { file_path: "/home/dev/.claude/projects/-other/memory/MEMORY.md", content: "" }], "ask"],
  ["default", ["Glob", { pattern: "**/*.ts" }], "allow"],
  ["default", ["Glob", { pattern: "app/[...slug]/*.ts" }], "allow"],
  ["default", ["Read", { file_path: "/home/dev/.claude/CLAUDE.md" }], "allow"],
  ["default", ["Glob", { pattern: "/home/dev/Documents/*" }], "ask"],
  ["default", ["Glob", { pattern: "*/../../*" }], "ask"],
  ["auto", ["Grep", { pattern: "KEY", glob: ".env" }], "allow"],
  ["auto", ["Grep", { pattern: "KEY", output_mode: "content" }], "allow"],
  ["auto", ["Grep", { pattern: "KEY", output_mode: "content", glob: "*.{ts,js},.env" }], "deny"],
  ["auto", ["Grep", { pattern: "KEY", output_mode: "content", glob: "!.env *" }], "deny"],
  ["auto", ["WebFetch", { url: "http://localhost:3000", prompt: "Read" }], "allow"],
  ["auto", ["WebFetch", { url: "https://example.com", prompt: "Read" }], "ask"],
  ["auto", ["WebSearch", { query: "vitest" }], "ask"],
  ["plan", ["TodoWrite", { todos: [] }], "pass"],
  ["plan", ["ExitPlanMode", {}], "pass"],
  ["plan", ["Agent", task], "pass"],
  ["default", ["Agent", { ...task, mode: "bypassPermissions" }], "ask"],
  ["auto", ["Agent", { ...task, isolation: "remote" }], "ask"],
  ["auto", ["CronCreate", { cron: "* * * * *", prompt: "Deploy" }], "pass"],
  ["auto", ["CronCreate", { cron: "* * * * *", prompt: "Deploy", durable: true }], "ask"],
  ["auto", ["ScheduleWakeup", { delaySeconds: 60, prompt: "Look again" }], "pass"],
  ["auto", ["Workflow", { script: "return agent('Look')" }], "pass"],
  ["auto", ["Workflow", { script: "return agent('Look', { isolation: 'remote' })" }], "ask"],
  ["auto", ["RemoteTrigger", { action: "run", trigger_id: "t1" }], "ask"],
  ["plan", ["RemoteTrigger", { action: "create" }], "deny"],
  ["auto", ["PushNotification", { message: "Done" }], "pass"],
  ["auto", ["Bash", { command: "grep -rn KEY ." }], "deny"],
  ["auto", ["EnterWorktree", { name: "fix" }], "allow"],
  ["auto", ["ExitWorktree", { action: "remove", discard_changes: true }], "ask"],
];
