export * from "./builtins.ts";
export * from "./prompts.ts";
export * from "./repeaters.ts";
export * from "./shells.ts";
export * from "./wrappers.ts";
