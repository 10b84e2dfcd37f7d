import { join, resolve } from "node:path";
import { below, expandHome, isWithin } from "@piexis/shared";
import type { Where } from "../model.ts";

export const realPathIn = ({ onDisk }: Where, path: string): string => onDisk?.[path]?.resolved ?? path;

/** A path as users write it: absolute, from `~`, or relative to `from`. */
export const absolute = (path: string, from: string, home: string): string => resolve(from, expandHome(path, home));

/** The part of `path` below `folder`: empty for the folder itself, `undefined` for anything outside it. */
export const relativeTo = (folder: string, path: string): string | undefined =>
  isWithin(path, folder) ? below(folder, path) : undefined;

/** The inverse of {@link absolute}: `./src`, `~/notes` or `/etc/hosts`. */
export function abbreviate(path: string, where: Where): string {
  const inWorkspace = relativeTo(where.workspace, path);
  if (inWorkspace !== undefined) return inWorkspace === "" ? "." : `./${inWorkspace}`;
  const inHome = relativeTo(where.home, path);
  return inHome === undefined ? path : join("~", inHome);
}
