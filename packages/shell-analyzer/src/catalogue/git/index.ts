export * from "./companions.ts";
export * from "./git.ts";
