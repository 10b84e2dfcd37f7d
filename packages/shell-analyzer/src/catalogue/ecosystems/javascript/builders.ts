import type { Call, Spec } from "../../../specs/spec.ts";
import { each } from "../../shared.ts";
import { byDefault, isWithinCwd, RUNS } from "../behaviours.ts";
import { empties, emptiesWith, type Output, settingsOf, unnamedOutput } from "../output.ts";
import { INSTALLS_NEW, PUBLISHES } from "../registry.ts";
import { NODE_ENVIRONMENT as environment } from "./scripts.ts";

const RUNNER = { ...RUNS, environment } as const;

const VITE = { option: "--outDir", usual: "dist", files: "vite.config.*", key: "outDir" } as const satisfies Output;

/** Unless it is told to, Vite empties only a folder inside its root. */
function viteBuild(call: Call): void {
  if (call.program === "vitepress" || call.has("--outDir")) return empties({ option: "--outDir" })(call);
  const [root] = call.operands;
  if (root) call.chdir(root);
  const settings = settingsOf(call, VITE.files);
  // Paths then start from a folder that we do not know.
  if (/\broot *:/.test(settings)) return;
  const told = call.has("--emptyOutDir") ? "true" : /\bemptyOutDir *: *(\w+)/.exec(settings)?.[1];
  if (told === undefined ? isWithinCwd(call, unnamedOutput(call, VITE) ?? "") : told !== "false") empties(VITE)(call);
}

/** What each framework's build empties, where that may be more than a folder of its own name such as `.next`. */
const FRAMEWORK_OUTPUT: Readonly<Record<string, Output>> = {
  next: { files: "next.config.*", key: "distDir" },
  astro: { usual: "dist", files: "astro.config.*", key: "outDir" },
  "react-router": { usual: "build", files: "react-router.config.*", key: "buildDirectory" },
  "react-scripts": { usual: "build" },
  "vue-cli-service": { usual: "dist", files: "vue.config.*", key: "outputDir" },
  storybook: { usual: "storybook-static" },
  docusaurus: { usual: "build" },
  expo: { usual: "dist" },
  rsbuild: { usual: "dist", files: "rsbuild.config.*", key: String.raw`distPath(?: *: *\{[^{}]*?\broot)?` },
};

function frameworkBuild(call: Call): void {
  empties({ option: "--output-dir", ...(call.has("--no-clean") ? {} : FRAMEWORK_OUTPUT[call.program]) })(call);
}

function serves(call: Call): void {
  // `--host` may stand alone, or take `tunnel` as its value.
  if (call.has("--tunnel") || call.words.some(({ text }) => /^(?:--host=|-m=?)?tunnel$/.test(text)))
    call.does("send", "puts the server on a public address");
  if (call.has("--experimental-upload-trace")) call.does("send", "uploads a trace");
  if (call.program === "expo" && call.has("--android")) call.does("remote", "acts on an attached device");
}

