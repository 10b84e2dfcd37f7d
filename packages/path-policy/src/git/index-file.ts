import { folderOf, nameOf } from "@piexis/shared";
import { hasEntry, localFiles, readStart } from "@piexis/shared/disk";
import type { Repository } from "./repository.ts";

/** `unwatched` is assume-unchanged or skip-worktree: Git's status says nothing of such a file. */
type Tracking = "watched" | "unwatched" | "submodule";

const SLASH = 0x2f;

/** What Git tracks. Paths are from the top level, which is itself the empty string. */
export class GitIndex {
  readonly unwatched: string[] = [];
  /** Those of them that a reset overwrites. */
  readonly assumedUnchanged: string[] = [];
  readonly submodules: string[] = [];
  /** `false` if nothing was staged since the last commit or checkout. */
  mayHaveStaged = true;
  /** The paths stay bytes until they are asked for, since most calls need few of them. A NUL ends each. */
  readonly #bytes: Buffer;
  readonly #starts: number[] = [];
  /** For each folder, where the names of its own files start. */
  readonly #folders = new Map<string, number[]>();
  readonly #files = new Map<string, Map<string, Tracking>>();
  /** The files that are not `watched`, by where their names start. */
  readonly #unusual = new Map<number, Tracking>();
  #last = { start: 0, length: -1, names: [] as number[] };
  #paths: string[] | undefined;

  constructor(bytes: Buffer = Buffer.alloc(0)) {
    this.#bytes = bytes;
  }

  add(start: number, end: number, mode: number, isAssumedUnchanged: boolean, isSkipped: boolean): void {
    let name = end;
    while (name > start && this.#bytes[name - 1] !== SLASH) name--;
    if (!this.#isInLastFolder(start, name - start)) {
      const folder = this.#bytes.toString("utf8", start, Math.max(start, name - 1));
      this.#last = { start, length: name - start, names: this.#open(folder) };
    }
    this.#last.names.push(name);
    this.#starts.push(start);
    if (mode === SUBMODULE_MODE) {
      this.#unusual.set(name, "submodule");
      this.submodules.push(this.#textAt(start));
    } else if (isAssumedUnchanged || isSkipped) {
      this.#unusual.set(name, "unwatched");
      this.unwatched.push(this.#textAt(start));
      if (!isSkipped) this.assumedUnchanged.push(this.#textAt(start));
    }
  }

  get size(): number {
    return this.#starts.length;
  }

  get paths(): string[] {
    return (this.#paths ??= this.#starts.map((start) => this.#textAt(start)));
  }

  /** The folders that hold a tracked file at any depth. */
  get folders(): string[] {
    return [...this.#folders.keys()];
  }

  /** A folder's own files, by name. `undefined` if it holds no tracked file at any depth. */
  filesIn(folder: string): ReadonlyMap<string, Tracking> | undefined {
    const [known, names] = [this.#files.get(folder), this.#folders.get(folder)];
    if (known || !names) return known;
    const files = new Map<string, Tracking>();
    for (const name of names) files.set(this.#textAt(name), this.#unusual.get(name) ?? "watched");
    this.#files.set(folder, files);
    return files;
  }

  trackingOf(path: string): Tracking | undefined {
    return this.filesIn(folderOf(path))?.get(nameOf(path));
  }

  /** The folders that hold a tracked file of this name. */
  foldersWith(name: string): string[] {
    return this.folders.filter((folder) => this.filesIn(folder)?.has(name));
  }

  #textAt(start: number): string {
    let end = start;
    while (this.#bytes[end]) end++;
    return this.#bytes.toString("utf8", start, end);
  }

  #isInLastFolder(start: number, length: number): boolean {
    const [bytes, last] = [this.#bytes, this.#last];
    if (length !== last.length) return false;
    for (let at = length - 1; at >= 0; at--) if (bytes[start + at] !== bytes[last.start + at]) return false;
    return true;
  }

  #open(folder: string): number[] {
    let names = this.#folders.get(folder);
    if (!names) {
      this.#folders.set(folder, (names = []));
      this.#open(folderOf(folder));
    }
    return names;
  }
}

// The layout of versions 2 and 3 with SHA-1 names, from gitformat-index(5).
const HEADER_BYTES = 12;
const HASH_BYTES = 20;
const MODE_OFFSET = 24;
const FLAGS_OFFSET = 60;
const NAME_LENGTH = 0x0fff;
const EXTENDED = 0x4000;
const ASSUME_UNCHANGED = 0x8000;
const SKIP_WORKTREE = 0x4000;
const SUBMODULE_MODE = 0o160000;
export const MAX_INDEX_BYTES = 256 * 1024 * 1024;

/** The usual format is read with no process. Git itself reads any other, and rejects a corrupt one. */
export async function readIndex(repository: Repository, git: (args: string[]) => Promise<Buffer>): Promise<GitIndex> {
  const file = `${repository.gitDir}/index`;
  if (!hasEntry(file) && hasEntry(`${repository.gitDir}/HEAD`)) return new GitIndex();
  if (localFiles.kind(file) === "other") throw new Error("Git's index is not a regular file");
  const bytes = readStart(file, MAX_INDEX_BYTES);
  return (bytes && parseIndex(bytes)) ?? parseListing(await git(["ls-files", "-z", "-v", "--stage"]));
}

function parseIndex(bytes: Buffer): GitIndex | undefined {
  const end = bytes.length - HASH_BYTES;
  if (end < HEADER_BYTES || bytes.toString("latin1", 0, 4) !== "DIRC") return undefined;
  if (![2, 3].includes(bytes.readUInt32BE(4))) return undefined;

  const index = new GitIndex(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = HEADER_BYTES;
  for (let left = view.getUint32(8); left > 0; left--) {
    if (at + FLAGS_OFFSET + 4 > end) return undefined;
    const flags = view.getUint16(at + FLAGS_OFFSET);
    const extended = flags & EXTENDED ? view.getUint16(at + FLAGS_OFFSET + 2) : 0;
    const nameStart = at + FLAGS_OFFSET + (flags & EXTENDED ? 4 : 2);
    const nameEnd = nameStart + (flags & NAME_LENGTH);
    if (nameEnd === nameStart || bytes[nameEnd] !== 0) return undefined;
    const mode = view.getUint32(at + MODE_OFFSET);
    index.add(nameStart, nameEnd, mode, Boolean(flags & ASSUME_UNCHANGED), Boolean(extended & SKIP_WORKTREE));
    at += (nameEnd - at + 8) & ~7;
  }

  for (; at + 8 <= end; at += 8 + bytes.readUInt32BE(at + 4)) {
    const extension = bytes.toString("latin1", at, at + 4);
    // Other extensions, as in a split or sparse index, change what the entries mean.
    if (!/^[A-Z]/.test(extension)) return undefined;
    // Staging anything sets the entry count of the cached top-level tree to -1.
    if (extension === "TREE") index.mayHaveStaged = bytes.toString("latin1", at + 9, at + 10) === "-";
  }
  return at === end ? index : undefined;
}

/** Each field is `TAG MODE OBJECT STAGE\tPATH`. */
function parseListing(output: Buffer): GitIndex {
  const index = new GitIndex(output);
  for (let at = 0, end; (end = output.indexOf(0, at)) > 0; at = end + 1) {
    const about = output.toString("latin1", at, at + 8);
    const mode = Number.parseInt(about.slice(2), 8);
    index.add(output.indexOf("\t", at) + 1, end, mode, /^[a-z]/.test(about), /^s/i.test(about));
  }
  return index;
}
