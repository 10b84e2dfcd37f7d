import { posix } from "node:path";
import { childOf, folderOf, globTest, memoise, nameOf, parentOf } from "@piexis/shared";
import type { Disk } from "../specs/spec.ts";

/** A folder and those above it, nearest first, as far as the top of its repository and short of the home folder. */
export function foldersUp(disk: Disk, from: string, home: string | undefined): string[] {
  const folders = [from];
  for (let at = from; !disk.kind(childOf(at, ".git")) && parentOf(at) !== "/" && parentOf(at) !== home;)
    folders.push((at = parentOf(at)));
  return folders;
}

const MAX_PATTERNS = 500;

const partsOf = memoise((pattern) => {
  const name = nameOf(pattern);
  return { inner: folderOf(pattern), name, test: /[*{]/.test(name) ? globTest(name) : undefined };
}, MAX_PATTERNS);

/** The files at these paths in a folder. `*` and `{a,b}` may stand in a path's last part. */
export function filesIn(disk: Disk, folder: string, patterns: readonly string[]): string[] {
  // Most are missing, and one listing costs less than asking for each.
  const listing = (path: string) => disk.glance(path) ?? disk.list(path) ?? [];
  const namesIn = memoise((inner) => listing(inner === "" ? folder : childOf(folder, inner)));
  const found: string[] = [];
  for (const pattern of disk.mayHold(folder, patterns)) {
    const { inner, name, test } = partsOf(pattern);
    const names = namesIn(inner);
    for (const one of test ? names.filter(test) : names.includes(name) ? [name] : [])
      found.push(posix.join(folder, inner, one));
  }
  return found.filter((file) => disk.kind(file) === "file");
}
