export * from "./gh.ts";
export * from "./glab.ts";
