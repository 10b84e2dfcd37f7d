import { basename } from "node:path";
import type { ToolCall } from "@piexis/core";

const ZSH_FOLDERS = ["/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];

/**
 * Tells the gate which shell will run a command. A host takes the first of `variables` that names Bash or zsh. With
 * neither it looks for them itself, and we cannot tell which it found.
 */
export function withShell(call: ToolCall, variables: readonly string[] | undefined): ToolCall {
  const { about = { kind: "built-in" } } = call;
  if (!variables || call.tool !== "bash" || about.kind !== "built-in") return call;
  const named = variables.map((name) => /bash|zsh/.exec(basename(process.env[name] ?? ""))?.[0]).find(Boolean);
  const { existsSync } = process.getBuiltinModule("node:fs");
  const shell = named ?? (ZSH_FOLDERS.some((folder) => existsSync(`${folder}/zsh`)) ? ["bash", "zsh"] : "bash");
  return { ...call, about: { ...about, shell } };
}
