export * from "./terminals.ts";
export * from "./trackers.ts";
export * from "./worktrees.ts";
