export * from "./administration.ts";
export * from "./desktop.ts";
export * from "./media.ts";
export * from "./packages.ts";
export * from "./processes.ts";
export * from "./queries.ts";
export * from "./tracers.ts";
export * from "./versions.ts";
