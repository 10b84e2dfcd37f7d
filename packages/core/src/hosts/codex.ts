import { join, resolve } from "node:path";
import { asText, fieldsOf, words } from "@piexis/shared";
import type { ToolCall } from "../calls/call.ts";
import { patchActions, patchInShell, patchWrites } from "./codex-patch.ts";
import { declared, type Origin, unmapped, withExtras } from "./mapping.ts";

/** Tools that touch nothing but the conversation. A subagent's own calls are hooked. */
const BOOKKEEPING = `update_plan request_user_input tool_search get_goal create_goal update_goal spawn_agent send_input
  send_message followup_task wait wait_agent list_agents interrupt_agent close_agent resume_agent list_agent_models
  request_user_input_async send_message_to_user_async sleep curr_time`;
/** A hook is given a tool's namespace and name with nothing between them. */
const OWN_NAMESPACE = /^(?:collaboration|clock)/;
const MCP = { prefix: "mcp__", reads: /^(?:list_mcp_resources|list_mcp_resource_templates|read_mcp_resource)$/ };

/** The same call, whether the patch came by its own tool or through the shell. */
const patchCall = (patch: string, origin: Origin): ToolCall => ({
  tool: "apply_patch",
  input: { patch: patch.trim() },
  cwd: origin.cwd,
  about: { kind: "declared", actions: patchActions(patch, origin), writes: () => patchWrites(patch, origin) },
});

async function shellCall(command: unknown, origin: Origin): Promise<ToolCall> {
  const found = typeof command === "string" ? await patchInShell(command, origin) : undefined;
  if (found) return patchCall(found.patch, { ...origin, cwd: found.cwd });
  // `write_stdin` fires no hook, and the event does not say whether the command has a terminal.
  return { tool: "bash", input: { command }, about: { kind: "built-in", openInput: true } };
}

async function mapped(tool: string, raw: unknown, origin: Origin): Promise<ToolCall> {
  const input = fieldsOf(raw);
  switch (tool) {
    case "Bash":
      return shellCall(input.command, origin);
    case "apply_patch":
      return patchCall(asText(input.command) ?? "", origin);
    case "view_image":
      return { tool: "read", input: { path: input.path } };
    default:
      return words(BOOKKEEPING).includes(tool.replace(OWN_NAMESPACE, ""))
        ? declared(tool, input, [])
        : unmapped(tool, raw, "Codex", MCP);
  }
}

/** A tool call of Codex, as the gate must see it. What it cannot map is unknown or malformed. */
export const codexCall = async (tool: string, input: unknown, origin: Origin): Promise<ToolCall> =>
  withExtras({ cwd: origin.cwd, ...(await mapped(tool, input, origin)) }, input);

/** Codex's own folder. */
export const codexFolderOf = (env: Readonly<Record<string, string | undefined>>, home: string): string =>
  resolve(env.CODEX_HOME || join(home, ".codex"));

/** What the agent may read there. It keeps no notes. */
export const codexFolders = (_session: unknown, config: string): { notes: string[]; outputs: string[] } => ({
  notes: [],
  outputs: [join(config, "AGENTS.md"), join(config, "memories")],
});
