import { hasEntry, localFiles, readStart } from "@piexis/shared/disk";
import type { Repository } from "./repository.ts";
import { GitIndex } from "./tracked.ts";

// The layout of versions 2 to 4 with SHA-1 names, from gitformat-index(5).
const HEADER_BYTES = 12;
const HASH_BYTES = 20;
const MODE_OFFSET = 24;
const FLAGS_OFFSET = 60;
const NAME_LENGTH = 0x0fff;
const EXTENDED = 0x4000;
const ASSUME_UNCHANGED = 0x8000;
const SKIP_WORKTREE = 0x4000;
/** The room for each path of version 4, on average. Only what is filled takes memory. */
const MAX_USUAL_PATH = 200;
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
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [version, count] = [view.getUint32(4), view.getUint32(8)];
  if (version < 2 || version > 4 || count * FLAGS_OFFSET > end) return undefined;

  // Version 4 has only the end of each path, so they are spelt out here.
  const paths = version === 4 ? Buffer.allocUnsafe(count * MAX_USUAL_PATH) : bytes;
  const index = new GitIndex(paths);
  let [at, pathStart, pathEnd] = [HEADER_BYTES, 0, -1];
  for (let left = count; left > 0; left--) {
    if (at + FLAGS_OFFSET + 4 > end) return undefined;
    const mode = view.getUint32(at + MODE_OFFSET);
    const flags = view.getUint16(at + FLAGS_OFFSET);
    const extended = flags & EXTENDED ? view.getUint16(at + FLAGS_OFFSET + 2) : 0;
    const length = flags & NAME_LENGTH;
    let from = at + FLAGS_OFFSET + (flags & EXTENDED ? 4 : 2);
    if (version === 4) {
      let dropped = view.getUint8(from) & 0x7f;
      while (view.getUint8(from++) & 0x80 && from < end) dropped = (dropped + 1) * 0x80 + (view.getUint8(from) & 0x7f);
      const kept = Math.max(pathEnd - pathStart, 0) - dropped;
      if (kept < 0 || kept > length) return undefined;
      let to = pathEnd + 1;
      for (let offset = 0; offset < kept; offset++) paths[to++] = paths[pathStart + offset] ?? 0;
      for (let offset = kept; offset <= length; offset++) paths[to++] = bytes[from++] ?? 1;
      pathStart = pathEnd + 1;
      at = from;
    } else {
      pathStart = from;
      at += (from + length - at + 8) & ~7;
    }
    pathEnd = pathStart + length;
    if (length === 0 || paths[pathEnd] !== 0) return undefined;
    index.add(pathStart, pathEnd, mode, Boolean(flags & ASSUME_UNCHANGED), Boolean(extended & SKIP_WORKTREE));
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
