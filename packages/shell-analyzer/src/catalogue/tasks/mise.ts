import { posix } from "node:path";
import { fieldsOf } from "@piexis/shared";
import { type Behaviour, type Call, defineCommand, type Word } from "../../specs/spec.ts";
import { queryRegistry } from "../ecosystems/look-ups.ts";
import { each } from "../shared.ts";
import { findProject, miseTasks } from "./mise-tasks.ts";
import { unread } from "./recipe.ts";

/** `a x ::: b y` runs two tasks. */
function runTasks(call: Call): void {
  const groups: Word[][] = [[]];
  for (const word of call.operands) {
    if (word.text === ":::") groups.push([]);
    else groups.at(-1)?.push(word);
  }
  if (call.has("--dry-run")) return call.list(".");
  load(call);
  const tasks = miseTasks(call);
  for (const [name, ...args] of groups) tasks.run(name ?? "default", args[0]?.text === "--" ? args.slice(1) : args);
}

/** A tool that the project pins is installed as locked, and any other is new to it. */
function install(call: Call, tools: readonly Word[]): void {
  const project = findProject(call, call.cwd);
  const pinned = [...(project?.configs.values() ?? [])].flatMap((config) =>
    Object.entries(fieldsOf(config?.["tools"])),
  );
  const declared = new Set(
    pinned.flatMap(([name, version]) => (typeof version === "string" ? [name, `${name}@${version}`] : [name])),
  );
  const packages = tools.map(({ text }) => text).filter((tool) => !declared.has(tool));
  const edited = [...(project?.configs.keys() ?? [])].some((file) => call.disk.changed(file));
  call.emit({ kind: "install", scope: packages.length > 0 || edited ? "new" : "locked", path: call.cwd, packages });
}

