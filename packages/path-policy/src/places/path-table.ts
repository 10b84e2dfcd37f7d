import { parentOf } from "@piexis/shared";

/** Labels for places and all that lies in them, whatever the letter case. The deepest entry wins. */
export class PathTable {
  readonly #labels = new Map<string, string | undefined>();
  #ancestors: Set<string> | undefined;

  /** An entry with no label is an exception to the entry above it. */
  constructor(entries: Iterable<readonly [path: string, label: string | undefined]>) {
    for (const [path, label] of entries) this.#labels.set(path.toLowerCase(), label);
  }

  labelOf(path: string): string | undefined {
    for (let step = path.toLowerCase(); step !== "/"; step = parentOf(step)) {
      if (this.#labels.has(step)) return this.#labels.get(step);
    }
    return undefined;
  }

  /** Whether anything at or below this folder has a label. */
  touches(folder: string): boolean {
    this.#ancestors ??= this.#findAncestors();
    return this.#ancestors.has(folder.toLowerCase()) || this.labelOf(folder) !== undefined;
  }

  #findAncestors(): Set<string> {
    const ancestors = new Set(["/"]);
    for (const path of this.#labels.keys()) {
      for (let step = parentOf(path); !ancestors.has(step); step = parentOf(step)) ancestors.add(step);
    }
    return ancestors;
  }
}
