import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "@piexis/shared";

const TRANSCRIPT = /\.jsonl(?:\.zst)?$/;

/** The transcripts at these places, each once. A file that is named itself is taken whatever its name. */
export function findTranscripts(places: readonly string[]) {
  const files: string[] = [];
  const unreadable: { file: string; cause: string }[] = [];
  const visited = new Set<string>();
  let bytes = 0;

  function visit(path: string, isWanted: boolean): void {
    try {
      const real = realpathSync.native(path);
      const stats = statSync(real);
      if (visited.has(real) || !(isWanted || stats.isDirectory())) return;
      visited.add(real);
      if (stats.isDirectory()) visitFolder(path);
      else if (!stats.isFile()) throw new Error("it is not a regular file");
      else {
        files.push(path);
        bytes += stats.size;
      }
    } catch (error) {
      if (isWanted || existsSync(path)) unreadable.push({ file: path, cause: messageOf(error) });
    }
  }

  function visitFolder(folder: string): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const isTranscript = TRANSCRIPT.test(entry.name);
      if (isTranscript || !entry.isFile()) visit(join(folder, entry.name), isTranscript);
    }
  }

  for (const place of places) visit(resolve(place), true);
  return { files, bytes, unreadable, named: new Set(places.map((place) => resolve(place))) };
}
export type Found = ReturnType<typeof findTranscripts>;
