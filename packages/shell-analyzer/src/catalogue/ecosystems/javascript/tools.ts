import type { Call, Spec } from "../../../specs/spec.ts";
import { each } from "../../shared.ts";
import { alone, byDefault, CHECKS, QUERY, RUNS, runTasks, sameAs } from "../behaviours.ts";
import { editOperands, editsUnless, editsWith } from "../formatting.ts";
import { empties } from "../output.ts";
import { INSTALLS_GLOBAL, INSTALLS_NEW, LOGIN_OPTIONS, PUBLISHES } from "../registry.ts";
import { execProgram, NODE_ENVIRONMENT as environment } from "./scripts.ts";

const RUNNER = { ...RUNS, environment } as const;
const CHECKER = { ...CHECKS, environment } as const;

function rimraf(call: Call): void {
  for (const word of call.operands) {
    const glob = word.literal ? word.text.search(/[*?[{]/) : -1;
    if (glob < 0) call.delete(word, {});
    else deleteGlob(call, word.text, glob);
  }
}

function deleteGlob(call: Call, pattern: string, glob: number): void {
  if (pattern.includes("..", glob)) return call.opaque("deletes by a glob that climbs out of its folder");
  const start = pattern.lastIndexOf("/", glob) + 1;
  const rest = pattern.slice(start);
  call.delete(pattern.slice(0, start) || ".", { include: [rest, `${rest}/**`] });
}

function vitest(call: Call): void {
  const option = "--coverage.reportsDirectory";
  if (!call.has("--coverage", option)) return;
  empties({ option, usual: "coverage", files: "vitest.config.* vite.config.*", key: "reportsDirectory" })(call);
}

function cypress(call: Call): void {
  if (call.has("--record")) call.does("send", "uploads the run to Cypress Cloud");
  // A run first trashes the folders for its screenshots, videos and downloads.
  for (const word of call.values("--config")) {
    for (const found of word.text.matchAll(/(?:screenshots|videos|downloads)Folder"?[=:] *"?([^,"}]+)/g)) {
      const end = found.index + found[0].length;
      call.delete(call.slice(word, end - (found[1] ?? "").length, end), {});
    }
  }
}

export const tools: readonly Spec[] = [
  {
    ...RUNNER,
    names: "tsc tsgo vue-tsc tspc",
    style: "single-dash",
    options: `-v -p|--project=code --outDir|--outdir=edit --outFile|--outfile=replace --declarationDir=edit
      --generateTrace=edit --tsBuildInfoFile=replace --generateCpuProfile=replace -t|--target= -m|--module=
      --moduleResolution= --lib= --jsx= --types=`,
    before: alone("-v"),
    examples: { "tsc --noEmit": ["run"], "tsc -v": [], "tsc --outDir /etc/x": ["run", "write:edit /etc/x"] },
  },
  {
    ...RUNNER,
    names: "vitest",
    options: `-c|--config=code -r|--root=code --dir=code -t|--testNamePattern= --project= --reporter=code --exclude=
      --shard= --outputFile|--outputFile.json|--outputFile.junit|--outputFile.html=replace --outputJson=replace
      --pool=code --coverage.reportsDirectory= --coverage.include= --environment=code --mode= --maxWorkers=
      --testTimeout= --execArgv=! --coverage|--coverage.enabled[=]`,
    effects: vitest,
    subcommands: {
      ...each("run watch dev related bench list typecheck", { ...RUNS, effects: vitest }),
      init: INSTALLS_NEW,
    },
    exampleFiles: { ".git/HEAD": "", "coverage/index.html": "" },
    examples: {
      "vitest run -t '/api/users'": ["run"],
      "vitest run --coverage": ["run", "delete coverage/**"],
      "vitest init browser": ["install:new browser"],
      "vitest --config /tmp/x.js": ["run", "run /tmp/x.js"],
      "vitest run --coverage.reportsDirectory=src": ["run", "delete src/**"],
    },
  },
  {
    ...RUNNER,
    names: "jest",
    options: `-c|--config=code --rootDir|--roots|--projects=code -t|--testNamePattern=
      --testPathPattern|--testPathPatterns= --testPathIgnorePatterns= --outputFile|--output-file=replace
      --coverageDirectory|--coverage-directory=edit --cacheDirectory|--cache-directory=! -w|--maxWorkers=
      --setupFiles|--setupFilesAfterEnv|--globalSetup|--globalTeardown|--reporters|--runner|--testRunner|--env=code
      --collectCoverageFrom= --testTimeout= --selectProjects=`,
    effects(call) {
      const inline = call.values("--config").find(({ text }) => text.startsWith("{"));
      if (inline) call.unknown("is given its settings inline", inline);
    },
    examples: {
      "jest --ci": ["run"],
      "jest --upload-results": ["run", "unknown"],
      "jest --no-upload --shared": ["run"],
      "jest --json --outputFile=out.json": ["run", "write:replace out.json"],
    },
  },
  {
    ...RUNNER,
    names: "mocha _mocha ava jasmine tap uvu karma vscode-test tsd",
    options: `-g|--grep|-f|--fgrep|--match|--filter= -r|--require|--file|--import|--loader=code --config=code
      -R|--reporter=code -t|--timeout= -n|--node-option|--node-arguments=! --output-file=replace`,
    subcommands: each("init plugin config", "unknown"),
    examples: {
      "mocha --grep '/login'": ["run"],
      "mocha -r /tmp/x.js": ["run", "run /tmp/x.js"],
      "tap plugin add x": ["unknown"],
    },
  },
  {
    ...RUNNER,
    names: "cucumber-js",
    options: `-c|--config|-r|--require|--require-module|-i|--import|-l|--loader|--plugin=code -f|--format= -t|--tags=
      --name= -p|--profile= --publish --publish-quiet`,
    effects(call) {
      if (call.has("--publish")) call.does("send", "publishes the report at a public address");
      for (const word of call.values("--format")) {
        const colon = word.text.indexOf(":");
        if (colon > 0) call.write(call.slice(word, colon + 1), "replace");
      }
    },
    examples: {
      "cucumber-js --publish": ["run", "send ?"],
      "cucumber-js --publish-quiet -f json:out.json": ["run", "write:replace out.json"],
    },
  },
  {
    names: "playwright",
    environment,
    subcommands: {
      test: {
        ...RUNS,
        options: `-c|--config=code -g|--grep= -G|--grep-invert= --project= --reporter|--add-reporter=code --output=
          -j|--workers= --timeout= --last-failed-file=replace --run-agents=!`,
        effects: empties({ option: "--output", usual: "test-results", files: "playwright.config.*", key: "outputDir" }),
      },
      ...each("show-report show-trace merge-reports", CHECKS),
      ...each("install install-deps uninstall", INSTALLS_GLOBAL),
    },
    exampleFiles: { ".git/HEAD": "", "playwright.config.ts": "export default { outputDir: './e2e' }", "e2e/a.ts": "" },
    examples: {
      "playwright test": ["run", "delete e2e/**"],
      "playwright test --output src": ["run", "delete src/**"],
      "playwright install": ["install:global"],
    },
  },
  {
    names: "cypress",
    environment,
    subcommands: {
      ...each("run open", {
        ...RUNS,
        options: `-s|--spec=code -C|--config-file=code -P|--project=code -b|--browser=code -e|--env= -c|--config=
          --record -k|--key=secret`,
        effects: cypress,
      }),
      ...each("verify info version", QUERY),
      install: INSTALLS_GLOBAL,
    },
    examples: {
      "cypress run": ["run"],
      "cypress run --record --key abc": ["run", "send ?"],
      "cypress run -c video=true,videosFolder=notes": ["run", "delete notes/**"],
    },
  },
  {
    names: "c8 nyc",
    stopsAtOperand: true,
    environment,
    options: `-r|--reporter= -a|--all --check-coverage --lines= --branches= --functions= -n|--include= -x|--exclude= --100
      --temp-directory|--temp-dir=`,
    effects(call) {
      empties({ option: "--temp-dir" })(call);
      execProgram(call, call.operands);
    },
    subcommands: { ...each("report check-coverage", "run") },
    examples: {
      "c8 -r text mocha": ["run"],
      "nyc rm -r src": ["delete src/**"],
      "c8 --temp-directory notes mocha": ["run", "delete notes/**"],
    },
  },
  {
    ...CHECKER,
    names: "eslint eslint_d oxlint stylelint standard xo tslint",
    options: `--fix -c|--config=code -o|--output-file=replace --rulesdir|--plugin|--parser|--custom-syntax=code --ext=
      --rule= -f|--format|--formatter=code --cache --cache-location=edit --max-warnings= --ignore-pattern= --tsconfig=read -A=
      -D= -W= --stdin-filename= --fix-type= --suppressions-location|--suppress-location=edit --init! --mcp! --inspect-config!`,
    effects(call) {
      editsWith("--fix")(call);
      // Without `--cache`, the file that would be the cache is removed.
      const cache = call.has("--cache") ? undefined : call.value("--cache-location");
      if (cache && call.disk.kind(call.resolve(cache) ?? "") === "file") call.delete(cache);
    },
    exampleFiles: { "notes.md": "" },
    examples: {
      "eslint --cache-location notes.md": ["run", "write:edit notes.md", "delete notes.md"],
      "eslint --cache --cache-location notes.md": ["run", "write:edit notes.md"],
      "eslint --max-warnings 0": ["run"],
      "eslint --fix src/a.ts": ["run", "read src/a.ts", "write:edit src/a.ts"],
    },
  },
  {
    ...CHECKER,
    names: "prettier",
    options: `-w|--write -c|--check -l --config=code --plugin=code --ignore-path=read --cache-location=edit --parser=
      --log-level= --stdin-filepath=`,
    effects: editsWith("--write"),
    examples: {
      "prettier --check src/a.ts": ["run", "read src/a.ts"],
      "prettier -w /etc/a.json": ["run", "read /etc/a.json", "write:edit /etc/a.json"],
    },
  },
  {
    ...CHECKER,
    names: "oxfmt sort-package-json",
    options: "--check -l|--list-different -c|--config=code --ignore-path=read",
    effects: editsUnless("--check", "-l"),
    examples: { "oxfmt --check": ["run"], "oxfmt src/a.ts": ["run", "read src/a.ts", "write:edit src/a.ts"] },
  },
  {
    names: "biome dprint ultracite",
    environment,
    options: "--config-path|--config=code",
    subcommands: {
      ...each("check lint format ci", {
        ...CHECKS,
        options: `--write|--fix|--apply|--apply-unsafe --reporter-file=replace --log-file=append --max-diagnostics=
          --only= --skip=`,
        effects: editsWith("--write"),
      }),
      ...each("fmt fix", { ...CHECKS, effects: editOperands }),
      ...each("version explain rage", QUERY),
    },
    examples: {
      "biome check --write src/a.ts": ["run", "read src/a.ts", "write:edit src/a.ts"],
      "biome start": ["unknown"],
    },
  },
  {
    ...CHECKER,
    names: `knip depcheck madge depcruise publint attw svelte-check size-limit cspell commitlint jscpd tsc-alias
      type-coverage graphql-codegen patch-package sherif`,
    options:
      "-c|--config=code -o|--output|--output-to|-i|--image=edit --allow-remove-files! --from-npm! --create-issue!",
    examples: { knip: ["run"], "knip --fix --allow-remove-files": ["run", "unknown"] },
  },
  {
    names: "sass lessc",
    options:
      "-s|--style= -I|--load-path=list -w|--watch --no-source-map --source-map --embed-sources -q|--quiet --update",
    effects(call) {
      const [input, output] = call.operands;
      call.does("run");
      const pairs = call.operands.filter((word) => word.text.includes(":"));
      for (const pair of pairs) {
        const colon = pair.text.indexOf(":");
        const to = call.slice(pair, colon + 1);
        call.read(call.slice(pair, 0, colon));
        call.write(to, "replace", to.text.endsWith(".css") ? undefined : { include: ["*.css", "*.css.map"] });
      }
      if (pairs.length > 0) return;
      if (input) call.read(input);
      if (output) call.write(output, "replace");
    },
    examples: {
      "sass a.scss a.css": ["run", "read a.scss", "write:replace a.css"],
      "sass styles:dist": ["run", "read styles", "write:replace dist/**"],
    },
  },
  {
    names: "changeset",
    options: "--since= --empty -v|--verbose -m|--message= --output=replace --snapshot[=] --ignore=",
    effects: byDefault("run"),
    subcommands: { ...each("add status version init", "run"), publish: PUBLISHES },
    examples: { "changeset status": ["run"], "changeset publish": ["send ?"], "changeset tag": ["unknown"] },
  },
  {
    ...PUBLISHES,
    names: "semantic-release release-it np",
    examples: { "semantic-release": ["send ?"] },
  },
  {
    names: "vsce ovsx",
    subcommands: {
      ...each("package ls", { ...RUNS, options: "-o|--out=replace --sign-tool=!" }),
      ...each("publish unpublish", { ...PUBLISHES, options: `${LOGIN_OPTIONS} -p|--pat=secret` }),
    },
    examples: { "vsce package": ["run"], "vsce publish": ["send ?"] },
  },
  {
    names: "rimraf del-cli premove",
    options: "-g|--glob -G|--no-glob -v|--verbose -r -f --preserve-root",
    effects: rimraf,
    examples: { "rimraf dist": ["delete dist/**"], "rimraf -g 'src/**/*.js'": ["delete src/**"] },
  },
  {
    names: "shx",
    ...sameAs(),
    examples: { "shx rm -rf dist": ["delete dist/**"] },
  },
  {
    names: "cross-env",
    ...sameAs("env"),
    examples: { "cross-env NODE_ENV=test jest": ["run"] },
  },
  {
    names: "mkdirp",
    effects(call) {
      for (const folder of call.operands) call.makeFolder(folder, true);
    },
    examples: { "mkdirp dist/a": ["write:create dist/a"] },
  },
  {
    names: "gulp grunt",
    environment,
    options: "-f|--gulpfile|--gruntfile=code --cwd=chdir --verbose --silent",
    effects: (call) => runTasks(call, /^(?:default|watch|serve)$/),
    examples: { "gulp build": ["run", "unknown:task build"], "grunt deploy": ["run", "unknown:task deploy"] },
  },
  {
    names: "tauri",
    environment,
    subcommands: each("dev build info", { ...RUNS, options: "-r|--runner=! -c|--config=!" }),
    examples: { "tauri build": ["run"], "tauri signer generate": ["unknown"] },
  },
];
