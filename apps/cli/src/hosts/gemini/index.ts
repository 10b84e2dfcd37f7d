import { dirname, join, resolve } from "node:path";
import { geminiCall } from "@piexis/core/hosts/gemini";
import { asText, fieldsOf } from "@piexis/shared";
import { blockWith } from "../events.ts";
import type { HookedHost } from "../host.ts";

/** What follows is the text of the files that the user named with `@`. */
const REFERENCED = "--- Content from referenced files ---";

export const gemini: HookedHost = {
  name: "gemini",
  title: "Gemini CLI",
  configFolder: (env, home) => resolve(env.GEMINI_CLI_HOME || home, ".gemini"),
  doctor: () => import("./doctor.ts"),
  // It has no `prompt`: its `ask` is undocumented, overrides its own denials, and ends a headless run.
  can: { failClosed: false, runPosix: true },
  events: {
    SessionStart: "start",
    BeforeAgent: "prompt",
    BeforeTool: "call",
    AfterTool: "result",
    AfterAgent: "reply",
    Notification: "dialog",
  },
  settings: {
    file: "settings.json",
    timeoutIn: "ms",
    next: "Restart Gemini CLI. It runs hooks only in folders that you trust.",
  },
  shellTool: "run_shell_command",
  maxResultBytes: 40_000,
  marksWith: "GEMINI_CLI",
  folders({ id, transcript }, config) {
    const project = dirname(dirname(transcript ?? "/"));
    if (dirname(project) !== join(config, "tmp")) return { notes: [], outputs: [] };
    return { notes: [join(project, "memory"), join(project, id, "plans")], outputs: [join(project, "tool-outputs")] };
  },
  toCall: geminiCall,
  // The name that the other hosts give an MCP tool, so that one rule serves them all.
  refine(call, { mcp_context: context, tool_input: input }) {
    const { server_name: server, tool_name: tool } = fieldsOf(context);
    if (typeof server !== "string" || typeof tool !== "string") return call;
    return { tool: `mcp__${server}__${tool}`, input, cwd: call.cwd, about: { kind: "mcp", readOnly: false } };
  },
  intentOf(stage, { prompt }) {
    if (stage !== "prompt") return [];
    const typed = asText(prompt)?.split(REFERENCED, 1)[0];
    return [typed === undefined ? { type: "unverified-message" } : { type: "user-message", text: typed }];
  },
  replyField: "prompt_response",
  holdsPromptsBack: () => true,
  templates: () => import("./templates.ts"),
  plans: {
    isDialog: ({ details }) => fieldsOf(details).type === "exit_plan_mode",
    approvedFile: ({ tool_name: tool, tool_response: response }) =>
      tool === "exit_plan_mode"
        ? /^Plan approved: (.+)$/.exec(asText(fieldsOf(response).returnDisplay) ?? "")?.[1]
        : undefined,
  },
  reply: (reply) =>
    reply.verdict === "deny"
      ? { decision: "deny", reason: reply.reason, ...(reply.stop && { continue: false, stopReason: reply.reason }) }
      : undefined,
  replaceResult: (response, report) => blockWith("deny", fieldsOf(response).llmContent, report),
};
