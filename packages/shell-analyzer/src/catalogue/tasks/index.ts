export * from "./hook-runners.ts";
export * from "./just.ts";
export * from "./make/make.ts";
export * from "./mise.ts";
export * from "./runners.ts";
export * from "./taskfile.ts";
