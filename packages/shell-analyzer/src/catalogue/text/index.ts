export * from "./awk.ts";
export * from "./code-search.ts";
export * from "./filters.ts";
export * from "./grep.ts";
export * from "./perl.ts";
export * from "./ripgrep.ts";
export * from "./sed.ts";
export * from "./structured.ts";
