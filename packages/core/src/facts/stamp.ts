import { lstatSync } from "node:fs";

/** Identifies the present version of a file or link. `undefined` if there is none that we can see. */
export function stampOf(path: string): string | undefined {
  try {
    const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
    return stats && !stats.isDirectory() ? `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}` : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a file is still as it was when it was stamped. */
export const isUnchanged = (stamps: Readonly<Record<string, string>>, path: string): boolean =>
  stamps[path] !== undefined && stamps[path] === stampOf(path);
