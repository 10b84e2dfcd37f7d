export * from "./git-config.ts";
export * from "./glob.ts";
export * from "./memo.ts";
export * from "./network.ts";
export * from "./paths.ts";
export * from "./queue.ts";
export * from "./secrets.ts";
export * from "./text.ts";
export type * from "./selection.ts";
