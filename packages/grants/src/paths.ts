import { basename, dirname, join, resolve } from "node:path";
import { fs } from "./fs.ts";
import type { Where } from "./model.ts";

/** Resolves the part of a path that exists. Never remembered, since a link can change between two calls. */
export function realPath(path: string): string {
  try {
    if (fs.existsSync(path)) return fs.realpathSync.native(path);
  } catch {
    // It went away meanwhile, and is a missing path like any other.
  }
  const parent = dirname(path);
  return parent === path ? path : join(realPath(parent), basename(path));
}

export function isFile(path: string): boolean {
  try {
    return fs.statSync(path, { throwIfNoEntry: false })?.isFile() === true;
  } catch {
    return false;
  }
}

/** A path as users write it: absolute, from `~`, or relative to `from`. */
export function absolute(path: string, from: string, home: string): string {
  return path === "~" || path.startsWith("~/") ? resolve(home, `.${path.slice(1)}`) : resolve(from, path);
}

/** The part of `path` below `folder`: empty for the folder itself, `undefined` for anything outside it. */
export function below(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

export const isWithin = (path: string, folder: string): boolean => below(folder, path) !== undefined;

/** The inverse of {@link absolute}: `./src`, `~/notes` or `/etc/hosts`. */
export function abbreviate(path: string, where: Where): string {
  const inWorkspace = below(where.workspace, path);
  if (inWorkspace !== undefined) return inWorkspace === "" ? "." : `./${inWorkspace}`;
  const inHome = below(where.home, path);
  return inHome === undefined ? path : join("~", inHome);
}
