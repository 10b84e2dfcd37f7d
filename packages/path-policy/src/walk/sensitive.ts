import { childOf, isWithin, lazy, nameOf, parentOf } from "@piexis/shared";
import { isExemptFolder, isNearCredentials, mayBeCredential, secrecyInPassing } from "../places/credentials.ts";
import { untrackedFinder } from "./untracked.ts";
import { visitSelected } from "./selected.ts";
import type { Location, Selection, SensitiveFiles } from "../types.ts";
import { gather, type View } from "../view.ts";

/** Collects the credentials and the topmost protected places among the files that a change takes. */
export class SensitiveCollector {
  readonly #view: View;
  readonly #top: string;
  readonly #found: SensitiveFiles;
  readonly #labelOf: (path: string) => string | undefined;

  constructor(view: View, top: string, found: SensitiveFiles, labelOf: (path: string) => string | undefined) {
    this.#view = view;
    this.#top = top;
    this.#found = found;
    this.#labelOf = labelOf;
  }

  /** Gives the function that takes note of each file in this folder. */
  in(folder: string): (name: string) => void {
    const { layout, protection } = this.#view;
    const anyNameCounts = isNearCredentials(layout, folder);
    const mayBeProtected = protection.filterFor(folder);
    const isProtected = lazy(() => this.#labelOf(folder) !== undefined);
    return (name) => {
      if (anyNameCounts || mayBeCredential(name)) this.noteCredential(childOf(folder, name));
      if (isProtected() || mayBeProtected(name)) this.noteProtected(childOf(folder, name));
    };
  }

  noteCredential(path: string): void {
    if (secrecyInPassing(this.#view.layout, this.#top, path)?.credential) this.#found.credentials.push(path);
  }

  noteIgnoredSecrets(files: readonly string[]): void {
    const { credentials } = this.#found;
    credentials.push(...this.#view.secrets.among(files).filter((path) => !credentials.includes(path)));
  }

  noteProtected(path: string): void {
    const known = this.#found.protected;
    if (!this.#labelOf(path) || known.findLast((place) => isWithin(path, place))) return;
    let topmost = path;
    while (topmost.length > this.#top.length && this.#labelOf(parentOf(topmost))) topmost = parentOf(topmost);
    known.push(topmost);
  }
}

export function sensitive(view: View, top: Location, selection: Selection): Promise<SensitiveFiles> {
  const result: SensitiveFiles = { credentials: [], protected: [] };
  const collector = new SensitiveCollector(view, top.resolved, result, (path) => view.protection.labelOf(path));
  const untrackedIn = untrackedFinder(view);
  const untracked: string[] = [];
  return gather(result, top, async () => {
    await visitSelected(view, top, selection, {
      takesMatchedFolders: true,
      skips: ({ path }) => isExemptFolder(nameOf(path)) && !view.layout.protectedPlaces().touches(path),
      async visit({ path }, has) {
        const [note, isUntracked] = [collector.in(path), await untrackedIn(path, has)];
        return {
          file(name, isLink) {
            note(name);
            if (/\.(?:md|toml)$/i.test(name) && view.protection.skillKindOf(childOf(path, name)) === "file")
              (result.skills ??= []).push(childOf(path, name));
            if (!isLink && isUntracked(name)) untracked.push(childOf(path, name));
          },
        };
      },
      follows(link) {
        const { resolved, kind } = view.locate(link);
        if (view.placeOf(resolved) === "outside") throw new Error(`the symlink ${link} leads outside the workspace`);
        if (kind !== "directory") collector.in(parentOf(resolved))(nameOf(resolved));
        return true;
      },
    });
    collector.noteIgnoredSecrets(untracked);
  });
}
