import { basename } from "node:path";
import type { ToolCall } from "@piexis/core";
import { hasEntry } from "@piexis/shared/disk";
import type { HookedHost } from "../hosts/host.ts";

const ZSH_FOLDERS = ["/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];

/** Where a path names neither Bash nor zsh, a host looks for them itself, and we cannot tell which it found. */
function shellsFor(path: string): string[] {
  const named = /bash|zsh/.exec(basename(path))?.[0];
  return named ? [named] : ZSH_FOLDERS.some((folder) => hasEntry(`${folder}/zsh`)) ? ["bash", "zsh"] : ["bash"];
}

/** Tells the gate which shells may run a command. */
export function withShell(call: ToolCall, { userShells }: HookedHost): ToolCall {
  const { about = { kind: "built-in" } } = call;
  if (!userShells || call.tool !== "bash" || about.kind !== "built-in") return call;
  return { ...call, about: { ...about, shell: [...new Set(userShells(process.env).flatMap(shellsFor))] } };
}
