import { below, isWithin, parentOf } from "@piexis/shared";
import { hasEntry, readSettings } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import type { Location } from "../types.ts";
import { findRepository, repositoryAt } from "./repository.ts";

/** Tools take what lies in a folder of such a name for programs, packages or settings. */
const LOADED_BY_NAME =
  /(?:^|\/)(?:\.(?!(?:git-)?(?:work)?trees?(?:\/|$))|(?:s?bin|lib|node_modules|Library|Applications)(?:\/|$))/i;

/** Whether a folder is new, and lies where a worktree of the checkout at `root` would be expected. */
export function suitsWorktree({ layout }: Context, root: string, folder: Location): boolean {
  const { written, resolved, kind, place } = folder;
  if (kind !== "missing" || written !== resolved || folder.problem || folder.credential || folder.protected)
    return false;
  if (folder.skill || repositoryAt(root) === undefined) return false;
  if (place === "workspace" || place === "scratch") return true;

  const { home, vitalOf, env } = layout;
  const [beside, parent] = [parentOf(root), parentOf(resolved)];
  if (place !== "outside" || (parent !== beside && parentOf(parent) !== beside)) return false;
  const isSystems = (path: string) => path !== home && vitalOf(path) !== undefined;
  const isInDotFolder = isWithin(resolved, home) && below(home, resolved).startsWith(".");
  const isOnPath = (env.PATH ?? "")
    .split(":")
    .some((one) => one.startsWith("/") && (isWithin(one, resolved) || one === parent));
  // A repository of dotfiles holds the home folder, but not the projects in it.
  const outer = findRepository(parent)?.root;
  const isInCheckout = outer !== undefined && !isWithin(home, outer);
  const isLoaded = isInDotFolder || isOnPath || LOADED_BY_NAME.test(below(beside, resolved));
  return !isSystems(beside) && !isSystems(parent) && !isLoaded && !isInCheckout;
}

/** What a folder is to the checkout at `root`. A `guarded` worktree is locked, or holds the history of submodules. */
export function worktreeKind(root: string, folder: string): "plain" | "guarded" | undefined {
  const [main, linked] = [repositoryAt(root), repositoryAt(folder)];
  if (!linked || linked.commonDir !== main?.commonDir || linked.gitDir === linked.commonDir) return undefined;
  return ["locked", "modules"].some((name) => hasEntry(`${linked.gitDir}/${name}`)) ? "guarded" : "plain";
}

export const isDetached = (root: string): boolean =>
  !readSettings(`${repositoryAt(root)?.gitDir}/HEAD`).startsWith("ref:");
