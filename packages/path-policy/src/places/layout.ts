import { dirname, isAbsolute, resolve } from "node:path";
import { isWithin, lazy, memoise, words } from "@piexis/shared";
import { realPath } from "@piexis/shared/disk";
import type { Environment, Location, PolicyOptions } from "../types.ts";
import {
  CREDENTIAL_PLACES,
  DEFAULT_FOLDERS,
  DISK_DEVICE,
  ONLY_WORDS,
  PROTECTED_PLACES,
  REFERENCE_PLACES,
  type Rows,
  SYSTEM_FOLDERS,
} from "./known-places.ts";
import { linkedPlaces, type LinkSearch } from "./linked-places.ts";
import type { Entry } from "./path-table.ts";

/** Where things are on this machine. Every path is real, and each table is built on first use. */
export type Layout = Readonly<ReturnType<ReturnType<typeof layoutFor>>>;

/** Gives a function that makes a `Layout` for each call, with the links as they are then. */
export function layoutFor(
  options: PolicyOptions & Required<Pick<PolicyOptions, "env" | "home" | "piexisHome">>,
  workspace: string,
) {
  const { env, configDirName = ".pi" } = options;
  const home = realPath(options.home);
  const roots = [workspace, ...(options.roots ?? []).map(realPath)];
  const system = new Set(words(SYSTEM_FOLDERS));
  const defaults = { ...DEFAULT_FOLDERS, PI_CODING_AGENT_DIR: `~/${configDirName}/agent` };

  function vitalOf(path: string): Location["vital"] {
    if (path === "/") return "root";
    if (path !== home && system.has(path)) return "system";
    if (isWithin(home, path)) return "home";
    return DISK_DEVICE.test(path) ? "disk" : undefined;
  }

  function placesOf(rows: Rows, given: readonly Entry[], search: Pick<LinkSearch, "depth" | "except" | "allows">) {
    const { entries, named } = expand(rows, env, defaults, home);
    const elsewhere = [...named, ...given.map(([path]) => path)].filter((path) => !isWithin(path, home));
    return linkedPlaces([...entries, ...given], { ...search, tops: [home, ...new Set(elsewhere)], roots });
  }

  const labelled = (paths: readonly string[] = [], label: string) =>
    paths.flatMap(bothSpellings).map((path): Entry => [path, label]);

  // Undo copies and hook sessions may hold anything, under names that no longer say so.
  const copies = ["undo", "sessions"].map((name) => `${options.piexisHome}/${name}`);
  const credentials = lazy(() =>
    placesOf(CREDENTIAL_PLACES, labelled(copies, "Piexis's private copies"), { depth: 1 }),
  );
  const guarded = lazy(() => {
    const label = "one of Piexis's own files";
    // A session that starts without the variable takes its rules and its code from the usual folder.
    const homes = [...new Set([options.piexisHome, `${options.home}/.piexis`])];
    const [given, state] = [labelled(options.protectedPaths, label), labelled(homes, label)];
    // A workspace among Piexis's own files, such as a task's worktree, is there to be changed.
    const holdsWorkspace = [...given, ...state].some(([path]) => isWithin(workspace, path));
    const exception: Entry[] = holdsWorkspace ? [[workspace, undefined]] : [];
    return placesOf(PROTECTED_PLACES, [...given, ...exception, ...state], { depth: 2, except: ONLY_WORDS });
  });
  const references = lazy(() => {
    const given = labelled(options.referencePaths, "reference");
    // A variable or a link that names `/usr` or the home folder must not open all of it.
    const allows = (path: string) => !vitalOf(path) || /^\/(?:usr\/(?:lib|lib64|share)|lib|lib64)$/.test(path);
    return placesOf([["reference", REFERENCE_PLACES]], given, { depth: 0, allows });
  });

  const canBeScratch = (path: string) => !system.has(path) && !["/", home, dirname(home)].includes(path);
  const temp = env.TMPDIR && isAbsolute(env.TMPDIR) ? [realPath(env.TMPDIR)].filter(canBeScratch) : [];
  const scratch = [...temp, realPath("/tmp")];
  const configHome = env.XDG_CONFIG_HOME || `${home}/.config`;

  return () => ({
    workspace,
    /** The workspace and the roots added to it. */
    roots,
    home,
    env,
    configHome,
    configDirName,
    scratch,
    vitalOf,
    credentialPlaces: lazy(() => credentials()()),
    protectedPlaces: lazy(() => guarded()()),
    referencePlaces: lazy(() => references()()),
  });
}

const bothSpellings = (path: string): string[] => [...new Set([resolve(path), realPath(path)])];

/** The absolute paths that a table stands for, and the folders and files that variables gave to it. */
function expand(rows: Rows, env: Environment, defaults: Environment, home: string) {
  const named = new Set<string>();
  const pathsIn = (list = "") =>
    list
      .split(":")
      .map((value) => value.replace(/^~(?=\/|$)/, () => home))
      // `HISTFILE=/dev/null` and the like turn a file off.
      .filter((path) => isAbsolute(path) && dirname(path) !== "/dev");

  const foldersOf = memoise((start): string[] => {
    if (start === "~") return [home];
    // On macOS `/etc`, `/tmp` and `/var` are links into `/private`.
    if (!start.startsWith("$")) return bothSpellings(start);
    const moved = pathsIn(env[start.slice(1)]).map((path) => resolve(path));
    if (start === "$TMPDIR") return moved.flatMap(bothSpellings);
    for (const path of moved) named.add(path);
    return [...pathsIn(defaults[start.slice(1)]), ...moved];
  });

  const entries = rows.flatMap(([label, paths]) =>
    words(paths).flatMap((path) => {
      const slash = path.indexOf("/", 1);
      const start = slash === -1 ? path : path.slice(0, slash);
      const rest = path.slice(start.length).replaceAll("+", " ");
      return foldersOf(start).map((folder): Entry => [folder + rest, label]);
    }),
  );
  return { entries, named };
}
