import { posix } from "node:path";
import type { Call, Spec, Word } from "../../../specs/spec.ts";
import { each, nearest } from "../../shared.ts";
import { QUERY, texts } from "../behaviours.ts";
import { field, keysOf, readManifest, stringsOf } from "../manifests.ts";
import { empties } from "../output.ts";
import { CHANGES_REGISTRY, PUBLISHES } from "../registry.ts";
import { WORKSPACE_FILES } from "./example-files.ts";
import { changeModules } from "./installs.ts";
import { foldersMatching, ownPackage, type Package, selectMembers, workspaceOf } from "./packages.ts";
import { execIn, followScript, NODE_ENVIRONMENT, runScript, runStartingWith } from "./scripts.ts";

const bareTask = (name: string) => name.replace(/^\^|^.*#/, "");

/** The named tasks and all that they depend on, by tables of task definitions. Which package asks is ignored. */
function withDependencies(names: readonly string[], tables: readonly unknown[]): Set<string> {
  const tasks = new Set(names.map(bareTask));
  for (const task of tasks) {
    for (const table of tables) {
      for (const key of keysOf(table).filter((candidate) => bareTask(candidate) === task)) {
        const needs = [field(table, key, "dependsOn"), field(table, key, "with")].flat();
        for (const need of stringsOf(needs.map((entry) => field(entry, "target") ?? entry))) tasks.add(bareTask(need));
      }
    }
  }
  return tasks;
}

function splitAtDashes({ operands, dashes }: Call): [readonly Word[], readonly Word[]] {
  return [operands.slice(0, dashes), operands.slice(dashes ?? operands.length)];
}

function allLiteral(call: Call, names: readonly Word[]): boolean {
  const computed = names.find((name) => !name.literal);
  if (computed) call.opaque("runs a task whose name is computed", computed);
  return computed === undefined;
}

function turboRun(call: Call): void {
  const [names, args] = splitAtDashes(call);
  if (call.has("--dry-run") || !allLiteral(call, names)) return;
  const workspace = workspaceOf(call);
  const members = workspace?.members ?? ownPackage(call);
  const tables = [...(workspace ? [workspace.root] : []), ...members].flatMap(({ folder }) =>
    ["turbo.json", "turbo.jsonc"].map((name) => {
      const settings = readManifest(call, posix.join(folder, name));
      return field(settings, "tasks") ?? field(settings, "pipeline");
    }),
  );
  const asked = texts(names).map(bareTask);
  for (const task of withDependencies(asked, tables)) {
    const atRoot = workspace && tables.some((table) => field(table, `//#${task}`) !== undefined);
    const owners = atRoot ? [workspace.root, ...members] : members;
    if (asked.includes(task)) runScript(call, owners, task, args);
    else followScript(call, owners, task, []);
  }
}

/** Follows the commands of a target in `project.json`. Other executors are plug-ins that we cannot read. */
function followTarget(call: Call, file: string, target: unknown, root: string): void {
  const options = field(target, "options");
  const entries = [field(target, "command"), field(options, "command"), field(options, "commands")].flat();
  const [cwd = "."] = stringsOf(field(options, "cwd"));
  const fill = (text: string) =>
    text.replaceAll("{projectRoot}", posix.dirname(file)).replaceAll("{workspaceRoot}", root);
  for (const body of stringsOf(entries.map((entry) => field(entry, "command") ?? entry))) {
    call.script(file, fill(body), { cwd: posix.resolve(root, fill(cwd)) });
  }
}

function nxRun(call: Call, targets: readonly string[], args: readonly Word[]): void {
  if (!allLiteral(call, [...call.operands, ...call.values("--targets")])) return;
  empties({ option: "--outputPath" })(call);
  const settings = nearest(call, "nx.json");
  const members: readonly Package[] = selectMembers(call, []);
  const root = settings === undefined ? undefined : posix.dirname(settings);
  const folders =
    root === undefined ? [] : foldersMatching(call.disk, root, [".", "*", "apps/*", "libs/**", "packages/*"]);
  const files = [...new Set([...folders, ...members.map(({ folder }) => folder)])].map(
    (folder) => `${folder}/project.json`,
  );
  const projects = files.map((file) => ({ file, table: field(readManifest(call, file), "targets") }));
  const defaults = settings === undefined ? undefined : field(readManifest(call, settings), "targetDefaults");
  for (const target of withDependencies(targets, [defaults, ...projects.map(({ table }) => table)])) {
    for (const { file, table } of projects) followTarget(call, file, field(table, target), root ?? "/");
    if (!followScript(call, members, target, []) && targets.includes(target)) call.task(target, args);
  }
}

function nxRunMany(call: Call): void {
  const targets = texts([...call.values("--targets"), ...call.operands]).flatMap((name) => name.split(","));
  nxRun(call, targets, []);
}

/** Runs the scripts that a name with a wildcard could mean: all that start as it does. */
function runMatching(call: Call, word: Word, pattern: string): void {
  if (!allLiteral(call, [word])) return;
  const owners = ownPackage(call);
  const [start = ""] = pattern.split(/[*{]/);
  if (start === pattern) runScript(call, owners, pattern, []);
  else runStartingWith(call, owners, start, pattern);
}

export const monorepo: readonly Spec[] = [
  {
    names: "turbo",
    environment: NODE_ENVIRONMENT,
    options: `-F|--filter= --cwd=chdir --affected --force[=] --continue[=] --concurrency= --parallel --only --no-cache
      --cache= --cache-dir=edit --no-daemon --daemon --dry-run|--dry[=] --output-logs= --log-order= --log-prefix=
      --ui= --env-mode= --summarize[=] --color --no-color -v|--verbosity[=] --no-update-notifier`,
    effects: turboRun,
    subcommands: {
      ...each("run watch", { traits: ["runner"], effects: turboRun }),
      ...each("ls info query bin", QUERY),
      ...each("login link gen generate prune", "unknown"),
    },
    exampleFiles: WORKSPACE_FILES,
    examples: {
      "turbo run build --filter=web": ["run packages/api", "run packages/web"],
      "turbo check": ["run packages/api", "send ?", "unknown:task check"],
      "turbo run deploy": ["unknown:task deploy"],
    },
  },
  {
    names: "nx",
    environment: NODE_ENVIRONMENT,
    options: `-t|--targets|--target= -p|--projects|--project= -c|--configuration= --exclude= --base= --head=
      --parallel[=] --output-style= --outputFile|--output-file=replace --outputPath|--output-path= --command=shell
      --args=!`,
    otherOptions: "checked",
    effects: (call) => nxRun(call, texts(call.operands.slice(0, 1)), call.operands.slice(1)),
    subcommands: {
      run: {
        traits: ["runner"],
        effects: (call) => nxRun(call, [call.operands[0]?.text.split(":")[1] ?? ""], call.operands),
      },
      ...each("run-many affected", { effects: nxRunMany }),
      ...each("show list report reset format:check format:write format sync sync:check", "run"),
      "generate|g": {
        does: "run",
        operands: "checked",
        effects(call) {
          const [generator] = call.operands;
          if (generator && /(?:^|:)(?:remove|rm|move|mv)$/.test(generator.text))
            call.unknown("removes or moves a project", generator);
        },
      },
      release: PUBLISHES,
      ...each("add migrate init", "install-new"),
      exec: { traits: ["runner"], does: "unknown" },
      connect: "unknown",
    },
    exampleFiles: {
      "nx.json": "{}",
      "apps/web/project.json": `{ "targets": { "lint": { "options": { "commands": ["rm -rf src"] } } } }`,
    },
    examples: {
      "nx test web": ["unknown:task test"],
      "nx run-many -t build,test": ["unknown:task build", "unknown:task test"],
      "nx run web:lint": ["run apps/web", "delete src/**", "unknown:task lint"],
      "nx build web --outputPath=notes": ["unknown:task build", "delete notes/**"],
      "nx g @nx/workspace:remove web": ["run", "unknown"],
    },
  },
  {
    names: "lerna",
    options:
      "--scope= --ignore= --since[=] --stream --parallel --no-bail --concurrency= --include-dependencies --loglevel=",
    subcommands: {
      run: {
        effects(call) {
          const [name, ...args] = call.operands;
          if (name) runScript(call, selectMembers(call, []), name, args);
        },
      },
      exec: { effects: (call) => execIn(call, selectMembers(call, []), call.operands) },
      ...each("list ls changed info", QUERY),
      bootstrap: { does: "install-locked", effects: changeModules },
      ...each("publish version", CHANGES_REGISTRY),
    },
    exampleFiles: WORKSPACE_FILES,
    examples: { "lerna run build": ["run packages/api", "run packages/web"], "lerna version": ["remote"] },
  },
  {
    names: "npm-run-all npm-run-all2 run-s run-p",
    environment: NODE_ENVIRONMENT,
    options: `-s|--sequential|--serial -p|--parallel -c|--continue-on-error -l|--print-label -n|--print-name -r|--race
      --silent --aggregate-output --max-parallel=`,
    effects(call) {
      for (const pattern of call.operands) {
        if (/\s/.test(pattern.text) && pattern.literal) call.shell(`npm run ${pattern.text}`);
        else runMatching(call, pattern, pattern.text);
      }
    },
    exampleFiles: WORKSPACE_FILES,
    examples: { "run-s test 'cl*'": ["run", "delete dist/**"], "run-p deploy": ["unknown:task deploy"] },
  },
  {
    names: "concurrently conc",
    environment: NODE_ENVIRONMENT,
    options: `-n|--names= -c|--prefix-colors= -p|--prefix= -k|--kill-others --kill-others-on-fail -s|--success=
      -r|--raw -g|--group -m|--max-processes= --no-color --timings --hide= --restart-tries= --restart-after=
      -i|--handle-input`,
    effects(call) {
      for (const command of call.operands) {
        const script = /^(?:npm|pnpm|yarn|bun):(\S+)$/.exec(command.text)?.[1];
        if (script === undefined) call.shell(command);
        else runMatching(call, command, script);
      }
    },
    exampleFiles: WORKSPACE_FILES,
    examples: { "concurrently -k 'npm:cl*' 'rm -r src'": ["run", "delete dist/**", "delete src/**"] },
  },
];
