import { lstatSync, readFileSync } from "node:fs";
import { attempt, digest } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";
import { upFrom } from "../paths.ts";

const MAX_BYTES = 256 * 1024;

const contentsOf = (path: string): string | undefined =>
  attempt(() => {
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? digest(readFileSync(path, "latin1")).slice(0, 24) : undefined;
  });

/** A stamp that also knows a small file by its contents, so that it outlasts a stash or a switch of branches. */
export function lastingStampOf(path: string): string | undefined {
  const stamp = stampOf(path);
  const contents = stamp && contentsOf(path);
  return contents ? `${stamp}#${contents}` : stamp;
}

/** Whether a file is as it was when it was stamped. */
export function isUnchanged(stamps: Readonly<Record<string, string>>, path: string): boolean {
  const [stamp, contents] = stamps[path]?.split("#") ?? [];
  if (stamp === undefined) return false;
  return stamp === stampOf(path) || (contents !== undefined && contents === contentsOf(path));
}

/** File times lag behind the clock by up to this much. */
export const TICK_MS = 20;

/** Gives each of these folders the span from `start` until now, for {@link isBuilt}. */
export async function spansSince(start: number, folders: readonly string[]): Promise<Record<string, string>> {
  const span = `${start - TICK_MS}-${Date.now()}`;
  // So that no later change can have a time within the span.
  await new Promise((resolve) => setTimeout(resolve, TICK_MS));
  return Object.fromEntries(folders.map((folder) => [folder, span]));
}

/** Whether a file was written during a build that filled a folder above it, and has not changed since. */
export function isBuilt(spans: Readonly<Record<string, string>> | undefined, path: string): boolean {
  const span = spans && upFrom(path).flatMap((folder) => spans[folder] ?? [])[0];
  const stats = span ? attempt(() => lstatSync(path)) : undefined;
  const [start = Infinity, end = 0] = span?.split("-").map(Number) ?? [];
  // A file that was moved there is older, and one that was copied with its times is not.
  return stats !== undefined && Math.max(stats.birthtimeMs, stats.mtimeMs) >= start && stats.ctimeMs <= end + 1;
}
