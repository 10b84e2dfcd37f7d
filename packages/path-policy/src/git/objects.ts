import { lstatSync, readFileSync, readlinkSync } from "node:fs";

const MAX_HASHED_BYTES = 256 * 1024 * 1024;
const SHA1_LENGTH = 40;

function bytesOf(path: string): Buffer | undefined {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path, "buffer");
    return stats.isFile() && stats.size <= MAX_HASHED_BYTES ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a file or link holds just what the Git object of this id does. */
export function hasContents(path: string, id: string): boolean {
  const bytes = bytesOf(path);
  if (bytes === undefined) return false;
  const hash = process.getBuiltinModule("node:crypto").createHash(id.length === SHA1_LENGTH ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id;
}
