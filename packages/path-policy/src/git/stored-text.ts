import { realPath } from "@piexis/shared/disk";
import type { GitQueries } from "./queries.ts";
import { findRepository } from "./repository.ts";

export async function storedText(git: GitQueries, folder: string, id: string): Promise<string | undefined> {
  const repository = findRepository(realPath(folder));
  if (!repository || !/^[\da-f]+$/.test(id)) return undefined;
  return git.run(repository, ["cat-file", "blob", id]).then(String, () => undefined);
}
