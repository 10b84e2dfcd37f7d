import { childOf, isWithin, lazy, nameOf, parentOf } from "@piexis/shared";
import { gather, type Context } from "../context.ts";
import { isExemptFolder, isNearCredentials, mayBeCredential, secrecyInPassing } from "../places/credentials.ts";
import type { Protection } from "../places/protection.ts";
import type { Location, Selection, SensitiveFiles } from "../types.ts";
import { visitSelected } from "./selected.ts";
import { untrackedFinder } from "./untracked.ts";

/** Collects the credentials and the topmost protected places among the files that a change takes. */
export function sensitiveCollector(
  context: Context,
  top: string,
  found: SensitiveFiles,
  labelOf: Protection["labelOf"],
) {
  const { layout, protection, secrets } = context;

  function noteProtected(path: string): void {
    if (!labelOf(path) || found.protected.findLast((place) => isWithin(path, place))) return;
    let topmost = path;
    while (topmost.length > top.length && labelOf(parentOf(topmost))) topmost = parentOf(topmost);
    found.protected.push(topmost);
  }

  function noteIgnoredSecrets(files: readonly string[]): void {
    found.credentials.push(
      ...secrets()
        .among(files)
        .filter((path) => !found.credentials.includes(path)),
    );
  }

  /** Gives the function that takes note of each file in this folder. */
  function inFolder(folder: string): (name: string) => void {
    const anyNameCounts = isNearCredentials(layout, folder);
    const mayBeProtected = protection().filterFor(folder);
    const isProtected = lazy(() => labelOf(folder) !== undefined);
    return (name) => {
      const path = childOf(folder, name);
      if ((anyNameCounts || mayBeCredential(name)) && secrecyInPassing(layout, top, path)?.credential)
        found.credentials.push(path);
      if (isProtected() || mayBeProtected(name)) noteProtected(path);
    };
  }

  return { inFolder, noteProtected, noteIgnoredSecrets };
}

export function sensitive(context: Context, top: Location, selection: Selection): Promise<SensitiveFiles> {
  const result: SensitiveFiles = { credentials: [], protected: [] };
  const collector = sensitiveCollector(context, top.resolved, result, (path) => context.protection().labelOf(path));
  const untrackedIn = untrackedFinder(context);
  const untracked: string[] = [];
  return gather(result, top, async () => {
    await visitSelected(context, top, selection, {
      takesMatchedFolders: true,
      skips: ({ path }) => isExemptFolder(nameOf(path)) && !context.layout.protectedPlaces().touches(path),
      async visit({ path }, has) {
        const [note, isUntracked] = [collector.inFolder(path), await untrackedIn(path, has)];
        return {
          file(name, isLink) {
            note(name);
            if (/\.(?:md|toml)$/i.test(name) && context.protection().skillKindOf(childOf(path, name)) === "file")
              (result.skills ??= []).push(childOf(path, name));
            if (!isLink && isUntracked(name)) untracked.push(childOf(path, name));
          },
        };
      },
      follows(link) {
        const { resolved, kind } = context.locate(link);
        if (context.placeOf(resolved) === "outside") throw new Error(`the symlink ${link} leads outside the workspace`);
        if (kind !== "directory") collector.inFolder(parentOf(resolved))(nameOf(resolved));
        return true;
      },
    });
    collector.noteIgnoredSecrets(untracked);
  });
}
