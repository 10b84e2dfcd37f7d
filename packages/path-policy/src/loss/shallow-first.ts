import { type Dirent, readdirSync } from "node:fs";
import { attempt, childOf } from "@piexis/shared";

const FOLDERS_PER_TURN = 500;

/** What cannot be listed cannot be emptied either. */
const entriesOf = (folder: string): Dirent[] => attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/**
 * Shows `visit` each folder at or below `tops`, the shallow ones first, and goes on below those for which it returns
 * `true`. Unlike `createWalk`, it just stops at its limit, so it suits a search that need not be complete.
 */
export async function searchFolders(
  tops: readonly string[],
  maxEntries: number,
  visit: (folder: string, entries: readonly Dirent[]) => boolean,
): Promise<void> {
  const queue = [...tops];
  let left = maxEntries;
  for (const [at, folder] of queue.entries()) {
    if (left <= 0) return;
    if (at % FOLDERS_PER_TURN === FOLDERS_PER_TURN - 1) await new Promise((resolve) => setImmediate(resolve));
    const entries = entriesOf(folder).slice(0, left);
    left -= entries.length;
    if (!visit(folder, entries)) continue;
    for (const entry of entries) if (entry.isDirectory()) queue.push(childOf(folder, entry.name));
  }
}
