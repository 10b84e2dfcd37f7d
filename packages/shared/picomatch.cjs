// Only CommonJS can load a library on first use without waiting, in a way that bundlers follow too.
exports.load = () => require("picomatch/posix.js");
