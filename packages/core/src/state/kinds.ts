// A crowd of files is noted by its kind and its folders, so that the ledger does not grow with the repository.
import { nameOf, parentOf } from "@piexis/shared";
import { upFrom } from "../paths.ts";

const MAX_OF_KIND = 1000;
const MAX_FOLDERS = 100;

/** Programs number their files, and so those are of another kind than a script or a manifest beside them. */
function kindOf(path: string): string {
  const name = nameOf(path);
  return (/\d/.test(name) ? "*[0-9]*" : "*") + (/\.[a-z][a-z\d]{0,4}$/i.exec(name)?.[0] ?? "");
}

const patternOf = (folder: string, kind: string) => `${folder}/**/${kind}`;

/** The patterns that would stand for a file. */
export function patternsFor(path: string): string[] {
  const kind = kindOf(path);
  return upFrom(parentOf(path)).map((folder) => patternOf(folder, kind));
}

/** The deepest few folders that hold all of these. */
function fewFolders(folders: ReadonlySet<string>): string[] {
  if (folders.size <= MAX_FOLDERS) return [...folders];
  const byDepth = Map.groupBy(folders, (folder) => folder.split("/").length);
  const deepest = Math.max(...byDepth.keys());
  return fewFolders(new Set([...byDepth].flatMap(([depth, some]) => (depth === deepest ? some.map(parentOf) : some))));
}

/** These files, with patterns in the place of each crowd. A pattern may stand for more than was given. */
export const withPatterns = (files: readonly string[]): string[] =>
  [...Map.groupBy(files, kindOf)].flatMap(([kind, some]) =>
    some.length <= MAX_OF_KIND
      ? some
      : fewFolders(new Set(some.map(parentOf))).map((folder) => patternOf(folder, kind)),
  );