/** For a bundler that empties its output folder only if `flag` or its settings say `clean`. */
const emptiesIfClean = (flag: string, output: Output) => (call: Call) => {
  const cleans = /\bclean["']? *:(?! *false)/.test(settingsOf(call, output.files));
  (cleans ? empties(output) : emptiesWith(flag, output))(call);
};

function bundleLibrary(call: Call): void {
  const output = { option: "--out-dir", usual: "dist", files: `${call.program}.config.*`, key: "outDir" };
  const settings = settingsOf(call, output.files);
  const cleans =
    call.program === "tsup"
      ? call.has("--clean") || /\bclean *:(?! *false)/.test(settings)
      : !call.has("--no-clean") && !/\bclean *: *false/.test(settings);
  // Settings that are shared between packages may say `clean` where we do not look.
  if (cleans || call.has("--out-dir")) empties(output)(call);
}

function typedoc(call: Call): void {
  const files = "typedoc.json typedoc.jsonc typedoc.config.* typedoc.* tsconfig.json package.json";
  const settings = settingsOf(call, files);
  const elsewhere =
    call.has("--json", "--emit", "--cleanOutputDir") ||
    /cleanOutputDir["']? *: *false|\b(?:html|outputs)["']? *:/.test(settings);
  empties(elsewhere ? { option: "--out" } : { option: "--out", usual: "docs", files, key: "out" })(call);
}

/** Bundlers, and the frameworks that have one inside. */
export const builders: readonly Spec[] = [
  {
    ...RUNNER,
    names: "vite vitepress",
    options: "-c|--config=code --outDir|--out-dir= --emptyOutDir|--empty-out-dir --base= -m|--mode= --port= --host[=]",
    subcommands: { build: { ...RUNS, effects: viteBuild }, ...each("dev serve preview optimize", RUNS) },
    exampleFiles: {
      ".git/HEAD": "",
      "dist/a.js": "",
      "docs/a.md": "",
      "site/a.md": "",
      "docs.config.ts": "export default { build: {\n // outDir: 'site',\n outDir: resolve(__dirname, 'docs') } }",
      "keep.config.ts": "export default { build: { outDir: 'docs', emptyOutDir: false } }",
      "computed.config.ts": "export default { build: { outDir: 'docs' + suffix } }",
      "web/vite.config.js": "export default { build: { outDir: '../site' } }",
    },
    examples: {
      "vite --port 3000": ["run"],
      "vite build": ["run", "delete dist/**"],
      "vite build --out-dir src": ["run", "delete src/**"],
      "vite build -c docs.config.ts": ["run", "run docs.config.ts", "delete docs/**"],
      "vite build -c keep.config.ts": ["run", "run keep.config.ts"],
      "vite build -c computed.config.ts": ["run", "run computed.config.ts"],
      "cd web; vite build": ["run web"],
      "cd web; vite build --emptyOutDir": ["run web", "delete site/**"],
    },
  },
  {
    names: `next nuxt nuxi astro remix react-router gatsby svelte-kit react-scripts vue-cli-service ng nest storybook
      docusaurus expo rsbuild electron-vite`,
    environment,
    options: `-p|--port= -H|--hostname= --host[=] -c|--config=code --base-href|--deploy-url= --no-clean --tunnel[=] -a|--android
      --output-dir|--out-dir|--outDir|--output-path|--dest|--dist-path= --experimental-upload-trace=
      --experimental-https! -e|--exec=! --env-file|--dotenv=load`,
    effects(call) {
      byDefault("run")(call);
      serves(call);
    },
    subcommands: {
      ...each("add update upgrade init new install", INSTALLS_NEW),
      ...each("deploy publish", PUBLISHES),
      ...each("build export", {
        ...RUNS,
        options: "-o|--output-dir|--out-dir|--outDir|--output-path|--dest|--dist-path= --experimental-upload-trace=!",
        effects: frameworkBuild,
      }),
      ...each("dev start serve preview", { ...RUNS, effects: serves }),
      ...each("check lint test sync info prepare typecheck typegen e2e", {
        ...RUNS,
        options: "-o|--output-file=replace",
      }),
      "generate|g": { ...RUNS, options: "-f|--force!" },
    },
    exampleFiles: { ".git/HEAD": "", "dist/a.js": "" },
    examples: {
      "next build": ["run"],
      "astro build": ["run", "delete dist/**"],
      "storybook build -o docs": ["run", "delete docs/**"],
      "vue-cli-service build --dest docs": ["run", "delete docs/**"],
      "expo start --tunnel": ["run", "send ?"],
      "expo --host=tunnel": ["run", "send ?"],
      "expo start --localhost --web": ["run"],
      "expo start --android": ["run", "remote"],
      "nuxi dev --host --tunnel": ["run", "send ?"],
      "ng generate component cart --force": ["run", "run component", "run cart", "unknown"],
      "ng deploy": ["send ?"],
      "react-scripts eject": ["unknown"],
    },
  },
  {
    ...RUNNER,
    names: "esbuild",
    options: "--outfile=replace --outdir=edit --metafile=replace --tsconfig=read --servedir=!",
    examples: { "esbuild --bundle --outfile=dist/a.js": ["run", "write:replace dist/a.js"] },
  },
  {
    ...RUNNER,
    names: "webpack webpack-cli webpack-dev-server rspack parcel",
    options: `-c|--config=code -o|--output-path|-d|--dist-dir= --mode= --env= --port= --json[=replace]
      --output-clean|--clean --cache-dir=edit`,
    effects: emptiesIfClean("--clean", {
      option: "-o",
      usual: "dist",
      files: "webpack.config.* rspack.config.*",
      key: String.raw`output *: *\{[^{}]*?\bpath`,
    }),
    exampleFiles: {
      ".git/HEAD": "",
      "docs/a.md": "",
      "docs.js": "({ output: { clean: true, path: path.join(__dirname, 'docs') } })",
    },
    examples: {
      "webpack --mode production": ["run"],
      "webpack -o /srv": ["run", "write:edit /srv"],
      "webpack -o notes --output-clean": ["run", "delete notes/**"],
      "webpack -c docs.js": ["run", "run docs.js", "delete docs/**"],
    },
  },
  {
    ...RUNNER,
    names: "rollup rolldown babel swc postcss tailwindcss terser lightningcss openapi-typescript",
    options: `-c|--config[=code] --config-file=code -i|--input=read -o|--file|--output|--out-file|--output-file=replace
      -d|--dir|--out-dir= -p|--plugin=! --delete-dir-on-start|--clean-dir|--cleanDir --replace!
      --watch.onStart|--watch.onBundleStart|--watch.onBundleEnd|--watch.onEnd|--watch.onError=shell`,
    effects: emptiesWith("--clean-dir", { option: "--dir" }),
    examples: {
      "rollup -c": ["run"],
      "babel src -d lib": ["run", "run src", "write:edit lib"],
      "babel src -d lib --delete-dir-on-start": ["run", "run src", "delete lib/**"],
      "tailwindcss -i a.css -o b.css": ["run", "read a.css", "write:replace b.css"],
    },
  },
  {
    ...RUNNER,
    names: "tsup tsdown unbuild",
    options: "-c|--config=code -d|--out-dir|--outDir= --clean --no-clean --onSuccess|--on-success=shell --format=",
    effects: bundleLibrary,
    exampleFiles: { ".git/HEAD": "", "dist/a.js": "" },
    examples: {
      tsup: ["run"],
      "tsup --clean": ["run", "delete dist/**"],
      tsdown: ["run", "delete dist/**"],
      "tsdown --no-clean": ["run"],
      "tsup --dts -d lib": ["run", "delete lib/**"],
      "tsup --onSuccess 'rm a'": ["run", "delete a"],
    },
  },
  {
    ...RUNNER,
    names: "typedoc",
    options: "--options|--config=code --out|--html= --json=replace --emit= --cleanOutputDir",
    effects: typedoc,
    exampleFiles: { ".git/HEAD": "", "docs/guide.md": "", "api.json": '{ "out": "docs/api" }' },
    examples: {
      typedoc: ["run", "delete docs/**"],
      "typedoc --out notes": ["run", "delete notes/**"],
      "typedoc --options api.json": ["run", "run api.json"],
      "typedoc --json a.json": ["run", "write:replace a.json"],
    },
  },
];
