import type { Call, Word, WordLike } from "../../../specs/spec.ts";
import { textOf } from "../../shared.ts";
import { unread } from "../../tasks/recipe.ts";
import { execDeclared } from "../behaviours.ts";
import { field, keysOf } from "../manifests.ts";
import { install } from "../registry.ts";
import { type Package, providerOf, scriptOf } from "./packages.ts";

export const INSTALL_SCRIPTS = ["pnpm:devPreinstall", "preinstall", "install", "postinstall", "prepublish", "prepare"];
/** Every install of such a project points Git at the project's own hooks again. */
const SETS_UP_HOOKS =
  /^(?:is-ci \|\| )?(?:npx )?(?:husky(?: install)?|simple-git-hooks|lefthook install)(?: \|\| (?:true|exit 0))?$/;

export const NODE_ENVIRONMENT =
  "COREPACK_ENABLE_DOWNLOAD_PROMPT COREPACK_ENABLE_STRICT npm_config_loglevel npm_config_yes";

function follow(call: Call, owner: Package, name: string, append: readonly Word[] = []): void {
  const body = scriptOf(owner, name);
  if (body === undefined) return;
  if (INSTALL_SCRIPTS.includes(name) && SETS_UP_HOOKS.test(body) && append.length === 0)
    call.emit({ kind: "run", path: owner.folder });
  else call.script(owner.file, body, { cwd: owner.folder, append });
  checkSettings(call, owner);
}

