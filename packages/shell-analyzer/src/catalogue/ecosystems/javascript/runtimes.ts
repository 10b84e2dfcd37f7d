import { each, nearest } from "../../shared.ts";
import type { Behaviour, Call, Spec } from "../../../specs/spec.ts";
import { CHECKS, QUERY, RUNS } from "../behaviours.ts";
import { editsWith, FORMATS } from "../formatting.ts";
import { field, readManifest, stringsOf } from "../manifests.ts";
import { install, INSTALLS_GLOBAL, INSTALLS_LOCKED, INSTALLS_NEW, LOOKS_UP, PUBLISHES } from "../registry.ts";
import { WORKSPACE_FILES } from "./example-files.ts";
import { changeModules } from "./installs.ts";
import { NODE_ENVIRONMENT, runScript, withoutDashes } from "./scripts.ts";
import { empties, emptiesWith } from "../output.ts";
import { runtimeOf } from "./runtime.ts";
import { ownPackage } from "./packages.ts";

const NODE_OPTIONS = `-v|--version -e|--eval= -p|--print -c|--check
  -r|--require|--import|--loader|--experimental-loader=code --env-file|--env-file-if-exists=load --run= --input-type=
  -C|--conditions= --watch --watch-path=list --watch-preserve-output --test --test-only --test-force-exit
  --test-update-snapshots --test-name-pattern= --test-skip-pattern= --test-concurrency= --test-timeout= --test-shard=
  --test-isolation= --test-reporter=code --test-reporter-destination=replace --test-coverage-include=
  --test-coverage-exclude= --experimental-test-coverage --experimental-test-module-mocks --experimental-strip-types
  --no-experimental-strip-types --experimental-transform-types --experimental-vm-modules --experimental-sqlite
  --experimental-require-module --experimental-specifier-resolution= --enable-source-maps --no-warnings[=]
  --disable-warning= --no-deprecation --trace-warnings --trace-deprecation --trace-uncaught --trace-gc
  --unhandled-rejections= --preserve-symlinks --expose-gc --max-old-space-size|--max_old_space_size[=] --stack-size[=]
  --stack-trace-limit[=] --cpu-prof --heap-prof --prof --cpu-prof-dir=edit --inspect --inspect-brk`;

/** The entry files by which catalogued tools are started when Node needs options of its own. */
const INSTALLED_TOOL =
  /^(?:\.\/)?node_modules\/(?:\.pnpm\/\w[\w.@+-]*\/node_modules\/)?(?:\.bin\/(jest|vitest|mocha|eslint|tsc|vite)|(jest|mocha|eslint|vite)\/bin\/\2(?:\.js)?|(vitest)\/vitest\.mjs|typescript\/bin\/(tsc))$/;

function node(call: Call): void {
  const [file, ...args] = call.operands;
  const inlined = [...call.values("--import"), ...call.values("--test-reporter")].find(({ text }) =>
    /^(?!node:)\w+:/.test(text),
  );
  if (inlined) call.unknown("loads code from an address", inlined);
  const script = call.value("--run");
  if (script) return runScript(call, ownPackage(call), script, call.operands);
  if (call.has("--eval")) return call.inline(call.value("--eval"), call.operands, runtimeOf(call));
  if (call.has("--print")) return call.inline(file, args, runtimeOf(call));
  if (call.has("--version")) return;
  if (call.has("--check")) return call.use(file ?? "-", "read");
  if (call.has("--test")) return runTests(call);
  if (file === undefined || file.text === "-") return call.inline(undefined, args, runtimeOf(call));
  const tool = file.literal ? INSTALLED_TOOL.exec(file.text)?.slice(1).find(Boolean) : undefined;
  const path = call.resolve(file);
  if (tool === undefined || path === undefined || call.disk.changed(path))
    return call.interpret(file, args, runtimeOf(call));
  call.use(".", "code");
  call.exec([tool, ...args]);
}

/** The test runner still takes options after its files. */
function runTests(call: Call): void {
  call.does("run");
  for (const word of call.operands) {
    if (/^--(?:import|require|loader|env-file|eval|test-reporter)|^-[re]$/.test(word.text)) {
      call.unknown("gives the test runner an option after its files", word);
    } else if (!word.text.startsWith("-")) call.use(word, "code");
  }
}

const DENO_OPTIONS = `-A|--allow-all -R|--allow-read[=] -W|--allow-write[=] -N|--allow-net[=] -E|--allow-env[=]
  --allow-run[=] -S|--allow-sys[=] --allow-ffi[=] -c|--config=code --import-map=code --preload=code
  --env-file|--env[=load] -q|--quiet --no-check[=] --check[=] --watch[=] --frozen[=] --no-lock --cached-only
  --unstable -V|--version`;

const DENO_RUN: Behaviour = {
  traits: ["runner"],
  stopsAtOperand: true,
  effects(call) {
    const [file, ...args] = call.operands;
    if (file === undefined) return call.has("--version") ? undefined : call.inline(undefined, []);
    if (/^https?:/.test(file.text))
      call.emit({ kind: "opaque", cause: "download", note: "runs code from the web" }, file);
    else if (/^(?:npm|jsr):/.test(file.text)) install(call, "new", [file]);
    else if (file.text === "-") call.inline(undefined, args, runtimeOf(call));
    else call.interpret(file, args, runtimeOf(call));
  },
};

const localOnly = (call: Call) => {
  const remote = call.operands.filter((word) => /^(?:https?|npm|jsr):/.test(word.text));
  if (remote.length > 0) install(call, "new", remote);
};

