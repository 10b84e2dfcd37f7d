import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { attempt } from "@piexis/shared";

const MAX_HASHED_BYTES = 256 * 1024 * 1024;
const SHA1_LENGTH = 40;

const bytesOf = (path: string): Buffer | undefined =>
  attempt(() => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path, "buffer");
    return stats.isFile() && stats.size <= MAX_HASHED_BYTES ? readFileSync(path) : undefined;
  });

const hashOf = (algorithm: string, ...parts: (string | Buffer)[]): string =>
  parts
    .reduce((hash, part) => hash.update(part), process.getBuiltinModule("node:crypto").createHash(algorithm))
    .digest("hex");

const isBlob = (bytes: Buffer, id: string): boolean =>
  hashOf(id.length === SHA1_LENGTH ? "sha1" : "sha256", `blob ${bytes.length}\0`, bytes) === id;

/** Whether a file or link holds just what the Git object of this id does. */
export function hasContents(path: string, id: string): boolean {
  const bytes = bytesOf(path);
  return bytes !== undefined && isBlob(bytes, id);
}

/** Whether the Git object of this id is the pointer that Git LFS would store for a file. */
export function hasLfsPointer(path: string, id: string): boolean {
  const bytes = bytesOf(path);
  if (bytes === undefined) return false;
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${hashOf("sha256", bytes)}\nsize ${bytes.length}\n`;
  return isBlob(Buffer.from(pointer), id);
}
