// The entry while Piexis runs from its source. See `source.js` in core.
export * from "./src/index.ts";
