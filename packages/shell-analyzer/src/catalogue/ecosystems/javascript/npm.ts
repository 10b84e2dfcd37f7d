import { posix } from "node:path";
import { type Behaviour, type Call, type Spec, textContent } from "../../../specs/spec.ts";
import { each } from "../../shared.ts";
import { QUERY, texts } from "../behaviours.ts";
import { emptyFolder, linkedFolder } from "../output.ts";
import {
  CHANGES_REGISTRY,
  CHANGES_SETTINGS,
  HANDLES_LOGIN,
  install,
  LOOKS_UP,
  PUBLISHES,
  showsSettings,
} from "../registry.ts";
import { WORKSPACE_FILES } from "./example-files.ts";
import { bumpVersion, changePackages, installPackages, pack, removePackages } from "./installs.ts";
import { moduleFolders, ownPackage, type Package, selectMembers } from "./packages.ts";
import { execPackage, NODE_ENVIRONMENT, runScript } from "./scripts.ts";

const OPTIONS = `-v|--version -s|--silent -q|--quiet -d --verbose --loglevel= --json --parseable -l|--long --color[=]
  --no-color --prefix|-C=chdir -w|--workspace= --workspaces|--ws|-ws --include-workspace-root --if-present -g|--global
  --location= --registry= --ignore-scripts --foreground-scripts --dry-run -f|--force -y|--yes --offline
  --prefer-offline --prefer-online --no-audit --audit[=] --no-fund --fund[=] --no-progress --progress[=]
  --no-update-notifier --omit= --include= --only= --production[=] --legacy-peer-deps --strict-peer-deps --cache=edit
  --depth= -a|--all --timing --script-shell=! --node-options=! --userconfig=! --globalconfig=!`;

const INSTALL_OPTIONS = `-S|--save -D|--save-dev -P|--save-prod -O|--save-optional --save-peer -E|--save-exact
  --no-save --package-lock-only --no-package-lock --no-optional --no-bin-links --install-links --install-strategy=
  --cpu= --os=`;

/** Flags meant for a script and written without `--`. npm keeps them, and they change nothing. */
const STRAY_OPTIONS = "--coverage[=] --watch[=] --watchAll[=] --run --runInBand --ci --fix --noEmit --passWithNoTests";

const EXEC_OPTIONS = "--no|--no-install -p|--package= -c|--call=shell";

function chosenPackages(call: Call): readonly Package[] {
  if (!call.has("--workspace", "--workspaces")) return ownPackage(call);
  const members = selectMembers(call, texts(call.values("--workspace")));
  return call.has("--include-workspace-root") ? [...ownPackage(call), ...members] : members;
}

function exec(call: Call): void {
  if (call.has("--call")) return call.has("--package") ? install(call, "new", call.values("--package")) : undefined;
  const cwds = call.has("--workspace", "--workspaces") ? chosenPackages(call).map(({ folder }) => folder) : [];
  const never = call.has("--no-install", "--offline") && !call.has("--yes");
  execPackage(call, cwds.length > 0 ? { never, cwds } : { never });
}

/** It first empties `node_modules`, even if that is a link to the folder of another checkout. */
function cleanInstall(call: Call): void {
  const linked = call.has("--dry-run") ? [] : moduleFolders(call).filter((folder) => linkedFolder(call, folder));
  installPackages(call);
  for (const folder of linked) emptyFolder(call, folder);
}

const script = (name: string): Behaviour => ({
  options: STRAY_OPTIONS,
  effects: (call) => runScript(call, chosenPackages(call), name, call.operands),
});

/** In a workspace the answer may be the member's folder or the top, so only a lone package's is known. */
const printsFolder = (below: string): Behaviour => ({
  ...QUERY,
  effects(call) {
    const folder = ownPackage(call)[0]?.folder;
    if (folder === undefined || call.options.length + call.operands.length > 0) return;
    const isAlone = call.disk.findUp(posix.dirname(folder), ["package.json"]) === undefined;
    if (isAlone && !call.disk.changed(`${folder}/.npmrc`)) call.prints(textContent(`${folder}${below}\n`));
  },
});

