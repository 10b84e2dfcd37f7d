// The entry while Piexis runs from its source. Pi's loader hands a JavaScript file to Node, which strips the types
// of all that it imports in under a second. Given `index.ts`, the loader would compile for several.
export * from "./src/index.ts";
