import { isAbsolute, resolve } from "node:path";
import { asText, attempt, type Fields, fieldsOf, words } from "@piexis/shared";
import type { Action } from "@piexis/shell-analyzer";
import type { ToolCall } from "../calls/call.ts";
import { ripgrepSelection } from "../calls/file-tools.ts";
import {
  declared,
  fetches,
  globActions,
  isNote,
  listsGlob,
  type Origin,
  searchesWeb,
  shellCall,
  unmapped,
  withExtras,
} from "./mapping.ts";

/** Tools that touch nothing but the conversation. A subagent's own calls are hooked. */
const BOOKKEEPING = `write_todos ask_user update_topic enter_plan_mode exit_plan_mode activate_skill get_internal_docs
  invoke_agent complete_task list_background_processes read_background_output tracker_create_task tracker_update_task
  tracker_get_task tracker_list_tasks tracker_add_dependency tracker_visualize`;
const MCP = { prefix: "mcp_", reads: /^(?:list_mcp_resources|read_mcp_resource)$/ };
const FILE_TOOLS = /^(?:read_file|write_file|replace)$/;

const percentDecoded = (path: string): string => attempt(() => decodeURIComponent(path)) ?? path;

/** Gemini drops NULs, decodes `%2E`, and may drop a leading `@`. It does not expand `~`. */
function spellingsOf(written: string, { cwd }: Origin): string[] {
  const path = written.replaceAll("\0", "");
  const forms = [path, path.replace(/^@[\\/]*/, ""), path.replace(/^file:\/\/[^/]*/, "")];
  const places = forms.map((form) => resolve(cwd, form));
  return [...new Set([...places, ...places.map((place) => resolve(percentDecoded(place)))])];
}

function fileCall(tool: string, input: Fields, origin: Origin, action: (path: string) => Action): ToolCall {
  // The gate refuses a file tool's call that has no path.
  if (typeof input.path !== "string") return { tool, input };
  return declared(tool, input, spellingsOf(input.path, origin).map(action));
}

function editCall({ file_path: path, old_string: oldText, new_string: newText }: Fields, origin: Origin): ToolCall {
  const input = { path, edits: [{ oldText, newText }] };
  const isSought =
    typeof path === "string" &&
    !isAbsolute(path) &&
    oldText !== "" &&
    origin.kindOf?.(resolve(origin.cwd, path)) === "missing";
  if (!isSought) return fileCall("edit", input, origin, (place) => ({ kind: "write", path: place, mode: "edit" }));
  const note = `edits any file whose path ends in ${path}, as none lies there. Give the file's full path`;
  return declared("edit", input, [{ kind: "opaque", note }]);
}

const foldersOf = ({ dir_path: folder }: Fields, origin: Origin) => spellingsOf(asText(folder) ?? ".", origin);

function grepActions(input: Fields, origin: Origin): Action[] {
  const glob = asText(input.include_pattern ?? input.include);
  const selection = ripgrepSelection(glob ? [glob] : [], 'include_pattern: "!{}"');
  const recursive = input.no_ignore ? { ...selection, ignored: true } : selection;
  return foldersOf(input, origin).map((path) => ({
    kind: input.names_only === true ? "list" : "read",
    path,
    recursive,
  }));
}

function readManyActions({ include, paths, file_filtering_options: filters }: Fields, origin: Origin): Action[] {
  const ignored = fieldsOf(filters).respect_git_ignore === false;
  return [include ?? [], paths ?? []]
    .flat()
    .flatMap((glob) => globActions("read", (asText(glob) ?? "").replaceAll("\\", "/"), origin, { ignored }));
}

/** `web_fetch` takes its addresses from the words of a prompt. */
function fetchActions({ prompt, url }: Fields): Action[] {
  const urls = `${asText(prompt) ?? ""} ${asText(url) ?? ""}`.split(/\s+/).filter((word) => word.includes("://"));
  return urls.length === 0 ? [fetches(undefined)] : urls.map(fetches);
}

function mapped(tool: string, raw: unknown, origin: Origin): ToolCall {
  const input = fieldsOf(raw);
  const { file_path: path } = input;
  if (FILE_TOOLS.test(tool) && isNote(path, origin) && percentDecoded(String(path)) === path)
    return declared(tool, { path }, []);
  switch (tool) {
    case "run_shell_command":
      return {
        ...shellCall(input.command, input.is_background),
        cwd: resolve(origin.cwd, asText(input.dir_path) ?? "."),
      };
    case "read_file": {
      // Any further argument chooses lines.
      const shown = Object.keys(input).length === 1 || undefined;
      return fileCall("read", { path }, origin, (place) => ({ kind: "read", path: place, shown }));
    }
    case "write_file":
      return fileCall("write", { path, content: input.content }, origin, (place) => ({
        kind: "write",
        path: place,
        mode: "replace",
      }));
    case "replace":
      return editCall(input, origin);
    case "list_directory":
      return fileCall("ls", { path: input.dir_path ?? "." }, origin, (place) => ({ kind: "list", path: place }));
    case "glob":
      return declared("find", input, listsGlob(input.pattern, foldersOf(input, origin), origin));
    case "grep_search":
    case "search_file_content":
      return declared("grep", input, grepActions(input, origin));
    case "read_many_files":
      return declared("read", input, readManyActions(input, origin));
    case "web_fetch":
      return declared(tool, input, fetchActions(input));
    case "google_web_search":
      return declared(tool, input, [searchesWeb(input.query)]);
    default:
      return words(BOOKKEEPING).includes(tool) ? declared(tool, input, []) : unmapped(tool, raw, "Gemini CLI", MCP);
  }
}

/** A tool call of Gemini CLI, as the gate must see it. What it cannot map is unknown or malformed. */
export const geminiCall = (tool: string, input: unknown, origin: Origin): ToolCall =>
  withExtras(
    mapped(tool, input, origin),
    input,
    FILE_TOOLS.test(tool) || tool === "read_many_files" ? undefined : "dir_path",
  );