/** The subcommands that npm, pnpm, Yarn and Bun have in common. */
export const REGISTRY_SUBCOMMANDS = {
  publish: PUBLISHES,
  ...each("unpublish deprecate undeprecate dist-tag|dist-tags owner access team org star unstar", CHANGES_REGISTRY),
  ...each("login|adduser logout token", HANDLES_LOGIN),
  ...each("view|info|show|v search outdated whoami ping", LOOKS_UP),
  ...each("ls|list|ll|la why explain licenses query", QUERY),
  root: printsFolder("/node_modules"),
  prefix: printsFolder(""),
  bin: printsFolder("/node_modules/.bin"),
  ...each("update|up upgrade", { otherOptions: "checked", effects: changePackages }),
  ...each("link|ln unlink", { does: "install-global", otherOptions: "checked" }),
  "config|c": {
    // By itself, it is Yarn's way to list every setting.
    ...showsSettings,
    subcommands: { ...each("get list ls", showsSettings), ...each("set delete|rm edit fix", CHANGES_SETTINGS) },
  },
  get: showsSettings,
  set: CHANGES_SETTINGS,
  audit: {
    ...LOOKS_UP,
    options: "--fix",
    effects: (call) => (call.has("--fix") ? changePackages(call) : undefined),
    subcommands: { fix: "install-new" },
  },
  pack: { options: "--pack-destination=edit --out=replace", effects: pack },
  version: { options: "--no-git-tag-version --allow-same-version --preid= -m|--message=", effects: bumpVersion },
  ...each("init create", {
    otherOptions: "checked",
    effects: (call) =>
      call.operands.length > 0 ? install(call, "new", call.operands.slice(0, 1)) : call.write("package.json", "edit"),
  }),
  pkg: {
    subcommands: { get: QUERY, ...each("set delete fix", { effects: (call) => call.write("package.json", "edit") }) },
  },
} satisfies Behaviour["subcommands"];

export const npm: readonly Spec[] = [
  {
    names: "npm",
    environment: NODE_ENVIRONMENT,
    options: OPTIONS,
    subcommands: {
      ...REGISTRY_SUBCOMMANDS,
      "run|run-script|rum|urn": {
        traits: ["runner"],
        options: STRAY_OPTIONS,
        effects(call) {
          const [name, ...args] = call.operands;
          if (name !== undefined) runScript(call, chosenPackages(call), name, args);
        },
      },
      "test|t|tst": script("test"),
      start: script("start"),
      stop: script("stop"),
      "install|i|in|add": { options: INSTALL_OPTIONS, effects: installPackages },
      "ci|clean-install": { options: INSTALL_OPTIONS, effects: cleanInstall },
      ...each("uninstall|remove|rm|r|un prune dedupe|ddp rebuild|rb", {
        options: INSTALL_OPTIONS,
        effects: removePackages,
      }),
      "exec|x": { traits: ["runner"], options: EXEC_OPTIONS, effects: exec },
      cache: { subcommands: { ...each("ls verify", QUERY) } },
    },
    exampleFiles: WORKSPACE_FILES,
    examples: {
      "npm test": ["run"],
      "npm run clean": ["run", "delete dist/**"],
      "npm run clean -- src": ["run", "delete dist/**", "delete src/**"],
      "npm run build": ["run", "delete out/**"],
      "npm run clean -w web": ["run packages/web", "delete packages/web/build/**"],
      "npm --prefix packages/web run clean": ["run packages/web", "delete packages/web/build/**"],
      "npm run typecheck": ["unknown:task typecheck"],
      "npm test --script-shell=/tmp/sh": ["run", "unknown"],
      "npm ci": ["install:locked", "run"],
      "npm ci --ignore-scripts --registry https://example.com": ["install:new"],
      "npm i -D left-pad --ignore-scripts": ["install:new left-pad"],
      "npm install -g typescript": ["install:global typescript"],
      "npm publish --access public": ["send ?"],
      "npm ls --depth=0": [],
      "npm -v": [],
      "npm view lodash version": ["fetch:registry"],
      "npm view @types/node@22 --json": ["fetch:registry"],
      "npm view lodash --registry https://example.com": ["fetch:service"],
      "npm view lodash --userconf=x": ["fetch:service"],
      "npm view someone/repository": ["fetch:service"],
      "echo a > .npmrc; npm view lodash": ["write:replace .npmrc", "fetch:service"],
      'ls "$(npm root)/vitest"': ["list node_modules/vitest"],
      "npm install -h": [],
      "npm config get registry": [],
      "npm config get //example.com/:_authToken": ["secret"],
      "npm version patch": ["write:edit package.json", "git:commit"],
    },
  },
  {
    names: "npx",
    traits: ["runner"],
    environment: NODE_ENVIRONMENT,
    options: `${OPTIONS} ${EXEC_OPTIONS}`,
    stopsAtOperand: true,
    effects: exec,
    exampleFiles: WORKSPACE_FILES,
    examples: {
      "npx tsc --noEmit": ["run"],
      "npx -y jest": ["install:new jest", "run"],
      "npx vitest@latest run": ["install:new vitest@latest", "run"],
      "npx --no-install jest": ["run"],
      "npx house-tool check": ["run", "unknown:in package.json"],
      "npx tsc --version": ["run"],
      "npx stranger": ["install:new stranger", "unknown"],
    },
  },
];