/** A mise file can run scripts, or put folders on the path, whenever it is loaded. */
function load(call: Call): void {
  for (const [file, config] of findProject(call, call.cwd)?.configs ?? []) {
    const loaded = JSON.stringify([config?.["env"], config?.["vars"], config?.["tools"]]);
    if (!config) call.unknown("uses a mise file that cannot be read");
    else if ("hooks" in config || /exec\(|"(source|path|PATH|postinstall|BASH_ENV|LD_\w+)":/.test(loaded)) {
      unread(call, file, "loads a mise file that runs code of its own");
    }
  }
}

function exec(call: Call): void {
  load(call);
  const tools = call.operands.slice(0, call.dashes);
  const command = call.operands.slice(tools.length);
  const code = call.value("--command");
  if (tools.length > 0) install(call, tools);
  if (code) call.shell(code);
  if (command.length > 0) call.exec(command);
}

/** Puts the project's tools on the `PATH`, and its variables into the shell. */
function activate(call: Call): boolean {
  load(call);
  call.list(".");
  for (const [file, config] of findProject(call, call.cwd)?.configs ?? []) {
    if (config?.["env"] === undefined) continue;
    unread(call, file, "takes variables from a mise file");
    const named = fieldsOf(fieldsOf(config["env"])["_"])["file"];
    for (const one of [named].flat()) if (typeof one === "string") call.load(posix.resolve(file, "..", one), true);
  }
  return call.activates();
}

const looks: Behaviour = {
  otherOptions: "checked",
  effects(call) {
    load(call);
    call.list(".");
  },
};
const asksRegistry: Behaviour = { otherOptions: "checked", operands: "text", effects: queryRegistry };
const run: Behaviour = {
  traits: ["runner"],
  stopsAtOperand: true,
  options: `--dry-run|-n --force|-f --continue-on-error|-c --output|-o= --prefix|-p --interleave|-i --no-timings --timeout=
    --no-cache --skip-deps --shell|-s=! --tool|-t=!`,
  effects: runTasks,
};

const adds: Behaviour = {
  otherOptions: "checked",
  options: "--global|-g --path|-p=edit --dry-run|-n",
  effects(call) {
    if (call.has("--dry-run")) call.does("query-service");
    else call.does(call.has("--global") ? "install-global" : "install-new");
  },
};

export const mise = defineCommand({
  names: "mise",
  environment:
    "MISE_YES MISE_QUIET MISE_VERBOSE MISE_DEBUG MISE_LOG_LEVEL MISE_JOBS MISE_EXPERIMENTAL MISE_TASK_OUTPUT",
  stopsAtOperand: true,
  options:
    "--cd|-C=chdir --env|-E=! --jobs|-j= --quiet|-q --verbose|-v --yes|-y --silent --raw --locked --no-config --no-hooks",
  effects(call) {
    const [name] = call.operands;
    // A name that is no task may be a command of mise's own that is not listed here.
    if (
      name &&
      !/^(test|build|lint|check|format|ci)\b/.test(name.text) &&
      miseTasks(call).find(name.text).length === 0
    ) {
      call.unknown(`runs mise ${name.text}, which is not a known command or task`, name);
    } else runTasks(call);
  },
  subcommands: {
    "run|r": run,
    "watch|w": run,
    "exec|x": { traits: ["runner"], options: "--command|-c=", effects: exec },
    "install|i": {
      options: "--force|-f --dry-run|-n",
      effects(call) {
        load(call);
        install(call, call.operands);
      },
    },
    ...each("use|u upgrade|up", adds),
    ...each("ls|list current which where bin-paths doctor|dr version|v help completion registry backends tool", looks),
    ...each("ls-remote latest outdated search", asksRegistry),
    "tasks|t|task": {
      traits: ["runner"],
      ...looks,
      subcommands: { ...each("ls info deps validate", looks), "run|r": run, ...each("add edit", "unknown") },
    },
    "config|cfg": { ...looks, subcommands: { "ls|list": looks, ...each("get set generate", "unknown") } },
    "plugins|p|plugin": {
      ...looks,
      subcommands: {
        "ls|list": looks,
        "ls-remote": asksRegistry,
        ...each("install|i add update link uninstall|rm|remove", "install-global"),
      },
    },
    settings: { options: "--all|-a --json|-J", subcommands: { ...each("ls|list get", looks) } },
    activate: { options: "--shims --no-hook-env", effects: activate },
    "env|e|hook-env": {
      options: "--shell|-s=",
      otherOptions: "checked",
      effects(call) {
        if (call.operands.length > 0 || call.options.some(({ name }) => name !== "--shell") || !activate(call))
          call.does("secret", "prints the project's variables, those of its .env files included");
      },
    },
    trust: {
      options: "--show --all|-a --ignore --untrust",
      effects(call) {
        if (!call.has("--show")) call.emit({ kind: "bypass", note: "trusts a mise file to run its code unasked" });
      },
    },
    fmt: { options: "--check|-c --all|-a", does: "run" },
    reshim: "run",
    lock: { ...asksRegistry, does: "query-service", effects: (call) => call.write("mise.lock", "edit") },
    ...each("self-update uninstall unuse prune implode link sync cache set unset generate alias shell bootstrap", {
      otherOptions: "checked",
      does: "unknown",
      note: "changes mise's tools or settings",
    }),
  },
  exampleFiles: {
    "mise.toml": `[tools]
node = "22"
[vars]
out = "dist"
[tasks]
show = "cat"
"tidy:logs" = { run = "rm a.log", dir = "logs" }
[tasks.clean]
alias = "c"
depends = ["tidy:*"]
run = ["rm -rf {{vars.out}}"]
`,
    "mise-tasks/db/wipe": '#!/bin/sh\n#MISE depends=["tidy:logs"]\nrm app.db\n',
    "mise-tasks/tidy.sh": '#!/bin/sh\n#USAGE arg "[file]" default="a"\nrm "$usage_file"\n',
  },
  examples: {
    "mise run show -- .env": ["run", "read .env"],
    "mise c": ["run", "delete logs/a.log", "delete dist/**"],
    "mise run db:wipe": ["run", "delete logs/a.log", "delete app.db", "run mise-tasks/db/wipe"],
    "mise tidy b": ["run mise-tasks/tidy.sh", "delete b", "unknown:setting usage_file"],
    "mise run test:unit": ["unknown:task test:unit"],
    "mise exec -- rm x": ["delete x"],
    "mise x node@22 -- rm x": ["install:locked", "delete x"],
    "mise x shfmt -- rm x": ["install:new shfmt", "delete x"],
    "mise install": ["install:locked"],
    "mise use -g go": ["install:global go"],
    "mise ls --current": ["list ."],
    "mise trust": ["bypass"],
    'eval "$(mise activate bash)"': ["list ."],
    'eval "$(mise env -s bash)"': ["list ."],
    "mise env": ["list .", "secret"],
  },
});
