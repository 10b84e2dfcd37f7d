import { resolve } from "node:path";
import { childOf, isWithin, parentOf, parseGitConfig, valuesOf, words } from "@piexis/shared";
import { entriesIn, hardLinkIdOf, localFiles, readSettings, realPath, type Watch } from "@piexis/shared/disk";
import { configPath, everyGitConfig } from "../git/config.ts";
import { findRepository } from "../git/repository.ts";
import type { Layout } from "./layout.ts";
import { findLinks } from "./links.ts";
import type { Entry } from "./path-table.ts";

export const HOOK = "a Git hook";

/** From githooks(5). */
const HOOK_NAMES = `
  applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit
  pre-rebase post-checkout post-merge pre-push pre-receive update proc-receive post-receive post-update
  reference-transaction push-to-checkout pre-auto-gc post-rewrite sendemail-validate fsmonitor-watchman p4-changelist
  p4-prepare-changelist p4-post-changelist p4-pre-submit post-index-change`;

/** The settings whose value Git runs. An alias is left to the analyzer, which follows it where it is used. */
const PROGRAM_KEY =
  /^(?:pager\..+|(?:diff|merge)tool\..+\.path|.+\.(?:\w*command|cmd|program|helper|driver|editor|pager|textconv|external|clean|smudge|process|fsmonitor|askpass|gitproxy|difffilter|uploadpack|receivepack|\w+hook))$/s;
const SCRIPT = /\/|\.(?:\w*sh|py|rb|pl|php|[cm]?[jt]s|awk|sed)$/;
const DATA = /\.(?:md|txt|log|lock|json)$/;

/**
 * The files that a configured command may run. This is no reading of the command: any word counts that names a file
 * which is not plain data, or a script that is yet to be written.
 */
function filesNamedBy(command: string, root: string, layout: Layout, watch: Watch): string[] {
  const text = command.replace(/^!/, "").replace(/"?\$\{?HOME\}?"?/g, "~");
  const quoted = Array.from(text.matchAll(/(["'])(.+?)\1/g), ([, , inside = ""]) => inside);
  const names = [text, ...quoted, ...text.split(/(?<!\\)[\s;&|<>()}=`"']+/)]
    .map((name) => name.replace(/\\(.)|^\$\w+(?=\/)/g, "$1"))
    .filter((name) => name !== "" && !DATA.test(name));
  // What starts with a slash may follow a variable for the top level, and a folder may be one that it changes to.
  const pathsOf = (name: string, folder: string) => [configPath(name, folder, layout), resolve(`${folder}/${name}`)];
  const folders = names.map((name) => resolve(root, name)).filter((path) => localFiles.kind(path) === "directory");
  return names.flatMap((name) =>
    [root, ...folders]
      .flatMap((folder) => pathsOf(name, folder))
      .filter((path) => {
        if (SCRIPT.test(name)) watch(path);
        const kind = localFiles.kind(path);
        return kind === "file" || (kind === undefined && SCRIPT.test(name));
      }),
  );
}

/** What Git runs or obeys in a folder, by real paths. A hook with several names is known by its `hardLinks` entry. */
export function gitPrograms(layout: Layout, folder: string, watch: Watch): { entries: Entry[]; hardLinks: string[] } {
  watch(folder);
  const repository = findRepository(folder);
  const root = repository?.root ?? folder;
  const files: string[] = [];
  const settings = everyGitConfig(layout, repository, (file) => files.push(file) && watch(file));
  const own = repository ? [repository.commonDir] : [];

  const hookFolders = [...own.map((path) => `${path}/hooks`), ...valuesOf(settings, "core.hookspath")].map((value) =>
    configPath(value, root, layout),
  );
  const hooks = hookFolders.flatMap((path) => {
    // Of a hooks folder that holds the project, only the hooks count.
    const tops = isWithin(root, realPath(path)) ? words(HOOK_NAMES).map((name) => childOf(path, name)) : [path];
    const scope = { counts: () => true, enters: (inner: string) => inner === path || parentOf(inner) === path };
    return tops.flatMap((top) => [top, ...findLinks(top, scope, watch).map(({ to }) => to)]);
  });
  const hookFiles = hookFolders.flatMap((path) =>
    entriesIn(path).flatMap(({ name }) => (words(HOOK_NAMES).includes(name) ? childOf(path, name) : [])),
  );
  hookFiles.forEach(watch);

  const programs = settings
    .filter(({ key }) => PROGRAM_KEY.test(key) && !key.startsWith("alias."))
    .flatMap(({ value }) => filesNamedBy(value, root, layout, watch));

  const labelled = (paths: readonly string[], label: string) =>
    paths
      .map(realPath)
      .filter((path) => !isWithin(root, path) && !isWithin(path, "/dev"))
      .map((path): Entry => [path, label]);
  return {
    entries: [
      ...labelled(files, "Git's settings"),
      ...labelled(own, "Git's own folder"),
      ...labelled(programs, "a program that Git runs"),
      ...labelled(hooks, HOOK),
    ],
    hardLinks: hookFiles.flatMap((path) => hardLinkIdOf(path) ?? []),
  };
}

/** The folders of a checkout's submodules, whose hooks may lie in the checkout itself. */
export function submodulesOf(root: string, watch: Watch): string[] {
  watch(`${root}/.gitmodules`);
  return (parseGitConfig(readSettings(`${root}/.gitmodules`)) ?? [])
    .filter(({ key }) => key.endsWith(".path"))
    .map(({ value }) => resolve(root, value))
    .filter((path) => isWithin(parentOf(path), root));
}