/** The project's `.npmrc` can name another shell for its scripts, or code that Node loads first. */
function checkSettings(call: Call, { folder }: Package): void {
  const file = `${folder}/.npmrc`;
  if (call.disk.kind(file) !== "file") return;
  if (/^\s*["']?(?:script-shell|node-options)\b/m.test(call.disk.readText(file) ?? "script-shell"))
    unread(call, file, "runs a script with settings that can load other code");
}

/** Follows these scripts wherever they are defined, without their pre and post scripts. */
export function runHooks(call: Call, owners: readonly Package[], names: readonly string[]): void {
  for (const owner of owners) {
    if (owner.manifest === undefined && call.disk.changed(owner.file)) {
      call.unknown("runs scripts from a package.json that an earlier step changes");
    } else if (owner.manifest === undefined && call.disk.kind(owner.file) !== undefined) {
      unread(call, owner.file, "runs scripts from a package.json that cannot be read");
    }
    for (const name of names) follow(call, owner, name);
  }
}

/** Follows a script in each package that has it. Says whether any has. */
export function followScript(call: Call, owners: readonly Package[], name: string, args: readonly Word[]): boolean {
  runHooks(call, owners, []);
  const having = owners.filter((owner) => scriptOf(owner, name) !== undefined);
  for (const owner of having) {
    follow(call, owner, `pre${name}`);
    follow(call, owner, name, args);
    follow(call, owner, `post${name}`);
  }
  return having.length > 0;
}

export function runScript(call: Call, owners: readonly Package[], name: WordLike, args: readonly Word[]): void {
  const [owner] = owners;
  if (typeof name !== "string" && !name.literal) call.opaque("runs a script whose name is computed", name);
  else if (followScript(call, owners, textOf(name), args)) return;
  // Unless the project defines it, `env` is a script of the package manager's own.
  else if (textOf(name) === "env") call.exec(["env", ...args]);
  else if (owner && canOnlyFail(call, owners, textOf(name))) call.missing(name, args, owner.file);
  else call.task(name, args);
}

/** npm's `start` falls back on `server.js`, Yarn on other workspaces, and the rest on a program of that name. */
function canOnlyFail({ program }: Call, owners: readonly Package[], name: string): boolean {
  if (owners.length > 1 || owners[0]?.manifest === undefined) return false;
  return program === "npm" ? name !== "start" : /^(?:bun|pnpm)$/.test(program) && name.includes(":");
}

/** Runs every script whose name begins with `start`, for a `pattern` that chooses some of them. */
export function runStartingWith(call: Call, owners: readonly Package[], start: string, pattern: string): void {
  const known = owners.flatMap(({ manifest }) => keysOf(field(manifest, "scripts")));
  const matching = new Set(known.filter((name) => name.startsWith(start)));
  for (const name of matching.size > 0 ? matching : [pattern]) runScript(call, owners, name, []);
}

const USUAL_TOOL = /^(?:biome|eslint|oxlint|oxfmt|prettier|tsc|tsgo|vitest|jest|playwright|turbo|knip)$/;

/** `pnpm x`, `yarn x` and `bun x`: the script of that name, or else the program of a dependency. */
export function runScriptOrProgram(call: Call, owners: readonly Package[], words: readonly Word[]): void {
  const [name, ...args] = words;
  if (name === undefined) return;
  if (call.program === "pnpm" && name.literal && /^\/.+\/$/.test(name.text)) {
    // A regular expression chooses at most the scripts that start as it does.
    const [, start = ""] = /^\/\^([\w:-]+)(?![?*{\w:-])[^|]*$/.exec(name.text) ?? [];
    return runStartingWith(call, owners, start, name.text);
  }
  const isScript = owners.some((owner) => scriptOf(owner, name.text) !== undefined);
  // With no such script, pnpm looks on the PATH too.
  const isRead = owners.length > 0 && owners.every(({ manifest }) => manifest !== undefined);
  const isOnPath = call.program === "pnpm" && call.subcommands.length === 0 && isRead && USUAL_TOOL.test(name.text);
  if (isScript || !(isOnPath || providerOf(call, name.text))) runScript(call, owners, name, withoutDashes(args));
  else execIn(call, owners, words);
}

export function withoutDashes(args: readonly Word[]): readonly Word[] {
  return args[0]?.text === "--" ? args.slice(1) : args;
}

/** Starts a program with the project's dependencies on the path. Nothing is downloaded. */
export function execProgram(call: Call, words: readonly Word[], cwd?: string): void {
  const [program] = words;
  if (program !== undefined) execDeclared(call, words, providerOf(call, program.text), cwd);
}

/** As {@link execProgram}, in the folder of each package. */
export function execIn(call: Call, owners: readonly Package[], words: readonly Word[]): void {
  if (owners.length === 0) execProgram(call, words);
  for (const { folder } of owners) execProgram(call, words, folder);
}

/** `npx` and its kin, which download what the project lacks. With `always`, the project's own copy is not used. */
export function execPackage(call: Call, how: { always?: boolean; never?: boolean; cwds?: readonly string[] }): void {
  const [first, ...args] = call.operands;
  if (first === undefined) return call.unknown("starts a shell");
  const named = call.values("--package");
  const wanted = named.length > 0 ? named : [first];
  const missing = wanted.filter((word) => how.always === true || providerOf(call, word.text) === undefined);
  const downloads = missing.filter(
    (word) => !/^\.{0,2}\//.test(word.text) || call.disk.kind(call.resolve(word) ?? "") !== "file",
  );
  if (how.never !== true && (downloads.length > 0 || call.has("--registry"))) install(call, "new", downloads);
  const program = named.length > 0 ? first : programOf(call, first);
  const provider = missing.length > 0 ? undefined : providerOf(call, first.text);
  for (const cwd of how.cwds ?? [undefined]) execDeclared(call, [program, ...args], provider, cwd);
}

/** `@scope/name@1` and `@name/cli` start `name`. */
function programOf(call: Call, word: Word): Word {
  const found = /^@([\w.-]+)\/cli(?:@|$)|^(?:@[\w.-]+\/)?(\w[\w.-]*)(?:@|$)/d.exec(word.text);
  const range = found?.indices?.[1] ?? found?.indices?.[2];
  return word.literal && range ? call.slice(word, range[0], range[1]) : word;
}
