// For Pi, which loads them all at once. The piexis command takes each by its path.
export * as check from "./check.ts";
export type { Frontend } from "./frontend.ts";
export * as log from "./log.ts";
export * as replay from "./replay/command.ts";
export * as rules from "./rules.ts";
