// See `source.js`.
export * from "./src/disk.ts";
