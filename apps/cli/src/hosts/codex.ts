import { join, resolve } from "node:path";
import type { ToolCall } from "@piexis/core";
import { asText, fieldsOf, words } from "@piexis/shared";
import { declared, mcp, reportedMode, unmapped } from "./calls.ts";
import type { Env, Host, Origin } from "./host.ts";
import { patchActions, patchInShell } from "./patch.ts";
import { promptIntent } from "./prompts.ts";

const TITLE = "Codex";

/** Tools that touch nothing but the conversation. A subagent's own calls are hooked. */
const BOOKKEEPING = `update_plan request_user_input tool_search get_goal create_goal update_goal spawn_agent send_input
  send_message followup_task wait wait_agent list_agents interrupt_agent close_agent resume_agent list_agent_models
  request_user_input_async send_message_to_user_async sleep curr_time`;
/** A hook is given a tool's namespace and name with nothing between them. */
const OWN_NAMESPACE = /^(?:collaboration|clock)/;
const MCP_READS = /^(?:list_mcp_resources|list_mcp_resource_templates|read_mcp_resource)$/;

/** The same call, whether the patch came by its own tool or through the shell. */
const patchCall = (patch: string, origin: Origin) =>
  declared("apply_patch", { patch: patch.trim() }, origin, patchActions(patch, origin));

function shellCall(command: unknown, origin: Origin): ToolCall {
  const found = typeof command === "string" ? patchInShell(command) : undefined;
  if (found) return patchCall(found.patch, { ...origin, cwd: resolve(origin.cwd, found.folder) });
  // `write_stdin` fires no hook, and the event does not say whether the command has a terminal.
  return { tool: "bash", input: { command }, cwd: origin.cwd, about: { kind: "built-in", openInput: true } };
}

function codexCall(tool: string, raw: unknown, origin: Origin): ToolCall {
  const input = fieldsOf(raw);
  switch (tool) {
    case "Bash":
      return shellCall(input.command, origin);
    case "apply_patch":
      return patchCall(asText(input.command) ?? "", origin);
    case "view_image":
      return { tool: "read", input: { path: input.path }, cwd: origin.cwd };
    default:
      if (tool.startsWith("mcp__") || MCP_READS.test(tool)) return mcp(tool, raw, origin, MCP_READS.test(tool));
      return words(BOOKKEEPING).includes(tool.replace(OWN_NAMESPACE, ""))
        ? declared(tool, input, origin, [])
        : unmapped(tool, raw, origin, TITLE);
  }
}

const codexFolder = (env: Env, home: string) => resolve(env.CODEX_HOME || join(home, ".codex"));

export const codex: Host = {
  name: "codex",
  title: TITLE,
  can: { ask: false, failClosed: true },
  events: { SessionStart: "start", UserPromptSubmit: "prompt", PreToolUse: "call", PostToolUse: "result" },
  settingsFile: (env, home) => join(codexFolder(env, home), "hooks.json"),
  folders: (_, env, home) => ({
    notes: [],
    outputs: ["AGENTS.md", "memories"].map((name) => join(codexFolder(env, home), name)),
  }),
  toCall: codexCall,
  refine(call, { tool_target_is_remote: isRemote }) {
    if (isRemote !== true || call.about?.kind === "mcp") return call;
    if (call.about?.kind !== "declared") return { ...call, about: { kind: "foreign", owner: "another machine" } };
    const elsewhere = { kind: "opaque", note: "works on files that Piexis cannot see" } as const;
    return { ...call, about: { kind: "declared", actions: [...call.about.actions, elsewhere] } };
  },
  modeOf: reportedMode,
  intentOf: (stage, event) => (stage === "prompt" ? promptIntent(event, false) : []),
  // Anything but this exact denial, an allow or one more key included, counts as a failure of the hook.
  reply: (reply) =>
    reply.verdict === "deny"
      ? {
          hookSpecificOutput: {
            hookEventName: "PreToolUse",
            permissionDecision: "deny",
            permissionDecisionReason: reply.reason,
          },
        }
      : undefined,
};
