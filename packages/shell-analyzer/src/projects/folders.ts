import { childOf, globTest, nameOf, parentOf } from "@piexis/shared";
import type { Disk } from "../specs/spec.ts";

/** A folder and those above it, nearest first, as far as the top of its repository and short of the home folder. */
export function foldersUp(disk: Disk, from: string, home: string | undefined): string[] {
  const folders = [from];
  for (let at = from; !disk.kind(childOf(at, ".git")) && parentOf(at) !== "/" && parentOf(at) !== home;)
    folders.push((at = parentOf(at)));
  return folders;
}

/** The files at these paths in a folder. `*` and `{a,b}` may stand in a path's last part. */
export const filesIn = (disk: Disk, folder: string, patterns: readonly string[]): string[] =>
  patterns
    .map((pattern) => childOf(folder, pattern))
    .flatMap((path) => {
      const [parent, name] = [parentOf(path), nameOf(path)];
      if (!/[*{]/.test(name)) return path;
      return (
        disk
          .list(parent)
          ?.filter(globTest(name))
          .map((found) => childOf(parent, found)) ?? []
      );
    })
    .filter((file) => disk.kind(file) === "file");
