/** An `import` of `node:fs` also loads Node's streams and promises, which costs a fresh process several milliseconds. */
export const fs = process.getBuiltinModule("node:fs");
