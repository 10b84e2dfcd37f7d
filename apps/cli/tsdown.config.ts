import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import license from "rollup-plugin-license";
import { defineConfig, type Rolldown } from "tsdown";

/** Node reads a file that is all ASCII much faster. Other characters occur only in literals, where escapes are the same. */
const asciiOnly: Rolldown.Plugin = {
  name: "ascii-only",
  generateBundle(_options, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === "chunk")
        file.code = file.code.replace(
          /[\u0080-\uffff]/g,
          (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
        );
  },
};

/** What the analyzer requires on first use would join the chunk that every hook loads. Each gets a file of its own. */
const parsersApart: Rolldown.Plugin = {
  name: "parsers-apart",
  resolveId(name, importer) {
    if (!importer?.endsWith("/parsers.cjs")) return null;
    const fileName = `parser-${name.split("/")[0]}.js`;
    this.emitFile({ type: "chunk", id: createRequire(importer).resolve(name), fileName });
    return { id: `./${fileName}`, external: true };
  },
};

/** A hook starts this program for every tool call, so it is built for the quickest start. */
const program = defineConfig({
  entry: { piexis: "src/piexis.ts", hook: "src/commands/hook.ts", rehearse: "src/snapshot/rehearse.ts" },
  copy: "src/snapshot/launch.sh",
  // Node loads CommonJS without starting its module loader.
  format: "cjs",
  outExtensions: () => ({ js: ".js" }),
  hooks: { "build:done": () => writeFileSync("dist/package.json", '{ "type": "commonjs" }\n') },
  plugins: [asciiOnly, parsersApart, license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
  checks: { legacyCjs: false },
  minify: true,
  dts: false,
  // jsonc-parser's `main` is a UMD file that cannot be bundled.
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  outputOptions: {
    dynamicImportInCjs: false,
    codeSplitting: {
      groups: [
        // What runs before the compile cache is on stays small.
        { name: "cli", test: /cli\/src\/(?:cli|compile-cache)\.ts|commands\/src\/usage\.ts/, priority: 1 },
        // All that a plain read needs is one file.
        { name: "gate", test: /cli\/src\/hook\/answer|catalogue\/(?:shell|text|files)\/index/ },
      ],
    },
  },
  // What is loaded rarely, or carries a wasm file, stays outside.
  deps: { alwaysBundle: [/^@piexis\//], neverBundle: ["sh-syntax", "openai", "@anthropic-ai/sdk"], onlyBundle: false },
});

/** Node takes only a single file to build a snapshot from. */
const freeze = defineConfig({
  entry: "src/snapshot/freeze.ts",
  format: "cjs",
  outExtensions: () => ({ js: ".js" }),
  checks: { legacyCjs: false },
  dts: false,
});

export default [program, freeze];
