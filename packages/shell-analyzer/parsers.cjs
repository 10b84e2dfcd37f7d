// Only CommonJS can load a library on first use without waiting, in a way that bundlers follow too.
exports.diff = () => require("diff/lib/patch/parse.js");
exports.toml = () => require("smol-toml");
exports.yaml = () => require("yaml");
