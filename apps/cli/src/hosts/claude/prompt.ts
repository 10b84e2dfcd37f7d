// Claude Code's permission prompt, and the shell that runs a command after it.
import { asText, attempt, type Fields, fieldsOf, parseJson } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";
import { quote } from "@piexis/commands/usage";
import type { Env, Prompt } from "../host.ts";
import { settingsFiles } from "./settings.ts";

const fs = process.getBuiltinModule("node:fs");

/** The words that Claude Code was started with. No event has them. */
function argumentsOf(pid: string | undefined): string[] | undefined {
  if (pid === undefined || !/^\d+$/.test(pid)) return undefined;
  const ps = () =>
    process.getBuiltinModule("node:child_process").execFileSync("ps", ["-ww", "-o", "args=", "-p", pid]).toString();
  return attempt(() =>
    process.platform === "linux" ? fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0") : ps().split(/\s+/),
  );
}

/** Without its terminal, only a prompt tool can answer, as an editor and the SDK's `canUseTool` give it. */
export const isAttended: Prompt["isAttended"] = (env) => {
  const { CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_CODE_ENTRYPOINT: entry = "", CLAUDE_PID: pid } = env;
  if (attended === "1") return true;
  const words = argumentsOf(pid);
  if (words === undefined) return entry !== "sdk-cli";
  const isHeadless = entry.startsWith("sdk-") || words.includes("-p") || words.includes("--print");
  return !isHeadless || words.some((word) => word.startsWith("--permission-prompt-tool"));
};

/** A mode that we do not know is judged as Manual, but may run anything. */
export const asksByItself = ({ permission_mode: mode }: Fields): boolean =>
  mode === "default" || mode === "acceptEdits" || mode === "plan";

const FILE_TOOL = /^(?:Write|Edit|NotebookEdit)$/;

export const wasOvertaken = ({ tool_name: tool, error }: Fields): boolean =>
  FILE_TOOL.test(String(tool)) && /(?:changed|modified) since .*read/.test(asText(error) ?? "");

export const replacedBy: Prompt["replacedBy"] = ({ tool_name: tool, tool_response: response }) => {
  const { filePath, originalFile, notebook_path: notebook, original_file: cells } = fieldsOf(response);
  const [path, text] = (tool === "NotebookEdit" ? [notebook, cells] : [filePath, originalFile]).map(asText);
  return FILE_TOOL.test(String(tool)) && path && text ? { path, text } : undefined;
};

/** From this version on, we know its `grep`. */
const FIRST_KNOWN = "2-1-358";

/** Its shells get their own `grep`, unless the command line asks for its search tools. */
function expectsUgrep({ AI_AGENT: agent = "", CLAUDE_CODE_ENTRYPOINT: entry = "", CLAUDE_PID: pid }: Env): boolean {
  const version = /^claude-code_([\d-]+)/.exec(agent)?.[1] ?? "";
  const isKnown = version.localeCompare(FIRST_KNOWN, "en", { numeric: true }) >= 0;
  const hasNoTools = argumentsOf(pid)?.every((word) => !/(?:^|[=,\s])(?:Grep|Glob)\b/.test(word)) === true;
  return isKnown && hasNoTools && /^(?:cli|sdk-\w+|claude-vscode)$/.test(entry);
}

/** Makes that expectation certain: in a shell that lacks it after all, a search of folders does not run. */
const GREP_GUARD = `case "$([ -x "\${CLAUDE_CODE_EXECPATH-}" ] && typeset -f grep)" in *' -G --ignore-files '*) ;; *)
function grep { local word; for word in "$@"; do case $word in --recursive|-[rR]*|-[!-]*[rR]*)
echo 'Piexis judged this as a search that skips ignored files, which it is not here. Use "command grep".' >&2; return 2;; esac; done
command grep "$@"; };; esac
`;

/** A shell in its sandbox cannot write to Piexis's folder. */
const isSandboxed = (config: string) =>
  settingsFiles(config).some((file) => fieldsOf(fieldsOf(parseJson(readSettings(file))).sandbox).enabled === true);

/** Claude Code puts the text of this file before each command, after any prompt for it. */
export const prepareShells: Prompt["prepareShells"] = (env, config, script) => {
  const { CLAUDE_ENV_FILE: file } = env;
  if (!file) return undefined;
  const hasUgrep = expectsUgrep(env);
  const sources = `[ ! -r ${quote(script)} ] || . ${quote(script)}\n`;
  // A resumed session keeps the file, and another hook may have had it then.
  const others = (attempt(() => fs.readFileSync(file, "utf8")) ?? "").replace(sources, "").replace(GREP_GUARD, "");
  fs.writeFileSync(file, sources + (hasUgrep ? GREP_GUARD : "") + others);
  return { hasUgrep, reportStarts: !isSandboxed(config) };
};

/** It hands the command to `eval` in single quotes, or as one plain word. */
export function commandIn(shellText: string): string | undefined {
  const [, word] = / && eval ('[^]*'|\S+)(?: < \/dev\/null)? && pwd -P >\| [^\n]*$/.exec(shellText) ?? [];
  return word?.startsWith("'") ? word.slice(1, -1).replaceAll(`'"'"'`, "'") : word;
}
