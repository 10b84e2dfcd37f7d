import { runtimeOf } from "./runtime.ts";
import { each } from "../../shared.ts";
import type { Behaviour, Call, Spec, Word } from "../../../specs/spec.ts";
import { QUERY, RUNS, sameAs, texts } from "../behaviours.ts";
import { CHANGES_SETTINGS, HANDLES_LOGIN, INSTALLS_GLOBAL, LOOKS_UP, PUBLISHES } from "../registry.ts";
import { WORKSPACE_FILES } from "./example-files.ts";
import { changeModules, changePackages, installPackages, removePackages } from "./installs.ts";
import { REGISTRY_SUBCOMMANDS } from "./npm.ts";
import { ownPackage, type Package, scriptOf, selectMembers, workspaceOf } from "./packages.ts";
import {
  execIn,
  execPackage,
  execProgram,
  followScript,
  NODE_ENVIRONMENT,
  runScript,
  runScriptOrProgram,
} from "./scripts.ts";

const INSTALL_OPTIONS = `--frozen-lockfile[=] --no-frozen-lockfile --prefer-frozen-lockfile --lockfile-only
  --no-lockfile --fix-lockfile --pure-lockfile --immutable --immutable-cache --check-cache --check-files
  --inline-builds --mode= --ignore-scripts --ignore-engines --offline --prefer-offline -f|--force
  -P|--prod|--production[=] -D|-d|--dev|--save-dev -O|--optional|--save-optional --peer|--save-peer
  -E|--exact|--save-exact --no-optional --no-save --dry-run --check -g|--global --registry= --shamefully-hoist
  --strict-peer-dependencies[=] --no-strict-peer-dependencies --workspace -W --network-timeout= --store-dir=edit
  --cache-folder=edit --no-progress --no-cache --linker= --config.confirmModulesPurge[=]`;

const INSTALLS = each("install|i add|a ci", { options: INSTALL_OPTIONS, effects: installPackages });
const REMOVES: Behaviour = { options: INSTALL_OPTIONS, effects: removePackages };

const PACKAGE_SUBCOMMANDS = {
  ...REGISTRY_SUBCOMMANDS,
  ...INSTALLS,
  ...each("remove|rm uninstall|un prune dedupe rebuild|rb fetch", REMOVES),
} satisfies Behaviour["subcommands"];

const NAMESAKES =
  /^(?:a|bin|ci?|dedupe|explain|fetch|get|l[als]|licenses|list|pkg|prefix|prune|query|rb|rebuild|rm|root|store|t|un|uninstall)$/;

const DLX: Behaviour = {
  traits: ["runner"],
  options: "-p|--package= -q|--quiet -s|--silent",
  stopsAtOperand: true,
  effects: (call) => execPackage(call, { always: true }),
};

function chosenPackages(call: Call): readonly Package[] {
  if (call.has("--filter", "--recursive")) {
    const members = selectMembers(call, texts(call.values("--filter")));
    const workspace = workspaceOf(call);
    if (workspace === undefined) return ownPackage(call);
    return call.has("--include-workspace-root", "--workspace-root") ? [workspace.root, ...members] : members;
  }
  const root = call.has("--workspace-root") ? workspaceOf(call)?.root : undefined;
  return root ? [root] : ownPackage(call);
}

/** Which names are built in differs between versions, so a script named like a subcommand may be what runs. */
function followNamesake(call: Call): void {
  const [name, ...args] = call.operands;
  if (name && NAMESAKES.test(name.text)) followScript(call, chosenPackages(call), name.text, args);
}

const RUN: Behaviour = {
  traits: ["runner"],
  stopsAtOperand: true,
  effects: (call) => runScriptOrProgram(call, chosenPackages(call), call.operands),
};

const EXEC: Behaviour = {
  traits: ["runner"],
  stopsAtOperand: true,
  effects(call) {
    if (call.has("--filter", "--recursive", "--workspace-root")) execIn(call, chosenPackages(call), call.operands);
    else execProgram(call, call.operands);
  },
};

/** Runs a Yarn command in each of some members. */
function yarnIn(call: Call, members: readonly Package[], words: readonly Word[]): void {
  if (members.length === 0) call.exec(["yarn", ...words]);
  for (const { folder } of members) call.exec(["yarn", ...words], { cwd: folder });
}

function yarnForEach(call: Call): void {
  const [name, ...args] = call.operands[0]?.text === "run" ? call.operands.slice(1) : call.operands;
  const workspace = workspaceOf(call);
  const members = workspace?.members ?? [];
  if (name === undefined) return;
  if (members.some((member) => scriptOf(member, name.text) !== undefined)) runScript(call, members, name, args);
  else yarnIn(call, members, call.operands);
}

