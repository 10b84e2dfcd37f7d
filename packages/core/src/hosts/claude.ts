import { dirname, join, resolve } from "node:path";
import { asText, type Fields, fieldsOf, words } from "@piexis/shared";
import type { Action } from "@piexis/shell-analyzer";
import type { ToolCall } from "../calls/call.ts";
import { ripgrepSelection } from "../calls/file-tools.ts";
import {
  declared,
  fetches,
  isNote,
  listsGlob,
  type Origin,
  placesOf,
  searchesWeb,
  shellCall,
  unmapped,
  withExtras,
} from "./mapping.ts";
import { piCall } from "./pi.ts";

/** Tools that touch nothing but the conversation, or only put something before the user. */
const BOOKKEEPING = `TodoWrite TodoRead TaskCreate TaskGet TaskUpdate TaskList TaskOutput TaskStop BashOutput KillShell
  EnterPlanMode ExitPlanMode Skill ToolSearch CronList ReportFindings ReadNotifications StructuredOutput
  CronDelete RefreshMcpTools ListAgents ScheduleWakeup PushNotification ProposeGoal ProposeSkills OfferChromeSetup
  ShowOnboardingRolePicker`;
/** The main conversation, and a subagent by its id. */
const OWN_AGENT = /^(?:main|team-lead|a[\da-f]{16})$/;
const WORKTREE = /^(.*?)\/\.claude\/worktrees\/([\w.+-]+)(?:\/|$)/;
const MCP = { prefix: "mcp__", reads: /^(?:ListMcpResources|ReadMcpResource(?:Dir)?)(?:Tool)?$/ };
const FILE_TOOLS = /^(?:Read|Write|Edit|MultiEdit)$/;

function grepActions({ path, glob, output_mode: output = "files_with_matches" }: Fields, origin: Origin): Action[] {
  const kind = output === "files_with_matches" ? "list" : "read";
  // Spaces, and commas outside braces, separate the patterns.
  const globs = asText(glob)?.match(/(?:\{[^\s{}]*\}|[^\s,])+/g) ?? [];
  const recursive = ripgrepSelection(globs, 'glob: "!{}"');
  return placesOf(asText(path) ?? ".", origin).map((place) => ({ kind, path: place, recursive }));
}

const editOf = (edit: unknown) => ({ oldText: fieldsOf(edit).old_string, newText: fieldsOf(edit).new_string });

function isBookkeeping(tool: string, input: Fields, { agents = [] }: Origin): boolean {
  // A remote agent's calls pass no hook here, and a mode of the model's choosing would become ours.
  if (tool === "Agent" || tool === "Task")
    return input.isolation !== "remote" && [undefined, "default", "plan", "dontAsk"].some((one) => one === input.mode);
  if (tool === "AskUserQuestion") return input.answers === undefined;
  // Its script can only start subagents.
  if (tool === "Workflow") return !/["'`]remote["'`]/.test(asText(input.script) ?? "");
  if (tool === "CronCreate") return !input.durable;
  if (tool === "SendMessage")
    return typeof input.to === "string" && (OWN_AGENT.test(input.to) || agents.includes(input.to));
  if (tool === "ExitWorktree") return input.action === "keep";
  return words(BOOKKEEPING).includes(tool);
}

/** The worktree that the session is in goes, and its branch. That is judged as the Git commands that do the same. */
function removalOf({ cwd }: Origin) {
  const [, repository, name] = WORKTREE.exec(cwd) ?? [];
  const command = `git worktree remove --force .claude/worktrees/${name} && git branch -D worktree-${name}`;
  return repository ? { command, cwd: repository } : undefined;
}

function mapped(tool: string, raw: unknown, origin: Origin): ToolCall {
  const input = fieldsOf(raw);
  if (isBookkeeping(tool, input, origin)) return declared(tool, input, []);
  const as = (name: string, args: Fields): ToolCall => ({ tool: name, input: args });
  const { file_path: path, command } = input;
  if (FILE_TOOLS.test(tool) && isNote(path, origin)) return declared(tool, { path }, []);
  switch (tool) {
    case "Bash":
      return shellCall(command, input.run_in_background);
    case "PowerShell":
      return piCall(as("powershell", { command }));
    case "Monitor":
      return input.ws === undefined ? shellCall(command, true) : unmapped(tool, raw, "Claude Code", MCP);
    case "Read":
      return as("read", { path, offset: input.offset, limit: input.limit });
    case "LSP":
      return as("read", { path: input.filePath, limit: 0 });
    case "Write":
      return as("write", { path, content: input.content });
    case "Edit":
      return as("edit", { path, edits: [editOf(input)] });
    case "MultiEdit":
      return as("edit", { path, edits: Array.isArray(input.edits) ? input.edits.map(editOf) : input.edits });
    case "NotebookEdit":
      return as("edit", { path: input.notebook_path, edits: [{ cell: input.cell_id, newText: input.new_source }] });
    case "LS":
      return as("ls", { path: input.path });
    case "Glob":
      return declared("find", input, listsGlob(input.pattern, placesOf(asText(input.path) ?? ".", origin), origin));
    case "Grep":
      return declared("grep", input, grepActions(input, origin));
    case "WebFetch":
      return declared(tool, { url: input.url }, [fetches(asText(input.url))]);
    case "WebSearch":
      return declared(tool, input, [searchesWeb(input.query)]);
    case "EnterWorktree":
      return declared(tool, input, [{ kind: "git", operation: "maintain", repository: origin.cwd }]);
    case "ExitWorktree":
      return { tool, input: raw, about: { kind: "foreign", owner: "Claude Code", standsFor: removalOf(origin) } };
    case "SendMessage":
      return declared(tool, input, [{ kind: "remote", note: "sends a message that another session may act on" }]);
    case "CronCreate":
      return declared(tool, input, [{ kind: "unknown", note: "schedules a prompt that outlasts this session" }]);
    case "RemoteTrigger":
      return /^(?:list|get)/.test(asText(input.action) ?? "")
        ? declared(tool, input, [{ ...fetches("https://claude.ai"), note: "reads your scheduled cloud agents" }])
        : declared(tool, input, [
            { kind: "remote", note: "sets up or starts a cloud agent, which Piexis does not gate" },
          ]);
    default:
      return unmapped(tool, raw, "Claude Code", MCP);
  }
}

/** A tool call of Claude Code, as the gate must see it. What it cannot map is unknown or malformed. */
export const claudeCall = (tool: string, input: unknown, origin: Origin): ToolCall =>
  withExtras({ cwd: origin.cwd, ...mapped(tool, input, origin) }, input);

/** Claude Code's own folder. */
export const claudeFolderOf = (env: Readonly<Record<string, string | undefined>>, home: string): string =>
  resolve(env.CLAUDE_CONFIG_DIR || join(home, ".claude"));

/** Its folders for a session: `notes` are the agent's to change, `outputs` only to read. */
export function claudeFolders(
  { workspace, transcript }: { readonly workspace: string; readonly transcript: string | undefined },
  config: string,
): { notes: string[]; outputs: string[] } {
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
}
