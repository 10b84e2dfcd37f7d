import { posix } from "node:path";
import { type GitSetting, readGitConfig } from "@piexis/shared";
import type { Call } from "../../specs/spec.ts";

export { valuesOf } from "@piexis/shared";

/** Sections and names ignore case, and the subsection between them does not. */
export const canonicalKey = (key: string): string => key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());

export const isTrue = (value: string | undefined): boolean =>
  value !== undefined && !/^(false|no|off|0|)$/i.test(value);

/** A file's settings with all that it includes, whatever the condition. `undefined` if a part cannot be read. */
export function readConfig({ disk, home = "~" }: Call, top: string): readonly GitSetting[] | undefined {
  const { settings, whole } = readGitConfig(top, {
    read: (file) => disk.readText(file) ?? (disk.kind(file) === undefined ? "" : undefined),
    resolve: (value, folder) => posix.resolve(folder, value.startsWith("~/") ? home + value.slice(1) : value),
  });
  return whole ? settings : undefined;
}

/** The user's own settings. What they run is the user's choice, so they only say what a command means. */
export function userSettings(call: Call): readonly GitSetting[] {
  if (call.home === undefined) return [];
  return [`${call.home}/.config/git/config`, `${call.home}/.gitconfig`].flatMap((file) => readConfig(call, file) ?? []);
}
