import { join } from "node:path";
import { findWorkspace } from "@piexis/core";

const SYSTEM = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
export const MANAGED_FILE = join(SYSTEM, "managed-settings.json");

export const projectFolders = (): string[] => [...new Set([findWorkspace(process.cwd()), process.cwd()])];

/** The settings of a session that starts in the current directory. Later ones outrank earlier ones. */
export const projectFiles = (): string[] =>
  projectFolders().flatMap((folder) =>
    ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name)),
  );

export const settingsFiles = (config: string): string[] => [
  ...new Set([join(config, "settings.json"), ...projectFiles(), MANAGED_FILE]),
];
