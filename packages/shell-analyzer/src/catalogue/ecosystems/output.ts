import { posix } from "node:path";
import type { Call, Selection, WordLike } from "../../specs/spec.ts";

/** Where a tool puts its output: in the folder that an option names, or else its settings, or else the usual one. */
export interface Output {
  readonly option?: string;
  readonly usual?: string;
  /** The settings files, apart by white space. A name that ends in `.*` is JavaScript or TypeScript. */
  readonly files?: string;
  /** The key that names the folder in those files, as a regular expression. */
  readonly key?: string;
}

const SCRIPT_ENDINGS = /\.[cm]?[jt]s$/;

/** `"dist"`, `resolve(__dirname, "dist")`, or a bare word of YAML that ends its line. */
const QUOTED =
  /^(?:(?:path\.)?(?:resolve|join)\((?:(?:__dirname|import\.meta\.dirname), *)?)?["']([^"'\n]+)["'] *(?:[,;})#\r\n]|\/\/|$)/;
const BARE = /^([\w./-]+) *(?:[#\r\n]|$)/;

/** A folder of such a name is judged as `rm -r` of it would be, which needs no Git if it is ignored. */
const BUILD_NAME = /^(?:dist|build|coverage|test-results)$/;
/** The project sends output to the folder, so what Git ignores there is output, whatever its name. */
const UNIGNORED: Selection = { git: { kind: "stageable" }, ignored: false };

/** The tool's settings as text: the file of `--config`, or else those of `files` that are in the working directory. */
export function settingsOf(call: Call, files = ""): string {
  const { cwd, disk } = call;
  if (cwd === undefined || files === "") return "";
  const wanted = files.split(/\s+/);
  const isWanted = (name: string) => wanted.includes(name) || wanted.includes(name.replace(SCRIPT_ENDINGS, ".*"));
  const named = call.value("--config");
  return (named ? [named] : (disk.list(cwd) ?? []).filter(isWanted))
    .map((file) => disk.readText(call.resolve(file) ?? "") ?? "")
    .join("\n")
    .replace(/^\s*(?:\/\/|#).*/gm, "");
}

/** `undefined` if the settings compute the folder. */
function configuredFolder(call: Call, { usual, files, key }: Output): string | undefined {
  const settings = settingsOf(call, files);
  const found = key === undefined ? null : new RegExp(String.raw`(?<![\w.-])${key}["']? *[:=]\s*`).exec(settings);
  if (!found) return usual;
  const value = settings.slice(found.index + found[0].length);
  return (QUOTED.exec(value) ?? (/\.ya?ml\b/.test(files ?? "") ? BARE.exec(value) : null))?.[1];
}

/** Deletes all that a folder holds. If the folder is a symlink, that is what the link leads to. */
export function emptyFolder(call: Call, folder: WordLike, files: Selection = {}): void {
  const path = call.resolve(folder);
  call.delete(path !== undefined && linkedFolder(call, path) ? `${path}/` : folder, files);
}

/** The output folder that the command does not name, if it is there. Without Git, old output looks like work. */
export function unnamedOutput(call: Call, output: Output): string | undefined {
  const folder = configuredFolder(call, output);
  const path = folder === undefined ? undefined : call.resolve(folder);
  if (path === undefined || call.disk.kind(path) !== "directory") return undefined;
  return call.disk.findUp(call.cwd ?? path, [".git"]) === undefined ? undefined : path;
}

/** For a tool that empties its output folder first. */
export const empties =
  (output: Output) =>
  (call: Call): void => {
    const named = output.option === undefined ? [] : call.values(output.option);
    for (const word of named) emptyFolder(call, word);
    const path = named.length > 0 ? undefined : unnamedOutput(call, output);
    if (path !== undefined) emptyFolder(call, path, BUILD_NAME.test(posix.basename(path)) ? {} : UNIGNORED);
  };

/** For a tool that empties its output folder only with the option `flag`, and otherwise adds to it. */
export const emptiesWith =
  (flag: string, output: Output) =>
  (call: Call): void => {
    if (call.has(flag)) empties(output)(call);
    else if (output.option !== undefined) for (const word of call.values(output.option)) call.write(word, "edit");
  };

/** Where a folder really is, if it is a symlink. */
export function linkedFolder({ disk }: Call, path: string): string | undefined {
  if (disk.kind(path) !== "directory") return undefined;
  const real = disk.physical(path);
  return real === posix.join(disk.physical(posix.dirname(path)), posix.basename(path)) ? undefined : real;
}

/** An install adds to its folder and prunes it, also where that is a link to the folder of another checkout. */
export function installsInto(call: Call, folder: string): void {
  const path = call.resolve(folder);
  const real = path === undefined ? undefined : linkedFolder(call, path);
  if (real !== undefined) call.write(real, "edit");
}
