import { folderOf, isGarbled, isWithin, nameOf } from "@piexis/shared";

/** `unwatched` is assume-unchanged or skip-worktree: Git's status says nothing of such a file. */
type Tracking = "watched" | "unwatched" | "submodule";

const SLASH = 0x2f;
const MAX_ASCII = 0x7f;
const SUBMODULE_MODE = 0o160000;

/** A folder that holds a tracked file at any depth. */
export interface TrackedFolder {
  readonly path: string;
  readonly name: string;
  readonly parent: TrackedFolder | undefined;
  readonly folders: TrackedFolder[];
  /** Where the names of its own files start in the index's bytes. */
  readonly starts: number[];
  /** These two are made on first use. */
  foldersByName: Map<string, TrackedFolder> | undefined;
  files: Map<string, Tracking> | undefined;
}

function newFolder(path: string, parent?: TrackedFolder): TrackedFolder {
  const folder = {
    path,
    name: nameOf(path),
    parent,
    folders: [],
    starts: [],
    foldersByName: undefined,
    files: undefined,
  };
  parent?.folders.push(folder);
  return folder;
}

export function folderIn(parent: TrackedFolder, name: string): TrackedFolder | undefined {
  parent.foldersByName ??= new Map(parent.folders.map((folder) => [folder.name, folder]));
  return parent.foldersByName.get(name);
}

const withAllBelow = (folder: TrackedFolder): TrackedFolder[] => {
  const all = [folder];
  for (const { folders } of all) for (const inner of folders) all.push(inner);
  return all;
};

/** What Git tracks. Paths are from the top level, which is itself the empty string. */
export class GitIndex {
  readonly unwatched: string[] = [];
  /** Those of them that a reset overwrites. */
  readonly assumedUnchanged: string[] = [];
  readonly submodules: string[] = [];
  /** `false` if nothing was staged since the last commit or checkout. */
  mayHaveStaged = true;
  size = 0;
  /** The paths stay bytes until they are asked for, since most calls need few of them. A NUL ends each. */
  readonly #bytes: Buffer;
  readonly #top = newFolder("");
  /** The files that are not `watched`, by where their names start. */
  readonly #unusual = new Map<number, Tracking>();
  /** The folder of the last path, and where its bytes are. */
  #last = this.#top;
  #lastStart = 0;
  #lastLength = 0;
  #paths: string[] | undefined;

  constructor(bytes: Buffer = Buffer.alloc(0)) {
    this.#bytes = bytes;
  }

  /** Paths must come in Git's order, in which those of one folder stand together. */
  add(start: number, end: number, mode: number, isAssumedUnchanged: boolean, isSkipped: boolean): void {
    const bytes = this.#bytes;
    let name = end;
    while (name > start && bytes[name - 1] !== SLASH) name--;
    if (!this.#isInLastFolder(start, name - start)) {
      this.#last = this.#open(bytes.toString("utf8", start, Math.max(start, name - 1)));
      this.#lastStart = start;
      this.#lastLength = name - start;
    }
    this.#last.starts.push(name);
    this.size++;
    if (mode === SUBMODULE_MODE) {
      this.#unusual.set(name, "submodule");
      this.submodules.push(this.#textAt(start));
    } else if (isAssumedUnchanged || isSkipped) {
      this.#unusual.set(name, "unwatched");
      this.unwatched.push(this.#textAt(start));
      if (!isSkipped) this.assumedUnchanged.push(this.#textAt(start));
    }
  }

  get paths(): string[] {
    return (this.#paths ??= withAllBelow(this.#top).flatMap(({ path, starts }) =>
      starts.map((start) => (path ? `${path}/` : "") + this.#textAt(start)),
    ));
  }

  /** The top level, and the folders that hold a tracked file at any depth. */
  get folders(): string[] {
    return withAllBelow(this.#top).map(({ path }) => path);
  }

  folderAt(path: string): TrackedFolder | undefined {
    if (path === "") return this.size > 0 ? this.#top : undefined;
    const parent = this.folderAt(folderOf(path));
    return parent && folderIn(parent, nameOf(path));
  }

  /** A folder's own files, by name. `undefined` if it holds no tracked file at any depth. */
  filesIn(path: string): ReadonlyMap<string, Tracking> | undefined {
    const folder = this.folderAt(path);
    return folder && this.#filesOf(folder);
  }

  trackingOf(path: string): Tracking | undefined {
    return this.filesIn(folderOf(path))?.get(nameOf(path));
  }

  /** Whether Git's status watches a file. The answer is quick if it is the folder's file number `guess`. */
  watches(folder: TrackedFolder, name: string, guess: number): boolean {
    const start = folder.starts[guess];
    if (start !== undefined && this.#spells(start, name)) return !this.#unusual.has(start);
    return this.#filesOf(folder).get(name) === "watched" && !isGarbled(name);
  }

  /** The folders that hold a tracked file of this name. */
  foldersWith(name: string): string[] {
    return withAllBelow(this.#top).flatMap((folder) => (this.#filesOf(folder).has(name) ? folder.path : []));
  }

  #filesOf(folder: TrackedFolder): Map<string, Tracking> {
    if (folder.files) return folder.files;
    folder.files = new Map();
    for (const start of folder.starts) folder.files.set(this.#textAt(start), this.#unusual.get(start) ?? "watched");
    return folder.files;
  }

  #textAt(start: number): string {
    let end = start;
    while (this.#bytes[end]) end++;
    return this.#bytes.toString("utf8", start, end);
  }

  #spells(start: number, name: string): boolean {
    const bytes = this.#bytes;
    for (let at = 0; at < name.length; at++) {
      const code = name.charCodeAt(at);
      if (code > MAX_ASCII || bytes[start + at] !== code) return false;
    }
    return bytes[start + name.length] === 0;
  }

  #isInLastFolder(start: number, length: number): boolean {
    if (length !== this.#lastLength) return false;
    const bytes = this.#bytes;
    for (let at = length - 1; at >= 0; at--) if (bytes[start + at] !== bytes[this.#lastStart + at]) return false;
    return true;
  }

  #open(path: string): TrackedFolder {
    let above = this.#last;
    while (above.parent && !isWithin(path, above.path)) above = above.parent;
    return above.path === path ? above : newFolder(path, this.#open(folderOf(path)));
  }
}
