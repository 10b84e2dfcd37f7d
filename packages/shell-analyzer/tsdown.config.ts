import license from "rollup-plugin-license";
import { defineConfig } from "tsdown";

/** Runs after `tsc`. Installed, Babel's parser would bring its source map and its types: ten times its own size. */
export default defineConfig({
  entry: { "languages/javascript/babel": "src/languages/javascript/babel.ts" },
  clean: false,
  dts: false,
  fixedExtension: false,
  deps: { onlyBundle: ["@babel/parser"] },
  plugins: [license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
});
