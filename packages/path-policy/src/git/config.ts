import { resolve } from "node:path";
import { type GitSetting, readGitConfig } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";
import type { Repository } from "./repository.ts";

/** Git's configuration, for where no process may start. */
export interface GitConfig {
  /** Every file that was looked for. */
  readonly files: string[];
  /** The weakest first. */
  readonly settings: GitSetting[];
}

export const configPath = (value: string, folder: string, home: string): string =>
  resolve(
    folder,
    value.replace(/^~(?=\/)/, () => home),
  );

export function gitConfigOf(user: { home: string; configHome: string }, repository?: Repository): GitConfig {
  const files: string[] = [];
  const disk = {
    read(file: string) {
      files.push(file);
      return readSettings(file);
    },
    resolve: (value: string, folder: string) => configPath(value, folder, user.home),
  };
  const own = repository ? [`${repository.commonDir}/config`, `${repository.gitDir}/config.worktree`] : [];
  const tops = [`${user.configHome}/git/config`, `${user.home}/.gitconfig`, ...own];
  return { files, settings: tops.flatMap((file) => readGitConfig(file, disk).settings) };
}
