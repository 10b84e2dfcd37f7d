import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Origin } from "@piexis/core";
import { codexCall, codexFolderOf, codexFolders } from "@piexis/core/hosts/codex";
import { asText, type Fields, fieldsOf } from "@piexis/shared";
import { quote } from "../../usage.ts";
import { type Format, type Recorded, requireText } from "./format.ts";

type Call = Recorded["call"];

const SHELL_TOOLS = new Set(["exec_command", "shell", "shell_command", "local_shell", "container.exec"]);
/** These run a script, or wait for one. What it calls is recorded as items with ids of their own. */
const SCRIPT_TOOLS = new Set(["exec", "wait"]);
const SCRIPT_ITEM = "exec-";
const PATCH_VERBS: Fields = { add: "Add", delete: "Delete", update: "Update" };

const patchCall = (patch: unknown, origin: Origin) => codexCall("apply_patch", { command: requireText(patch) }, origin);

/** A command is text for the shell, or a program and its arguments. */
function shellCall(command: unknown, directory: unknown, session: Origin): Call {
  const path = requireText(directory ?? ".");
  const origin = { ...session, cwd: path.startsWith("file:") ? fileURLToPath(path) : resolve(session.cwd, path) };
  if (!Array.isArray(command)) return codexCall("Bash", { command: requireText(command) }, origin);
  const words = command.map(requireText);
  const [program = "", second = "", script] = words;
  if (program === "apply_patch") return patchCall(second, origin);
  const isScript = words.length === 3 && /^(?:ba|z)?sh$/.test(basename(program)) && /^-l?c$/.test(second);
  return codexCall("Bash", { command: isScript ? script : words.map(quote).join(" ") }, origin);
}

/** The call as Codex would show it to a hook, from the call as the model made it. */
function directCall(item: Fields, origin: Origin): Call | undefined {
  if (item.type === "local_shell_call") {
    const { command, working_directory: directory } = fieldsOf(item.action);
    return shellCall(command, directory, origin);
  }
  if (item.type !== "function_call" && item.type !== "custom_tool_call") return undefined;
  const own = requireText(item.name);
  const { namespace } = item;
  const name =
    typeof namespace === "string" && namespace.startsWith("mcp__") ? `${namespace.replace(/__$/, "")}__${own}` : own;
  if (SCRIPT_TOOLS.has(name) || name === "write_stdin") return undefined;
  const input =
    item.type === "function_call" ? fieldsOf(JSON.parse(requireText(item.arguments) || "{}")) : { input: item.input };
  if (SHELL_TOOLS.has(name)) return shellCall(input.cmd ?? input.command, input.workdir, origin);
  return name === "apply_patch" ? patchCall(input.input, origin) : codexCall(name, input, origin);
}

function patchOf(changes: Fields): string {
  const headers = Object.entries(changes).flatMap(([path, change]) => {
    const { type, move_path: target } = fieldsOf(change);
    return [
      `*** ${requireText(PATCH_VERBS[requireText(type)])} File: ${path}`,
      ...(target ? [`*** Move to: ${requireText(target)}`] : []),
    ];
  });
  return ["*** Begin Patch", ...headers, "*** End Patch"].join("\n");
}

function scriptCall(item: Fields, origin: Origin): Call | undefined {
  if (item.type === "CommandExecution") return shellCall(item.command, item.cwd, origin);
  if (item.type === "FileChange") return patchCall(patchOf(fieldsOf(item.changes)), origin);
  if (item.type !== "McpToolCall") return undefined;
  return codexCall(`mcp__${requireText(item.server)}__${requireText(item.tool)}`, fieldsOf(item.arguments), origin);
}

/** A fork stamps its copies with a new time, and some providers number their calls from zero in each session. */
const idOf = (item: Fields) => [item.id, item.call_id, asText(item.arguments ?? item.input)?.slice(0, 1000)];

const recorded = (id: unknown, call: Call | undefined): Recorded[] => (call ? [{ id: JSON.stringify(id), call }] : []);

export const codex: Format = {
  name: "codex",
  title: "Codex",
  configFolder: codexFolderOf,
  folders: codexFolders,
  places: (config) => [join(config, "sessions"), join(config, "archived_sessions")],
  markers: ['"session_meta"', '"turn_context"', '_call"', `"${SCRIPT_ITEM}`],
  owns: ({ type }) => type === "session_meta" || type === "turn_context" || type === "response_item",
  folderOf: ({ type, payload }) =>
    type === "session_meta" || type === "turn_context" ? fieldsOf(payload).cwd : undefined,
  callsOf(entry, origin) {
    const payload = fieldsOf(entry.payload);
    if (entry.type === "response_item") return recorded(idOf(payload), directCall(payload, origin));
    const item = fieldsOf(payload.item);
    const isScripts =
      payload.type === "item_completed" && typeof item.id === "string" && item.id.startsWith(SCRIPT_ITEM);
    return isScripts ? recorded(item.id, scriptCall(item, origin)) : [];
  },
};
