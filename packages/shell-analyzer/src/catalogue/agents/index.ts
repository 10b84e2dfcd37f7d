export * from "./coding-agents.ts";
export * from "./piexis.ts";
