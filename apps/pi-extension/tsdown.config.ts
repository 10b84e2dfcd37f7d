import license from "rollup-plugin-license";
import { defineConfig, type Rolldown } from "tsdown";
import manifest from "./package.json" with { type: "json" };

/** Each is one extension to Pi, and is named as `dist/<name>.ts` in the manifest. */
const ENTRIES = { piexis: "src/piexis.ts", chrome: "src/chrome/index.ts" };

const FROM_PI = Object.keys(manifest.peerDependencies);
/** The small modules of other packages that load at the start. */
const AT_THE_START = ["@piexis/shared/queue", "@piexis/core/hosts/pi"];
/** For `classifier.baseUrl`. Installed, the two SDKs would take over 70 MB. */
const MODELS = ["@piexis/classifier", /^(?:openai|@anthropic-ai\/sdk)(?:\/|$)/];
const HANDED_IN = 'globalThis[Symbol.for("piexis.pi")]';
const PREFIX = "\0from-pi:";

const entryFor = (name: string) =>
  [
    ...FROM_PI.map((id, index) => `import * as module${index} from "${id}";`),
    `${HANDED_IN} = { ${FROM_PI.map((id, index) => `"${id}": module${index}`).join(", ")} };`,
    `export default (await import("./${name}.bundle.js")).default;\n`,
  ].join("\n");

/**
 * Pi gives its own modules only to files that it compiles. A plain bundle would be compiled slowly or, where Pi is
 * installed beside it, load a second copy of Pi. So a tiny TypeScript entry hands them in, and Node loads the bundle.
 */
const handInPi: Rolldown.Plugin = {
  name: "hand-in-pi",
  resolveId: { order: "pre", handler: (id) => (FROM_PI.includes(id) ? `${PREFIX}${id}` : null) },
  load: (id) => (id.startsWith(PREFIX) ? `module.exports = ${HANDED_IN}["${id.slice(PREFIX.length)}"];` : null),
  generateBundle() {
    for (const name of Object.keys(ENTRIES))
      this.emitFile({ type: "asset", fileName: `${name}.ts`, source: entryFor(name) });
  },
};

export default defineConfig({
  entry: ENTRIES,
  fixedExtension: false,
  dts: false,
  minify: true,
  deps: { alwaysBundle: [...FROM_PI, ...AT_THE_START, ...MODELS], onlyBundle: false },
  outputOptions: { entryFileNames: "[name].bundle.js" },
  plugins: [handInPi, license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
});
