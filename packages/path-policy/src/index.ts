export { localFiles } from "./disk.ts";
export { type GitOptions, runGit } from "./git.ts";
export { isWithin } from "./paths.ts";
export { createPathPolicy } from "./policy.ts";
export { findWorkspace } from "./repository.ts";
export { spellings } from "./spellings.ts";
export type * from "./types.ts";
