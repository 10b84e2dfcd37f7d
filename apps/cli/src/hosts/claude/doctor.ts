import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findWorkspace } from "@piexis/core";
import { parseJson } from "@piexis/shared";
import { settingsIn, winningSetting } from "../../settings/read.ts";

const SYSTEM = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

export function problemOf(config: string): string | undefined {
  const userFile = join(config, "settings.json");
  if (parseJson(readFileSync(userFile, "utf8")) === undefined)
    return `${userFile} has comments or trailing commas, so Claude Code may skip all of it.`;
  const managed = join(SYSTEM, "managed-settings.json");
  if (settingsIn(managed).allowManagedHooksOnly === true) return `${managed} allows only managed hooks.`;
  const project = [findWorkspace(process.cwd()), process.cwd()].flatMap((folder) =>
    ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name)),
  );
  const disabled = winningSetting([userFile, ...project, managed], (settings) => settings.disableAllHooks);
  return disabled?.value === true ? `${disabled.file} sets "disableAllHooks".` : undefined;
}
