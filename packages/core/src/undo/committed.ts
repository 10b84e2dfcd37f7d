import { existsSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "@piexis/path-policy";
import { stampOf } from "@piexis/shared/disk";

/** The saved files of a deleted folder. Git has their bytes, so only their names are kept. */
export interface CommittedFiles {
  readonly repository: string;
  readonly commit: string;
  /** Relative to the repository. */
  readonly paths: readonly string[];
}

const linesOf = (output: Buffer, separator: string) => output.toString().split(separator).filter(Boolean);

/** `undefined` where Git has none of them. Files behind a filter such as LFS are left out, since we run no filter. */
export async function noteCommitted(folder: string, copied: ReadonlySet<string>): Promise<CommittedFiles | undefined> {
  try {
    const [top, tracked] = await Promise.all([
      runGit(folder, ["rev-parse", "--show-toplevel", "HEAD"]),
      runGit(folder, ["ls-files", "-z", "--full-name", "--", ":(attr:!filter)."]),
    ]);
    const [repository = "", commit = ""] = linesOf(top, "\n");
    const isSaved = (path: string) => !copied.has(path) && stampOf(path) !== undefined;
    const paths = linesOf(tracked, "\0").filter((path) => isSaved(join(repository, path)));
    return paths.length === 0 ? undefined : { repository, commit, paths };
  } catch {
    return undefined;
  }
}

/** Those that are still missing. A repository that went with the folder has none to give. */
export const missingOf = ({ repository, paths }: CommittedFiles): string[] =>
  existsSync(join(repository, ".git")) ? paths.filter((path) => stampOf(join(repository, path)) === undefined) : [];

export async function restoreCommitted(
  { repository, commit }: CommittedFiles,
  paths: readonly string[],
): Promise<void> {
  const args = ["restore", `--source=${commit}`, "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"];
  if (paths.length > 0) await runGit(repository, ["--literal-pathspecs", ...args], { input: paths.join("\0") });
}
