export { localFiles } from "@piexis/shared/disk";
export { type GitOptions, runGit } from "./git/run.ts";
export { createPathPolicy, type PathPolicy, type Snapshot } from "./policy.ts";
export { findWorkspace } from "./git/repository.ts";
export { type HeadMove, markInReflog, movesOfHead } from "./git/reflog.ts";
export { isDetached, worktreeKind } from "./git/worktrees.ts";
export { isOutputName } from "./places/output-folders.ts";
export { spellings } from "./places/spellings.ts";
export type * from "./types.ts";