function denoTask(call: Call): void {
  const [name, ...args] = call.operands;
  if (name === undefined) return;
  const file = nearest(call, "deno.json", "deno.jsonc");
  const tasks = file === undefined ? undefined : field(readManifest(call, file), "tasks");
  if (file !== undefined && tasks === undefined && call.disk.changed(file))
    call.unknown("runs a task that an earlier step changes");
  if (call.has("--config")) return call.unknown("runs a task from another configuration");
  if (file === undefined || field(tasks, name.text) === undefined) return runScript(call, ownPackage(call), name, args);
  const names = new Set([name.text]);
  for (const each of names) {
    const task = field(tasks, each);
    for (const need of stringsOf(field(task, "dependencies"))) names.add(need);
    const [body = ""] = stringsOf(field(task, "command") ?? task);
    call.script(file, body, { cwd: `${file}/..`, append: each === name.text ? withoutDashes(args) : [] });
  }
}

export const runtimes: readonly Spec[] = [
  {
    names: "node nodejs",
    traits: ["interpreter", "repl"],
    environment: NODE_ENVIRONMENT,
    options: NODE_OPTIONS,
    stopsAtOperand: true,
    effects: node,
    exampleFiles: { ...WORKSPACE_FILES, "tools/gen.js": "" },
    examples: {
      "node -v": [],
      "node tools/gen.js --eval": ["unknown:in tools/gen.js"],
      "node -r /tmp/hook.js tools/gen.js": ["run /tmp/hook.js", "unknown:in tools/gen.js"],
      "node --import data:,x --test": ["run data:,x", "run", "unknown"],
      "node -pe 1+1": [],
      "node -r ./tools/gen.js -p 1": ["run tools/gen.js", "unknown"],
      "node --check tools/gen.js": ["read tools/gen.js"],
      "node --env-file=.env --test": ["load .env", "run"],
      "node --run clean": ["run", "delete dist/**"],
    },
  },
  {
    names: "tsx ts-node ts-node-esm vite-node jiti babel-node",
    traits: ["interpreter", "repl"],
    environment: NODE_ENVIRONMENT,
    options: `${NODE_OPTIONS} --tsconfig|-P|--project=code -T|--transpile-only --esm --swc --files --no-cache
      --clear-screen[=]`,
    stopsAtOperand: true,
    effects: node,
    subcommands: { watch: { options: "--include= --exclude|--ignore=", stopsAtOperand: true, effects: node } },
    exampleFiles: { "src/main.ts": "" },
    examples: { "tsx watch src/main.ts": ["unknown:in src/main.ts"], "tsx -e 'f()'": ["unknown"] },
  },
  {
    names: "nodemon",
    environment: NODE_ENVIRONMENT,
    options: "-w|--watch= -e|--ext= -i|--ignore= -d|--delay= -L|--legacy-watch -q|--quiet --signal= -x|--exec=shell",
    stopsAtOperand: true,
    effects(call) {
      if (call.operands.length === 0) call.does("run");
      else if (call.has("--exec")) call.unknown("adds arguments to a command that it restarts");
      else node(call);
    },
    exampleFiles: { "app.js": "" },
    examples: { "nodemon -w src app.js": ["unknown:in app.js"] },
  },
  {
    ...DENO_RUN,
    names: "deno",
    traits: ["runner", "repl"],
    environment: "DENO_NO_UPDATE_CHECK DENO_JOBS PORT",
    options: DENO_OPTIONS,
    subcommands: {
      ...each("run serve", DENO_RUN),
      task: { traits: ["runner"], stopsAtOperand: true, effects: denoTask },
      ...each("eval repl", {
        traits: ["runner"],
        effects: (call) => call.inline(call.operands[0], call.operands.slice(1), runtimeOf(call)),
      }),
      ...each("test bench check coverage compile", {
        ...RUNS,
        options: "--filter= --junit-path=replace -o|--output=replace --coverage[=]",
        effects(call) {
          localOnly(call);
          if (call.has("--coverage")) empties({ option: "--coverage", usual: "coverage" })(call);
        },
      }),
      doc: {
        ...RUNS,
        options: "--filter= --html --output=",
        effects(call) {
          localOnly(call);
          emptiesWith("--html", { option: "--output", usual: "docs" })(call);
        },
      },
      fmt: FORMATS,
      lint: { ...CHECKS, options: "--fix", effects: editsWith("--fix") },
      ...each("info types", { ...QUERY, effects: localOnly }),
      "install|i": {
        options: "-g|--global -D|--dev",
        effects(call) {
          install(call, call.has("-g") ? "global" : call.operands.length > 0 ? "new" : "locked", call.operands);
          changeModules(call);
        },
      },
      ...each("add update init", INSTALLS_NEW),
      x: { ...INSTALLS_NEW, traits: ["runner"] },
      remove: INSTALLS_LOCKED,
      outdated: LOOKS_UP,
      ...each("upgrade uninstall", INSTALLS_GLOBAL),
      ...each("publish deploy", PUBLISHES),
    },
    exampleFiles: { "deno.jsonc": `{ /* tasks */ "tasks": { "clean": "rm -rf out" } }` },
    examples: {
      "deno test -A": ["run"],
      "deno test --coverage=notes": ["run", "delete notes/**"],
      "deno doc --html --output=notes": ["run", "delete notes/**"],
      "deno task clean": ["run", "delete out/**"],
      "deno run -A https://example.com/x.ts": ["opaque:download"],
      "deno add jsr:@std/path": ["install:new jsr:@std/path"],
    },
  },
];
