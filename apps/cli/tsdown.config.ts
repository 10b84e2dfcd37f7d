import { defineConfig } from "tsdown";

export default defineConfig({
  entry: "src/piexis.ts",
  fixedExtension: false,
  dts: false,
  // jsonc-parser's `main` is a UMD file that cannot be bundled.
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  // One bundle starts far faster than hundreds of files. What is loaded rarely, or carries a wasm file, stays outside.
  deps: { alwaysBundle: [/^@piexis\//], neverBundle: ["sh-syntax", "openai", "@anthropic-ai/sdk"], onlyBundle: false },
});
