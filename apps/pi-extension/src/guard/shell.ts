import { type ExtensionAPI, getShellConfig, SettingsManager } from "@earendil-works/pi-coding-agent";
import type { ToolFacts } from "@piexis/core";

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/[^/]+$/;

/** Pi's settings, with its own defaults and its expansion of `~`. */
export const settingsOf = (pi: ExtensionAPI): SettingsManager => SettingsManager.inMemory(pi.getSettings());

/** What Pi's `bash` adds to a command. What the user set for themselves is not judged. What a project set is. */
export function shellFacts(settings: SettingsManager, cwd: string): ToolFacts {
  const [prefix, path] = [settings.getShellCommandPrefix(), settings.getShellPath()];
  const users = prefix || path ? SettingsManager.create(cwd, undefined, { projectTrusted: false }) : settings;
  const { shell } = getShellConfig(path);
  // A project can give any program of its own the name `bash`.
  const isWhatItSays = path === users.getShellPath() || SYSTEM_FOLDER.test(shell);
  return {
    kind: "built-in",
    prefix: prefix === users.getShellCommandPrefix() ? undefined : prefix,
    shell: isWhatItSays ? shell : `${shell} (this project's choice)`,
  };
}
