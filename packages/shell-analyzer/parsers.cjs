// Only CommonJS can load a library on first use without waiting, in a way that bundlers follow too.
exports.diff = () => require("diff/lib/patch/parse.js");
exports.toml = () => require("smol-toml");
exports.yaml = () => {
  if ("require" in globalThis) return require("yaml");
  // It requires Node's own modules, for which an ES bundle turns to this global.
  globalThis.require = (name) => process.getBuiltinModule(name);
  try {
    return require("yaml");
  } finally {
    delete globalThis.require;
  }
};
