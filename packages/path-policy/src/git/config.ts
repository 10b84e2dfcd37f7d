import { dirname, join, resolve } from "node:path";
import { readSettings } from "../disk.ts";
import type { Repository } from "./repository.ts";

const MAX_FILES = 32;

/** The two path settings that are needed where no process may start. The value that wins comes last. */
export interface GitConfig {
  /** Every file that was looked for. */
  readonly files: string[];
  /** Conditional includes count here whatever their condition, so this errs towards protecting too much. */
  readonly hooksPaths: string[];
  /** Conditional includes do not count here, so this errs towards ignoring too little. */
  readonly excludesFiles: string[];
}

export function readGitConfig(user: { home: string; configHome: string }, repository?: Repository): GitConfig {
  const config: GitConfig = { files: [], hooksPaths: [], excludesFiles: [] };

  function read(file: string, conditional: boolean): void {
    if (config.files.includes(file) || config.files.length >= MAX_FILES) return;
    config.files.push(file);
    for (const [key, text] of settingsIn(readSettings(file))) {
      const value = text.startsWith("~/") ? join(user.home, text.slice(2)) : text;
      if (key === "core.hookspath") config.hooksPaths.push(value);
      if (key === "core.excludesfile" && !conditional) config.excludesFiles.push(value);
      if (key === "include.path") read(resolve(dirname(file), value), conditional);
      if (key === "includeif.path") read(resolve(dirname(file), value), true);
    }
  }

  const own = repository ? [`${repository.commonDir}/config`, `${repository.gitDir}/config.worktree`] : [];
  for (const file of [`${user.configHome}/git/config`, `${user.home}/.gitconfig`, ...own]) read(file, false);
  return config;
}

/** Each setting as `section.name`, in lower case and without its subsection. */
function* settingsIn(text: string): Generator<[key: string, value: string]> {
  const line = /^[ \t]*(?:\[([\w.-]+)(?:[ \t]+".*")?\][ \t]*)?(?:([\w-]+)[ \t]*=((?:"[^"\n]*"|[^"#;\n])*))?/gm;
  let section = "";
  for (const [, header, name, value = ""] of text.matchAll(line)) {
    section = header ?? section;
    if (name) yield [`${section}.${name}`.toLowerCase(), value.trim().replaceAll('"', "")];
  }
}
