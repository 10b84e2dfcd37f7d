import { dirname, isAbsolute, resolve } from "node:path";
import { type GitSetting, readGitConfig } from "@piexis/shared";
import { localFiles, readSettings, readStart, realPath, type Watch } from "@piexis/shared/disk";
import type { Environment } from "../types.ts";
import type { Repository } from "./repository.ts";

export interface User {
  readonly home: string;
  readonly configHome: string;
  readonly env: Environment;
}

const MAX_CONFIG_BYTES = 16 * 1024 * 1024;

/** Where Git is installed. A package manager's link and its target give two answers, and the link's comes first. */
function prefixesOf({ PATH = "" }: Environment): string[] {
  const programs = PATH.split(":").map((folder) => `${folder}/git`);
  const git = programs.find((path) => isAbsolute(path) && localFiles.kind(path) === "file") ?? "/usr/bin/git";
  return [git, realPath(git)].map((path) => dirname(dirname(path)));
}

/** macOS keeps its users in a database, and their home folders side by side. */
function homeOf(name: string, { home }: User): string {
  const account = readSettings("/etc/passwd")
    .split("\n")
    .find((line) => line.startsWith(`${name}:`));
  return account?.split(":")[5] ?? `${dirname(home)}/${name}`;
}

/** The absolute path that a setting names, if it is relative to `folder`. */
export function configPath(value: string, folder: string, user: User): string {
  const expanded = value
    .replace(/^:\(optional\)/, "")
    .replace(/^~([^/]*)/, (_, name: string) => (name ? homeOf(name, user) : user.home))
    .replace(/^%\(prefix\)\/(\/?)/, (_, slash: string) => slash || `${prefixesOf(user.env).at(-1)}/`);
  const path = isAbsolute(expanded) ? expanded : `${folder}/${expanded}`;
  // After a link, `..` leaves the link's target.
  return (path.includes("/..") ? localFiles.realPath(path) : undefined) ?? resolve(path);
}

function readAll(tops: readonly string[], user: User, watch?: Watch): GitSetting[] {
  function read(file: string): string {
    watch?.(file);
    return readStart(file, MAX_CONFIG_BYTES)?.toString() ?? "";
  }
  const resolve = (value: string, folder: string) => configPath(value, folder, user);
  return tops.flatMap((file) => readGitConfig(file, { read, resolve }).settings);
}

const usualFiles = ({ home, configHome }: User, repository: Repository | undefined) => [
  `${configHome}/git/config`,
  `${home}/.gitconfig`,
  ...(repository ? [`${repository.commonDir}/config`, `${repository.gitDir}/config.worktree`] : []),
];

/** The user's settings and the repository's, the weakest first, read with no process. */
export const gitConfigOf = (user: User, repository?: Repository): GitSetting[] =>
  readAll(usualFiles(user, repository), user);

/** What `git -c` hands down, as `'key'='value'` or `'key=value'`, and the numbered variables. Keys are in lower case. */
function settingsIn(env: Environment): GitSetting[] {
  const handedDown = (env.GIT_CONFIG_PARAMETERS?.match(/(?:'[^']*'|\\.|=)+/gs) ?? []).map((word) =>
    word.replace(/'([^']*)'|\\(.)/gs, "$1$2"),
  );
  const numbered = Object.keys(env)
    .filter((name) => name.startsWith("GIT_CONFIG_KEY_"))
    .map((name) => `${env[name]}=${env[name.replace("KEY", "VALUE")] ?? ""}`);
  return [...numbered, ...handedDown].map((pair) => {
    const [key = "", ...value] = pair.split("=");
    return { key: key.toLowerCase(), value: value.join("=") };
  });
}

/** All that Git might read here, with the system's files and the environment, whichever of it would win. */
export function everyGitConfig(user: User, repository: Repository | undefined, watch: Watch): GitSetting[] {
  const { env } = user;
  const inherited = settingsIn(env);
  const system = ["", ...prefixesOf(env)].map((prefix) => `${prefix}/etc/gitconfig`);
  const included = inherited.filter(({ key }) => /^include.*\.path$/s.test(key)).map(({ value }) => value);
  const named = [env.GIT_CONFIG_SYSTEM, env.GIT_CONFIG_GLOBAL, ...included].flatMap((path) =>
    path ? configPath(path, repository?.root ?? "/", user) : [],
  );
  const files = new Set([...system, ...named, ...usualFiles(user, repository)]);
  return [...readAll([...files], user, watch), ...inherited];
}