function bunRun(call: Call): void {
  const [first, ...args] = call.operands;
  if (call.has("--eval", "--print"))
    return call.inline(call.value("--eval") ?? call.value("--print"), call.operands, runtimeOf(call));
  if (first === undefined) return;
  if (first.text === "-") return call.inline(undefined, args, runtimeOf(call));
  const owners = chosenPackages(call);
  const isScript = owners.some((owner) => scriptOf(owner, first.text) !== undefined);
  const isFile = /^\.{0,2}\/|\.(?:[cm]?[jt]sx?|sh|html)$/.test(first.text);
  if (isFile && !isScript)
    call.interpret(first, args, /\.[cm]?[jt]sx?$/.test(first.text) ? runtimeOf(call) : undefined);
  else runScriptOrProgram(call, owners, call.operands);
}

const BUNX: Behaviour = {
  traits: ["runner"],
  options: "-b|--bun -p|--package= --no-install --silent --verbose -y|--yes",
  stopsAtOperand: true,
  effects: (call) => execPackage(call, { never: call.has("--no-install") }),
};

export const managers: readonly Spec[] = [
  {
    ...RUN,
    names: "pnpm",
    traits: ["runner"],
    before: followNamesake,
    environment: NODE_ENVIRONMENT,
    options: `-v|--version -C|--dir|--prefix=chdir -F|--filter|--filter-prod= -r|--recursive -w|--workspace-root
      -s|--silent --include-workspace-root --if-present --parallel --sequential --stream --aggregate-output --no-bail
      --bail --no-sort --reporter= --loglevel= --workspace-concurrency= --color --no-color --json --ignore-workspace
      --fail-if-no-match`,
    subcommands: {
      ...PACKAGE_SUBCOMMANDS,
      "run|run-script": RUN,
      exec: EXEC,
      dlx: DLX,
      t: { effects: (call) => runScript(call, chosenPackages(call), "test", call.operands) },
      store: { subcommands: { ...each("path status", QUERY) } },
      ...each("env self-update setup", "install-global"),
      ...each("approve-builds patch patch-commit import", "unknown"),
    },
    exampleFiles: WORKSPACE_FILES,
    examples: {
      "pnpm -s test": ["run"],
      "pnpm ls": [],
      "pnpm -h": [],
      "pnpm test -h": ["run"],
      "pnpm biome check": ["run"],
      "pnpm stranger": ["unknown:task stranger"],
      "pnpm run /^cl/": ["run", "delete dist/**"],
      "pnpm clean src": ["run", "delete dist/**", "delete src/**"],
      "pnpm --filter @shop/web clean": ["run packages/web", "delete packages/web/build/**"],
      "pnpm -r build": ["run packages/api", "run packages/web"],
      "pnpm -r run ship": ["run packages/api", "send ?"],
      "pnpm tsc --noEmit": ["run"],
      "pnpm exec rm -rf src": ["delete src/**"],
      "pnpm dlx vitest": ["install:new vitest", "run"],
      "pnpm install --frozen-lockfile": ["install:locked", "run"],
      "pnpm add -g pm2": ["install:global pm2"],
    },
  },
  { ...DLX, names: "pnpx", examples: { "pnpx jest": ["install:new jest", "run"] } },
  {
    names: "yarn yarnpkg",
    traits: ["runner"],
    before: followNamesake,
    environment: NODE_ENVIRONMENT,
    options: `-v|--version --cwd=chdir -s|--silent --verbose --json --non-interactive --frozen-lockfile --immutable
      --offline --prefer-offline --ignore-engines --ignore-scripts -T|--top-level|--workspace-root`,
    stopsAtOperand: true,
    effects(call) {
      if (call.operands.length > 0) runScriptOrProgram(call, chosenPackages(call), call.operands);
      else if (!call.has("--version")) installPackages(call);
    },
    subcommands: {
      ...PACKAGE_SUBCOMMANDS,
      run: RUN,
      exec: EXEC,
      dlx: DLX,
      node: sameAs("node"),
      global: { subcommands: { ...each("add upgrade remove", INSTALLS_GLOBAL), ...each("list bin dir", QUERY) } },
      ...each("upgrade-interactive plugin", { otherOptions: "checked", effects: changePackages }),
      npm: {
        subcommands: {
          publish: PUBLISHES,
          ...each("login logout", HANDLES_LOGIN),
          ...each("info audit whoami", LOOKS_UP),
        },
      },
      workspace: {
        stopsAtOperand: true,
        effects: (call) => yarnIn(call, selectMembers(call, texts(call.operands.slice(0, 1))), call.operands.slice(1)),
      },
      workspaces: {
        subcommands: {
          ...each("list info", QUERY),
          focus: { does: "install-locked", effects: changeModules },
          ...each("foreach run", {
            options: `-A|--all -R -W|--worktree -p|--parallel -i|--interlaced -t|--topological --topological-dev
              -j|--jobs= --from= --include= --exclude= --no-private --since[=]`,
            stopsAtOperand: true,
            effects: yarnForEach,
          }),
        },
      },
    },
    exampleFiles: WORKSPACE_FILES,
    examples: {
      yarn: ["install:locked", "run"],
      "yarn -v": [],
      "yarn clean": ["run", "delete dist/**"],
      "yarn workspace @shop/web clean": ["run packages/web", "delete packages/web/build/**"],
      "yarn workspaces foreach -A run ship": ["run packages/api", "send ?"],
      "yarn global add pm2": ["install:global pm2"],
      "yarn config get npmScopes": [],
      "yarn config get npmScopes --no-redacted": ["secret"],
      "yarn config --no-redacted": ["secret"],
      "yarn npm publish": ["send ?"],
    },
  },
  {
    names: "bun",
    traits: ["runner"],
    environment: NODE_ENVIRONMENT,
    options: `-v|--version --revision --cwd=chdir -F|--filter= --workspaces|--recursive --silent -b|--bun --watch
      --hot --smol --if-present --no-install --no-clear-screen --elide-lines= --port= --conditions= --env-file=load
      --no-env-file --tsconfig-override=code --parallel --sequential --shell=`,
    leading: "-e|--eval= -p|--print= -r|--preload|--require|--import=code",
    stopsAtOperand: true,
    effects: bunRun,
    subcommands: {
      ...INSTALLS,
      ...each("remove|rm uninstall", REMOVES),
      update: { otherOptions: "checked", effects: changePackages },
      run: {
        traits: ["runner"],
        options: "-r|--preload|--require|--import=code",
        stopsAtOperand: true,
        effects: bunRun,
      },
      x: BUNX,
      test: {
        ...RUNS,
        options: `-t|--test-name-pattern|--grep= --timeout= --rerun-each= --reporter= --reporter-outfile=replace
          --coverage-dir=edit --coverage-reporter= -r|--preload=code`,
      },
      build: {
        ...RUNS,
        options:
          "--outdir=edit --outfile=replace --metafile|--metafile-md[=replace] --target= --format= -e|--external= --define= --public-path=",
      },
      pm: {
        subcommands: {
          ...each("ls bin hash untrusted why", QUERY),
          ...each("view whoami", LOOKS_UP),
          pack: REGISTRY_SUBCOMMANDS.pack,
        },
      },
      why: QUERY,
      ...each("outdated audit info", LOOKS_UP),
      publish: PUBLISHES,
      ...each("init create|c", { does: "install-new", otherOptions: "checked" }),
      ...each("upgrade link unlink", "install-global"),
      exec: { traits: ["runner"], does: "unknown" },
      ...each("repl patch", "unknown"),
    },
    exampleFiles: { ...WORKSPACE_FILES, "src/cli.ts": "" },
    examples: {
      "bun test --timeout 1000": ["run"],
      "bun test /tmp/x.test.ts": ["run", "run /tmp/x.test.ts"],
      "bun run clean": ["run", "delete dist/**"],
      "bun run --shell bun clean": ["run", "delete dist/**"],
      "bun run src/cli.ts": ["unknown:in src/cli.ts"],
      "bun -e 'console.log(1)'": [],
      "bun add zod --ignore-scripts": ["install:new zod"],
    },
  },
  {
    ...BUNX,
    names: "bunx",
    environment: NODE_ENVIRONMENT,
    exampleFiles: WORKSPACE_FILES,
    examples: { "bunx --bun vitest": ["run"], "bunx jest": ["install:new jest", "run"] },
  },
  {
    names: "corepack",
    stopsAtOperand: true,
    before(call) {
      if (!/^(?:npm|npx|pnpm|yarn)$/.test(call.words[0]?.text ?? "")) return;
      call.exec(call.words);
      return false;
    },
    subcommands: {
      ...each("enable disable", CHANGES_SETTINGS),
      ...each("prepare install use|up", { does: "install-global", otherOptions: "checked" }),
    },
    examples: {
      "corepack pnpm test": ["unknown:task test"],
      "corepack prepare pnpm@9 --activate": ["install:global pnpm@9"],
    },
  },
];
