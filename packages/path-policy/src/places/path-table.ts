import { parentOf } from "@piexis/shared";

/** An entry with no label is an exception to the entry above it. */
export type Entry = readonly [path: string, label: string | undefined];

export interface Places {
  labelOf(path: string): string | undefined;
  /** Whether anything at or below this folder has a label. */
  touches(folder: string): boolean;
}

/** Labels for places and all that lies in them, whatever the letter case. The deepest entry wins. */
export class PathTable implements Places {
  readonly #labels = new Map<string, string | undefined>();
  #ancestors: Set<string> | undefined;

  constructor(entries: Iterable<Entry>) {
    for (const [path, label] of entries) this.#labels.set(path.toLowerCase(), label);
  }

  /** The entry that decides about a path, and how many levels above the path it lies. */
  find(path: string): { label: string | undefined; depth: number } | undefined {
    for (let step = path.toLowerCase(), depth = 0; step !== "/"; step = parentOf(step), depth++) {
      if (this.#labels.has(step)) return { label: this.#labels.get(step), depth };
    }
    return undefined;
  }

  labelOf(path: string): string | undefined {
    return this.find(path)?.label;
  }

  touches(folder: string): boolean {
    return this.isAboveEntry(folder) || this.labelOf(folder) !== undefined;
  }

  isAboveEntry(folder: string): boolean {
    this.#ancestors ??= this.#findAncestors();
    return this.#ancestors.has(folder.toLowerCase());
  }

  #findAncestors(): Set<string> {
    const ancestors = new Set(["/"]);
    for (const path of this.#labels.keys()) {
      for (let step = parentOf(path); !ancestors.has(step); step = parentOf(step)) ancestors.add(step);
    }
    return ancestors;
  }
}
