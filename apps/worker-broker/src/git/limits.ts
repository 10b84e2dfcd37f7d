import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { count } from "@piexis/shared";
import type { Folders } from "./folders.ts";

const MIB = 1024 * 1024;
const MAX_FILES = 10_000;
const MAX_FILE_BYTES = 4 * MIB;
const MAX_BYTES = 128 * MIB;
export const MAX_OUTPUT_BYTES = 8 * MIB;

/** Git lists no pipe, socket or device, so the worktree is searched for them. `ignored` folders end in a slash. */
export async function refuseSpecialFiles(worktree: string, { known, changed }: Folders, ignored: ReadonlySet<string>) {
  async function search(folder: string): Promise<void> {
    for (const entry of await readdir(join(worktree, folder), { withFileTypes: true })) {
      const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (ignored.has(path) || known.has(path) || path === ".git") continue;
      if (entry.name === ".git") throw new Error(`${folder} is a submodule or a repository of its own`);
      if (entry.isDirectory()) await search(path);
      else if (!entry.isFile() && !entry.isSymbolicLink()) throw new Error(`${path} is a special file`);
    }
  }
  for (const folder of changed) await search(folder);
}

/** A worktree's submodules start as empty folders, and Git does not look into them. */
export async function refuseSubmodules(worktree: string, submodules: readonly string[], changed: ReadonlySet<string>) {
  for (const path of submodules) {
    const names = await readdir(join(worktree, path)).catch(() => []);
    if (changed.has(path) || names.length > 0) throw new Error(`the submodule ${path} has changed`);
  }
}

/** Before Git copies anything. */
export async function refuseExcess(worktree: string, present: readonly string[], deleted: number): Promise<void> {
  const files = present.length + deleted;
  if (files > MAX_FILES) throw new Error(`${count(files, "file")} changed, and the limit is 10,000`);
  let total = 0;
  for (const path of present) {
    if (path.includes("\uFFFD")) throw new Error(`the name of ${path} is not UTF-8`);
    const { size } = await lstat(join(worktree, path));
    if (size > MAX_FILE_BYTES) throw new Error(`${path} is over the limit of 4 MiB for a file`);
    total += size;
  }
  if (total > MAX_BYTES) throw new Error("the changed files are over the limit of 128 MiB in all");
}
