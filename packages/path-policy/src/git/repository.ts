import { homedir } from "node:os";
import { resolve } from "node:path";
import { childOf, isWithin, nameOf, parentOf } from "@piexis/shared";
import { localFiles, Memory, readSettings, realPath } from "@piexis/shared/disk";

/** A Git checkout, as found on the disk with no process. */
export interface Repository {
  readonly root: string;
  /** Holds this checkout's `HEAD` and index. */
  readonly gitDir: string;
  /** Holds what all worktrees share: objects, refs and configuration. */
  readonly commonDir: string;
}

const MAX_KEPT = 32;
/** A usual `.git` folder stays one for as long as nothing comes or goes in it. */
const usual = new Memory<Repository | undefined>(MAX_KEPT, (found) => found?.commonDir === `${found?.root}/.git`);

/** The repository whose top level is this folder. */
export function repositoryAt(root: string): Repository | undefined {
  const marker = childOf(root, ".git");
  return usual.recall(root, [marker], ([version]) => version && readRepository(root, marker));
}

function readRepository(root: string, marker: string): Repository | undefined {
  const kind = localFiles.kind(marker);
  if (kind === undefined) return undefined;
  const pointer = kind === "file" ? /^gitdir: (.+)/.exec(readSettings(marker))?.[1] : undefined;
  const gitDir = pointer === undefined ? marker : realPath(resolve(root, pointer));
  // Git looks past a `.git` folder that is no repository, but fails on a broken pointer.
  if (kind !== "file" && localFiles.kind(`${gitDir}/HEAD`) === undefined) return undefined;
  return { root, gitDir, commonDir: resolve(gitDir, readSettings(`${gitDir}/commondir`).trim()) };
}

/** The nearest repository that holds this folder, which must be a real path. */
export function findRepository(folder: string): Repository | undefined {
  return repositoryAt(folder) ?? (folder === "/" ? undefined : findRepository(parentOf(folder)));
}

/**
 * The real path of the Git top level of `dir`, or else of `dir`. A repository of dotfiles at or above the home folder
 * is not the workspace of the folders below it.
 */
export function findWorkspace(dir: string, home: string = homedir()): string {
  const folder = realPath(dir);
  const root = findRepository(folder)?.root;
  return root === undefined || isWithin(realPath(home), root) ? folder : root;
}

/** Every checkout of this repository, the main one included. */
export function worktreesOf({ commonDir }: Repository): string[] {
  const linked = (localFiles.list(`${commonDir}/worktrees`) ?? []).map((name) => {
    const record = `${commonDir}/worktrees/${name}`;
    return parentOf(resolve(record, readSettings(`${record}/gitdir`).trim()));
  });
  const main = nameOf(commonDir) === ".git" ? [parentOf(commonDir)] : [];
  // A record outlives its worktree, and something else may since have taken the place.
  return [...main, ...linked].map(realPath).filter((root) => repositoryAt(root)?.commonDir === commonDir);
}

/** The files that decide which branch is checked out, on which an include in Git's configuration can depend. */
export const branchFiles = ({ gitDir }: Repository): string[] => [`${gitDir}/HEAD`, `${gitDir}/reftable`];

/** The files that decide which commit `HEAD` is. */
export function headFiles({ gitDir, commonDir }: Repository): string[] {
  const branch = /^ref: (.+)/.exec(readSettings(`${gitDir}/HEAD`))?.[1] ?? "HEAD";
  const tables = (gitDir === commonDir ? [gitDir] : [gitDir, commonDir]).map((folder) => `${folder}/reftable`);
  return [`${gitDir}/HEAD`, `${commonDir}/${branch}`, `${commonDir}/packed-refs`, ...tables];
}
