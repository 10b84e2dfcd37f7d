import { posix } from "node:path";
import type { GitSetting } from "@piexis/shared";
import type { Call, GitChange, Target, Word } from "../../specs/spec.ts";
import { readConfig, userSettings, valuesOf } from "./config-file.ts";
import { overrides, programAmong, type Stage } from "./settings.ts";

export interface Repository {
  /** The top of the work tree. Without a repository, the folder that the command runs in. */
  readonly root: Target;
  /** The folder that holds this work tree's `HEAD` and index. */
  readonly own?: string;
  /** The folder that holds the config and the refs, which linked worktrees share. */
  readonly common: string | undefined;
  /** The repository's own settings. `undefined` if they cannot be read. */
  readonly settings: readonly GitSetting[] | undefined;
}

function load(call: Call, dotGit: string, top: Target): Repository {
  let own = dotGit;
  let common = dotGit;
  if (call.disk.kind(dotGit) === "file") {
    const link = /^gitdir: (.*)/.exec(call.disk.readText(dotGit) ?? "")?.[1];
    if (link === undefined) return { root: top, common, settings: undefined };
    own = posix.resolve(posix.dirname(dotGit), link);
    common = posix.resolve(own, call.disk.readText(`${own}/commondir`)?.trim() ?? ".");
  }
  let settings = readConfig(call, `${common}/config`);
  if (settings?.some(({ key }) => key === "extensions.worktreeconfig")) {
    const more = readConfig(call, `${own}/config.worktree`);
    settings = more && [...settings, ...more];
  }
  const moved = own === common ? valuesOf(settings ?? [], "core.worktree").at(-1) : undefined;
  return { root: moved === undefined ? top : posix.resolve(own, moved), own, common, settings };
}

export const repositoryAt = (call: Call, root: string): Repository => load(call, `${root}/.git`, root);

function discover(call: Call, from: string): Repository | undefined {
  // Git also takes a bare repository, which a project can hold as ordinary files, config included.
  const marker = call.disk.findUp(from, [".git", "HEAD"]);
  if (marker === undefined) return undefined;
  const folder = posix.dirname(marker);
  const above = () => (folder === "/" ? undefined : discover(call, posix.dirname(folder)));
  if (marker.endsWith("/HEAD")) return call.disk.kind(`${folder}/objects`) ? load(call, folder, folder) : above();
  const found = load(call, marker, folder);
  // Git passes over a `.git` that is no repository.
  const hollow = found.settings?.length === 0 && !call.disk.kind(`${marker}/HEAD`) && !call.disk.changed(marker);
  return hollow ? (above() ?? found) : found;
}

const leading = (call: Call, option: string) => call.options.findLast(({ name }) => name === option)?.values[0];

export function locate(call: Call): Repository {
  const [gitDir, workTree] = [leading(call, "--git-dir"), leading(call, "--work-tree")];
  const folder = gitDir && call.resolve(gitDir);
  const found = folder ? load(call, folder, call.cwd) : call.cwd === undefined ? undefined : discover(call, call.cwd);
  const repository = found ?? { root: call.cwd, common: undefined, settings: [] };
  return workTree ? { ...repository, root: call.resolve(workTree) } : repository;
}

/** Finds the repository, and holds the command if its own config names a program for one of these stages. */
export function open(call: Call, ...stages: Stage[]): Repository {
  const repository = locate(call);
  const { settings, root } = repository;
  if (!settings) call.unknown("uses a Git configuration that cannot be read");
  const program = programAmong(settings ?? [], stages);
  if (program) call.unknown(`runs the program that the repository's ${program.key} names`);
  if (!stages.includes("hooks")) return repository;

  if (call.has("--no-verify")) call.emit({ kind: "bypass", note: "skips the repository's hooks" });
  const hooks = valuesOf(settings ?? [], "core.hookspath").at(-1);
  if (hooks !== undefined && root !== undefined && !isOwnHooks(hooks, root, repository.common)) {
    call.unknown("runs hooks from outside the repository");
  }
  return repository;
}

export const isWithin = (path: Target, folder: Target): boolean =>
  path !== undefined && folder !== undefined && `${path}/`.startsWith(folder === "/" ? "/" : `${folder}/`);

function isOwnHooks(hooks: string, root: string, common: string | undefined): boolean {
  if (hooks === "/dev/null") return true;
  const path = posix.resolve(root, hooks);
  return !hooks.startsWith("~") && (isWithin(path, root) || isWithin(path, common && posix.dirname(common)));
}

/** Opens the repository for a command that only looks. */
export function query(call: Call, ...stages: Stage[]): Repository {
  const repository = open(call, ...stages);
  call.list(".");
  if (repository.root !== undefined && !isWithin(call.cwd, repository.root)) call.list(repository.root);
  return repository;
}

export function change(call: Call, { root, common }: Repository, what: GitChange & { note?: string }, at?: Word): void {
  call.emit({ kind: "git", repository: root, ...what }, at);
  // What would be lost is asked of the repository at `root`, which is then not the one that Git uses.
  const paired = leading(call, "--git-dir") ?? leading(call, "--work-tree");
  if (paired && common !== `${root}/.git`) call.unknown("pairs a repository with another work tree", paired);
}

/** The `effects` of a subcommand that makes one plain change. */
export const changes =
  (operation: Exclude<GitChange["operation"], "discard" | "drop-ref">, ...stages: Stage[]) =>
  (call: Call): void =>
    change(call, open(call, ...stages), { operation });

/** The `effects` of a subcommand that only looks. */
export const looks = (call: Call): void => void query(call);

/** Every setting that applies, the weakest first. */
export const allSettings = (call: Call, { settings }: Repository): GitSetting[] => [
  ...userSettings(call),
  ...(settings ?? []),
  ...overrides(call),
];

export function isBranch(call: Call, { common }: Repository, name: string): boolean {
  if (common === undefined || !/^\w[\w/-]*\w$/.test(name)) return false;
  const ref = `refs/heads/${name}`;
  if (call.disk.kind(`${common}/${ref}`) === "file") return true;
  return call.disk.readText(`${common}/packed-refs`)?.includes(` ${ref}\n`) ?? false;
}

export const configFile = ({ common }: Repository): string => `${common ?? ".git"}/config`;

const TOKEN_KEY = /(token|password|pass|secret|extraheader|api-?key)$/;
const LOGIN_IN_URL = /https?:\/\/[^/\s]*(:[^/\s]+|[\w-]{20})@/;

/** Prints settings whose keys match. The repository's file is judged as a file, and the user's by what it holds. */
export function printSettings(call: Call, repository: Repository, keys = /./): void {
  call.read(configFile(repository));
  const leaks = ({ key, value }: GitSetting) =>
    keys.test(key) && (TOKEN_KEY.test(key) || LOGIN_IN_URL.test(`${key} ${value}`));
  if (userSettings(call).some(leaks)) call.does("secret", "prints a token from the user's Git configuration");
}

export const dropRef = (call: Call, repository: Repository, namespace: string, name: Word): void =>
  change(call, repository, { operation: "drop-ref", ref: name.literal ? namespace + name.text : undefined }, name);
