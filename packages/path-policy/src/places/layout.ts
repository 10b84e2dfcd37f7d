import { dirname, isAbsolute, resolve } from "node:path";
import { below, isWithin, lazy, memoise, words } from "@piexis/shared";
import { linksIn, realPath } from "@piexis/shared/disk";
import {
  CREDENTIAL_PLACES,
  DEFAULT_FOLDERS,
  DISK_DEVICE,
  PROTECTED_PLACES,
  REFERENCE_PLACES,
  type Rows,
  SYSTEM_FOLDERS,
} from "./known-places.ts";
import { PathTable } from "./path-table.ts";
import type { Location, PolicyOptions } from "../types.ts";

/** Where things are on this machine. Every path is real, and each table is built on first use. */
export interface Layout {
  readonly workspace: string;
  /** The workspace and the roots added to it. */
  readonly roots: readonly string[];
  readonly home: string;
  readonly configHome: string;
  readonly configDirName: string;
  readonly scratch: readonly string[];
  readonly credentialPlaces: () => PathTable;
  readonly protectedPlaces: () => PathTable;
  readonly referencePlaces: () => readonly string[];
  readonly vitalOf: (path: string) => Location["vital"];
}

export function createLayout(options: PolicyOptions, workspace: string): Layout {
  const { env, configDirName = ".pi" } = options;
  const home = realPath(options.home);
  const system = new Set(words(SYSTEM_FOLDERS));
  const expand = expander(options, home, configDirName);
  const entriesOf = (rows: Rows) =>
    rows.flatMap(([label, paths]) =>
      words(paths)
        .flatMap(expand)
        .map((path) => [path, label] as const),
    );

  function vitalOf(path: string): Location["vital"] {
    if (path === "/") return "root";
    if (path !== home && system.has(path)) return "system";
    if (isWithin(home, path)) return "home";
    return DISK_DEVICE.test(path) ? "disk" : undefined;
  }

  // A variable that names `/usr` or the home folder must not open all of it.
  const isNarrow = (path: string) => vitalOf(path) === undefined;
  const canBeScratch = (path: string) => !system.has(path) && !["/", home, dirname(home)].includes(path);
  const temp = env.TMPDIR && isAbsolute(env.TMPDIR) ? [realPath(env.TMPDIR)].filter(canBeScratch) : [];

  return {
    workspace,
    roots: [workspace, ...(options.roots ?? []).map(realPath)],
    home,
    configHome: env.XDG_CONFIG_HOME || `${home}/.config`,
    configDirName,
    scratch: [...temp, realPath("/tmp")],
    credentialPlaces: lazy(() => new PathTable(entriesOf(CREDENTIAL_PLACES))),
    protectedPlaces: lazy(() => new PathTable([...entriesOf(PROTECTED_PLACES), ...ownPlaces(options, workspace)])),
    referencePlaces: lazy(() => [
      ...words(REFERENCE_PLACES).flatMap(expand).filter(isNarrow),
      ...(options.referencePaths ?? []).flatMap(bothSpellings).filter(isNarrow),
    ]),
    vitalOf,
  };
}

function bothSpellings(path: string): string[] {
  return [resolve(path), realPath(path)];
}

/** Piexis's own files. A workspace among them, such as a task's worktree, is there to be changed. */
function ownPlaces(options: PolicyOptions, workspace: string): (readonly [string, string | undefined])[] {
  const label = "one of Piexis's own files";
  const given = (options.protectedPaths ?? []).flatMap(bothSpellings);
  const state = bothSpellings(options.piexisHome);
  const holdsWorkspace = [...given, ...state].some((path) => isWithin(workspace, path));
  return [
    ...given.map((path) => [path, label] as const),
    ...(holdsWorkspace ? [[workspace, undefined] as const] : []),
    ...state.map((path) => [path, label] as const),
  ];
}

/** Turns an entry of a table into the absolute paths that it stands for. */
function expander({ env }: PolicyOptions, home: string, configDirName: string): (entry: string) => string[] {
  const defaults: Record<string, string> = { ...DEFAULT_FOLDERS, PI_CODING_AGENT_DIR: `~/${configDirName}/agent` };
  const foldersOf = memoise((name) => {
    const values = [defaults[name] ?? "", ...(env[name]?.split(":") ?? [])];
    const paths = values.map((value) => value.replace(/^~(?=\/|$)/, () => home));
    // `HISTFILE=/dev/null` and the like turn a file off.
    return [...new Set(paths.filter((path) => isAbsolute(path) && dirname(path) !== "/dev").flatMap(bothSpellings))];
  });
  // On macOS `/etc`, `/tmp` and `/var` are links into `/private`.
  const topLevel = memoise((name) => [...new Set(bothSpellings(name))]);

  // Dotfiles are often links into a repository, and are the same files under that name.
  const links = lazy(() => linksIn(home));
  const inHome = (path: string) =>
    links().has(below(home, path).split("/", 1)[0] ?? "") ? bothSpellings(path) : [path];

  return (entry) => {
    const slash = entry.indexOf("/", 1);
    const start = slash === -1 ? entry : entry.slice(0, slash);
    const rest = entry.slice(start.length).replaceAll("+", " ");
    const folders = start === "~" ? [home] : start.startsWith("$") ? foldersOf(start.slice(1)) : topLevel(start);
    return folders.flatMap((folder) => (folder === home ? inHome(home + rest) : folder + rest));
  };
}
