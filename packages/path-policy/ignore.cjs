// See `picomatch.cjs` in the shared package.
exports.load = () => require("ignore");
