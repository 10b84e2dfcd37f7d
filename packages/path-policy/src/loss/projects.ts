import { isWithin, parentOf } from "@piexis/shared";
import type { IgnoreRules } from "../git/ignore-rules.ts";
import type { GitIndex } from "../git/tracked.ts";
import type { GitQueries } from "../git/queries.ts";
import type { Repository } from "../git/repository.ts";
import type { Layout } from "../places/layout.ts";

/** What decides about the files of one checkout, or of a folder without Git. */
export interface Project {
  /** The names of this folder and of those above it say nothing. */
  readonly root: string;
  readonly layout: Layout;
  readonly git?: {
    readonly index: Pick<GitIndex, "filesIn" | "trackingOf" | "foldersWith">;
    readonly ignoreRules: IgnoreRules;
  };
}

/** The project that a target is judged in: its checkout, else its workspace root, else the folder that holds it. */
export async function projectOf(
  context: { layout: Layout; git: GitQueries; ignoreRules: () => IgnoreRules },
  repository: Repository | undefined,
  target: string,
): Promise<Project> {
  const { layout } = context;
  if (!repository) return { root: layout.roots.find((root) => isWithin(target, root)) ?? parentOf(target), layout };
  const git = { index: await context.git.index(repository), ignoreRules: context.ignoreRules() };
  return { root: repository.root, layout, git };
}
