import { codexCall, codexFolderOf, codexFolders } from "@piexis/core/hosts/codex";
import { asText, attempt, fieldsOf, parseJson } from "@piexis/shared";
import { blockWith, permissionReply, promptOrNotice, reportedMode, taskStarted } from "../events.ts";
import type { HookedHost } from "../host.ts";

/** A container's user may have no account. */
const loginShell = () => attempt(() => process.getBuiltinModule("node:os").userInfo().shell) ?? "";

export const codex: HookedHost = {
  name: "codex",
  title: "Codex",
  configFolder: codexFolderOf,
  doctor: () => import("./doctor.ts"),
  // It runs a hook in the user's own shell.
  can: { failClosed: true, runPosix: false },
  events: {
    SessionStart: "start",
    UserPromptSubmit: "prompt",
    PreToolUse: "call",
    PostToolUse: "result",
    Stop: "reply",
  },
  settings: {
    file: "hooks.json",
    timeoutIn: "s",
    next: "Codex skips hooks that you have not trusted: start it, open /hooks and trust these.",
  },
  shellTool: "Bash",
  // It takes the account's login shell. `SHELL` counts too, as a sign of the one that the model may name instead.
  userShells: ({ SHELL }) => [loginShell(), ...(SHELL ? [SHELL] : [])],
  maxResultBytes: 10_000,
  marksWith: "CODEX_THREAD_ID",
  folders: codexFolders,
  toCall: codexCall,
  refine(call, { tool_target_is_remote: isRemote }) {
    if (isRemote !== true || call.about?.kind === "mcp") return call;
    if (call.about?.kind !== "declared") return { ...call, about: { kind: "foreign", owner: "another machine" } };
    const elsewhere = { kind: "opaque", note: "works on files that Piexis cannot see" } as const;
    return { ...call, about: { kind: "declared", actions: [...call.about.actions, elsewhere] } };
  },
  modeOf: reportedMode,
  intentOf(stage, event) {
    if (stage === "prompt") return promptOrNotice(event, false, /^<subagent_notification>/, /"agent_path":"([^"]*)/g);
    if (event.tool_name !== "spawn_agent") return [];
    return taskStarted(event, fieldsOf(parseJson(asText(event.tool_response) ?? "")).agent_id);
  },
  replyField: "last_assistant_message",
  holdsPromptsBack: () => true,
  templates: () => import("./templates.ts"),
  // Anything but this exact denial, an allow or one more key included, counts as a failure of the hook.
  reply: (reply) => (reply.verdict === "deny" ? permissionReply({ ...reply, stop: false }) : undefined),
  replaceResult: (response, report) => blockWith("block", response, report),
};
