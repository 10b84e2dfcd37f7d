import { posix } from "node:path";
import { isWithin } from "@piexis/shared";
import type { Call, Disk } from "../../../specs/spec.ts";
import { nearest } from "../../shared.ts";
import { field, keysOf, readManifest, stringsOf } from "../manifests.ts";

/** A folder with a `package.json`. `manifest` is `undefined` if the file cannot be read. */
export interface Package {
  readonly file: string;
  readonly folder: string;
  readonly manifest: unknown;
}

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies"];
const GLOBSTAR_DEPTH = 4;

/** The packages of programs whose own name does not tell. */
const PROVIDERS: Readonly<Record<string, readonly string[]>> = {
  tsc: ["typescript"],
  tsgo: ["@typescript/native-preview"],
  changeset: ["@changesets/cli"],
  ng: ["@angular/cli"],
  nest: ["@nestjs/cli"],
  nuxi: ["nuxt"],
  "svelte-kit": ["@sveltejs/kit"],
  "run-s": ["npm-run-all", "npm-run-all2"],
  "run-p": ["npm-run-all", "npm-run-all2"],
  "npm-run-all": ["npm-run-all2"],
  "vscode-test": ["@vscode/test-cli"],
  vsce: ["@vscode/vsce"],
  tauri: ["@tauri-apps/cli"],
  attw: ["@arethetypeswrong/cli"],
  depcruise: ["dependency-cruiser"],
};

function packageIn(call: Call, folder: string): Package {
  const file = posix.join(folder, "package.json");
  return { file, folder, manifest: readManifest(call, file) };
}

/** The packages that hold the working directory, nearest first. */
function enclosingPackages(call: Call, from = call.cwd): Package[] {
  const file = from === undefined ? undefined : call.disk.findUp(from, ["package.json"]);
  if (file === undefined) return [];
  const folder = posix.dirname(file);
  return [packageIn(call, folder), ...(folder === "/" ? [] : enclosingPackages(call, posix.dirname(folder)))];
}

/** The package of the working directory, as a list of at most one. */
export function ownPackage(call: Call): readonly Package[] {
  const file = nearest(call, "package.json");
  return file === undefined ? [] : [packageIn(call, posix.dirname(file))];
}

export function scriptOf({ manifest }: Package, name: string): string | undefined {
  const body = field(manifest, "scripts", name);
  return typeof body === "string" ? body : undefined;
}

/** The manifest of the nearest package that declares or has installed the program or package `name`. */
export function providerOf(call: Call, name: string): string | undefined {
  const provides = (dependency: string) =>
    dependency === name ||
    dependency === `${name}-cli` ||
    (dependency.startsWith(`@${name}`) && dependency.endsWith(`/${name}`)) ||
    dependency === `@${name}/cli` ||
    dependency === `@${name}/test` ||
    (Object.hasOwn(PROVIDERS, name) && PROVIDERS[name]?.includes(dependency) === true);
  return enclosingPackages(call).find(
    ({ folder, manifest }) =>
      DEPENDENCY_FIELDS.some((group) => keysOf(field(manifest, group)).some(provides)) ||
      field(manifest, "bin", name) !== undefined ||
      (!name.includes("/") && call.disk.kind(posix.join(folder, "node_modules/.bin", name)) === "file"),
  )?.file;
}

/** The monorepo around the working directory. It may hold more members than its globs choose, but never fewer. */
export function workspaceOf(call: Call) {
  for (const root of enclosingPackages(call)) {
    const declared = field(root.manifest, "workspaces");
    const patterns = [
      ...stringsOf(field(readManifest(call, posix.join(root.folder, "pnpm-workspace.yaml")), "packages")),
      ...stringsOf(field(declared, "packages") ?? declared),
    ];
    if (patterns.length === 0) continue;
    const members = foldersMatching(call.disk, root.folder, patterns)
      .filter((folder) => call.disk.kind(posix.join(folder, "package.json")) === "file")
      .map((folder) => packageIn(call, folder));
    return { root, members };
  }
  return undefined;
}

/** The packages that an install from the working directory is for. */
export function installedPackages(call: Call): readonly Package[] {
  const workspace = workspaceOf(call);
  return workspace ? [workspace.root, ...workspace.members] : ownPackage(call);
}

/** The `node_modules` folders that such an install fills. */
export const moduleFolders = (call: Call): string[] => [
  ...new Set([...ownPackage(call), ...installedPackages(call)].map(({ folder }) => posix.join(folder, "node_modules"))),
];

/** Any glob in a segment stands for every folder there. */
export function foldersMatching(disk: Disk, root: string, patterns: readonly string[]): string[] {
  const children = (folder: string) =>
    (disk.list(folder) ?? [])
      .filter((name) => name !== "node_modules" && !name.startsWith("."))
      .map((name) => posix.join(folder, name))
      .filter((path) => disk.kind(path) === "directory");
  const below = (folder: string, depth: number): string[] =>
    depth === 0 ? [folder] : [folder, ...children(folder).flatMap((child) => below(child, depth - 1))];
  const step = (folder: string, segment: string) => {
    if (segment === "**") return below(folder, GLOBSTAR_DEPTH);
    return /[*?[{(]/.test(segment) ? children(folder) : [posix.join(folder, segment)];
  };
  const expand = (pattern: string) =>
    pattern.split("/").reduce((folders, segment) => folders.flatMap((folder) => step(folder, segment)), [root]);
  return [...new Set(patterns.filter((pattern) => !pattern.startsWith("!")).flatMap(expand))];
}

/** The members that filters choose. A filter that is more than a name or a path chooses them all. */
export function selectMembers(call: Call, filters: readonly string[]): readonly Package[] {
  const workspace = workspaceOf(call);
  if (workspace === undefined) return [];
  const { root, members } = workspace;
  if (filters.length === 0 || filters.some((filter) => /\.\.\.|[*?[{!^$]/.test(filter))) return members;
  const chooses = (filter: string, member: Package) => {
    const name = field(member.manifest, "name");
    if (typeof name === "string" && (name === filter || name.endsWith(`/${filter}`))) return true;
    const folders = [posix.resolve(root.folder, filter), call.resolve(filter)];
    return folders.some((folder) => folder !== undefined && isWithin(member.folder, folder));
  };
  return [root, ...members].filter((member) => filters.some((filter) => chooses(filter, member)));
}
