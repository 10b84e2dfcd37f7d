// Where unsaved files were moved to. A place is a file, or a folder that stands for the files below it.
import { isOutputName } from "@piexis/path-policy";
import { isWithin, nameOf, perObject } from "@piexis/shared";
import { PathIndex, upFrom } from "../paths.ts";
import type { Ledger } from "./ledger.ts";

/** With more files, their folder is noted. */
export const MAX_CARRIED_FILES = 200;

/** A path and the folders that can stand for it. What tools put into a moved folder later has not come with it. */
function standIns(path: string): string[] {
  const places = upFrom(path);
  const last = places.findIndex((place, at) => at > 0 && (isOutputName(nameOf(place)) || nameOf(place) === ".git"));
  return last === -1 ? places : places.slice(0, last + 1);
}

/** The places to note for these files, which have arrived at or below `top`. */
export function placesFor(top: string, files: readonly string[]): string[] {
  const groups = Map.groupBy(files, (file) => standIns(file).findLast((place) => isWithin(place, top)) ?? file);
  return [...groups].flatMap(([folder, some]) => (some.length > MAX_CARRIED_FILES ? folder : some));
}

const indexOf = perObject((carried: Ledger["carried"]) => new PathIndex(carried));

export function isCarried({ carried }: Ledger, path: string): boolean {
  return carried.length > 0 && standIns(path).some((place) => indexOf(carried).has(place));
}

/** The places that hold all that was moved to or below a path. */
export function carriedTo(ledger: Ledger, path: string): readonly string[] {
  return isCarried(ledger, path) ? [path] : indexOf(ledger.carried).within(path);
}
