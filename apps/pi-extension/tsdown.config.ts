import { defineConfig } from "tsdown";

export default defineConfig({
  // Pi lists the entries by these names. `engine.ts` becomes a chunk of its own, which loads after the start.
  entry: { index: "src/index.ts", chrome: "src/chrome/index.ts" },
  fixedExtension: false,
  dts: true,
});
