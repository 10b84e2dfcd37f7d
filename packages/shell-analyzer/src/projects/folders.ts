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

/** The files at these paths in a folder. `*` and `{a,b}` may stand in a path's last part. */
export function filesIn(disk: Disk, folder: string, patterns: readonly string[]): string[] {
  // Most are missing, and one listing costs less than asking for each.
  const namesIn = memoise((inner) => disk.list(inner === "" ? folder : childOf(folder, inner)) ?? []);
  const found = patterns.flatMap((pattern) => {
    const [inner, name] = [folderOf(pattern), nameOf(pattern)];
    const names = namesIn(inner).filter(/[*{]/.test(name) ? globTest(name) : (one) => one === name);
    return names.map((one) => posix.join(folder, inner, one));
  });
  return found.filter((file) => disk.kind(file) === "file");
}
