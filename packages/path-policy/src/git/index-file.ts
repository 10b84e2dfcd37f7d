import { folderOf, nameOf } from "@piexis/shared";
import { hasEntry, localFiles, readStart } from "@piexis/shared/disk";
import type { Repository } from "./repository.ts";
import { fieldsOf } from "./run.ts";

/** `unwatched` is assume-unchanged or skip-worktree: Git's status says nothing of such a file. */
type Tracking = "watched" | "unwatched" | "submodule";

/** What Git tracks. Paths are from the top level, which is itself the empty string. */
export class GitIndex {
  readonly paths: string[] = [];
  readonly unwatched: string[] = [];
  /** Those of them that a reset overwrites. */
  readonly assumedUnchanged: string[] = [];
  readonly submodules: string[] = [];
  /** `false` if nothing was staged since the last commit or checkout. */
  mayHaveStaged = true;
  /** Many small maps, as looking up whole paths in a large one takes longer than the walk itself. */
  readonly #folders = new Map<string, Map<string, Tracking>>();
  #last: { folder: string; files: Map<string, Tracking> } | undefined;

  add(path: string, mode: number, isAssumedUnchanged: boolean, isSkipped: boolean): void {
    const tracking = mode === SUBMODULE_MODE ? "submodule" : isAssumedUnchanged || isSkipped ? "unwatched" : "watched";
    const folder = folderOf(path);
    if (this.#last?.folder !== folder) this.#last = { folder, files: this.#open(folder) };
    this.#last.files.set(nameOf(path), tracking);
    this.paths.push(path);
    if (tracking === "unwatched") this.unwatched.push(path);
    if (tracking === "unwatched" && !isSkipped) this.assumedUnchanged.push(path);
    if (tracking === "submodule") this.submodules.push(path);
  }

  /** A folder's own files, by name. `undefined` if it holds no tracked file at any depth. */
  filesIn(folder: string): ReadonlyMap<string, Tracking> | undefined {
    return this.#folders.get(folder);
  }

  trackingOf(path: string): Tracking | undefined {
    return this.filesIn(folderOf(path))?.get(nameOf(path));
  }

  /** The folders that hold a tracked file of this name. */
  foldersWith(name: string): string[] {
    return [...this.#folders].flatMap(([folder, files]) => (files.has(name) ? folder : []));
  }

  #open(folder: string): Map<string, Tracking> {
    let files = this.#folders.get(folder);
    if (!files) {
      this.#folders.set(folder, (files = new Map()));
      this.#open(folderOf(folder));
    }
    return files;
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

  const index = new GitIndex();
  let at = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    if (at + FLAGS_OFFSET + 4 > end) return undefined;
    const flags = bytes.readUInt16BE(at + FLAGS_OFFSET);
    const extended = flags & EXTENDED ? bytes.readUInt16BE(at + FLAGS_OFFSET + 2) : 0;
    const nameStart = at + FLAGS_OFFSET + (flags & EXTENDED ? 4 : 2);
    const nameEnd = nameStart + (flags & NAME_LENGTH);
    if (nameEnd === nameStart || bytes[nameEnd] !== 0) return undefined;
    index.add(
      bytes.toString("utf8", nameStart, nameEnd),
      bytes.readUInt32BE(at + MODE_OFFSET),
      Boolean(flags & ASSUME_UNCHANGED),
      Boolean(extended & SKIP_WORKTREE),
    );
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
  const index = new GitIndex();
  for (const field of fieldsOf(output)) {
    const mode = Number.parseInt(field.slice(2, 8), 8);
    index.add(field.slice(field.indexOf("\t") + 1), mode, /^[a-z]/.test(field), /^s/i.test(field));
  }
  return index;
}
