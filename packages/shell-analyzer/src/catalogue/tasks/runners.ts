import { posix } from "node:path";
import { fieldsOf } from "@piexis/shared";
import { type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";
import { nearest } from "../shared.ts";
import { asItems, asScalar, type Document, readToml } from "./documents.ts";
import { enter, exporting, isNewStep, quoteValue, runRecipe } from "./recipe.ts";

const MAX_TASKS = 200;

/** For runners whose tasks are code in another language, so that only their names tell us anything. */
const byName = (files: readonly string[], isArgument: RegExp) =>
  function effects(call: Call): void {
    const file = nearest(call, ...files);
    // Even a listing loads the file.
    if (call.has("--list")) return call.does("run");
    const args = call.operands.filter(({ text }) => isArgument.test(text));
    const names = call.operands.filter((word) => !args.includes(word));
    for (const name of names.length > 0 ? names : ["default"]) call.task(name, args, file);
  };

/** Follows a table of TOML tasks. `steps` judges one task, and calls `next` for each that it names. */
function tomlTasks(
  call: Call,
  file: string | undefined,
  table: (document: Document) => unknown,
  steps: (
    task: unknown,
    run: (body: string, cwd: unknown, appends?: boolean) => void,
    next: (name: string) => void,
  ) => boolean,
): void {
  const [first, ...args] = call.operands;
  const tasks = fieldsOf(table((file === undefined ? undefined : readToml(call, file)) ?? {}));
  const done = new Set<string>();
  const follow = (word: Word | string, passed: readonly Word[]): void => {
    const name = typeof word === "string" ? word : word.text;
    if (!isNewStep(call, done, name, MAX_TASKS)) return;
    if (file === undefined || !Object.hasOwn(tasks, name)) return call.task(word, passed, file);
    if (done.size === 1) enter(call, file);
    const settings = Object.entries(fieldsOf(fieldsOf(tasks[name])["env"]));
    const prelude = exporting(settings.map(([key, value]) => [key, asScalar(value) ?? ""]));
    const run = (body: string, folder: unknown, appends = false) => {
      const cwd = posix.resolve(posix.dirname(file), asScalar(folder) ?? ".");
      runRecipe(call, { file, body: prelude + body, cwd, append: appends ? passed : [] });
    };
    if (!steps(tasks[name], run, (other) => follow(other, []))) call.task(word, passed, file);
  };
  follow(first ?? "default", args);
}

function poe(call: Call): void {
  if (call.operands.length === 0) return call.list(".");
  const file = nearest(call, "pyproject.toml");
  const table = (document: Document) => fieldsOf(fieldsOf(document["tool"])["poe"])["tasks"];
  tomlTasks(call, file, table, function steps(task, run, next): boolean {
    const fields = fieldsOf(task);
    const named = (line: unknown) => next(asScalar(line)?.split(" ", 1)[0] ?? "");
    [...asItems(fields["deps"]), ...asItems(fields["ref"]), ...Object.values(fieldsOf(fields["uses"]))].forEach(named);
    const command = asScalar(task) ?? asScalar(fields["cmd"]);
    const shell = fields["interpreter"] === undefined ? asScalar(fields["shell"]) : undefined;
    if (command !== undefined) run(command.replace(/\s#.*/g, "").replace(/\\?\n/g, " ").trim(), fields["cwd"], true);
    if (shell !== undefined) run(shell, fields["cwd"]);
    const items = Array.isArray(task) ? task : asItems(fields["sequence"] ?? fields["parallel"]);
    const nested = items.map((item: unknown) => steps(typeof item === "string" ? { ref: item } : item, run, next));
    return items.length > 0 ? nested.every(Boolean) : (command ?? shell ?? fields["ref"]) !== undefined;
  });
}

function cargoMake(call: Call): void {
  const file = call.resolve(call.value("--makefile") ?? "Makefile.toml");
  tomlTasks(
    call,
    file,
    (document) => document["tasks"],
    (task, run, next) => {
      const fields = fieldsOf(task);
      const others = ["dependencies", "alias", "run_task", "extend"].flatMap((key) => asItems(fields[key]));
      for (const other of others)
        for (const name of asItems(fieldsOf(other)["name"] ?? other)) next(asScalar(name) ?? "");
      const script = asItems(fields["script"]).map(asScalar);
      const foreign =
        fields["script_runner"] !== undefined || script.includes(undefined) || script[0]?.trim().startsWith("#!@");
      if (foreign || ["linux", "mac", "install_script", "condition_script"].some((key) => key in fields)) return false;
      if (script.length > 0) run(script.join("\n"), fields["cwd"]);
      const words = [fields["command"], ...asItems(fields["args"])].map(asScalar).filter((word) => word !== undefined);
      const line = words
        .filter((word) => word !== "${@}")
        .map((word) => (word.includes("${") ? JSON.stringify(word) : quoteValue(word)));
      if (fields["command"] !== undefined) run(line.join(" "), fields["cwd"], words.includes("${@}"));
      return others.length + script.length + words.length > 0;
    },
  );
}

export const runners: readonly Spec[] = [
  defineCommand({
    names: "rake",
    traits: ["runner"],
    environment: "TEST TESTOPTS SPEC SEED VERBOSE",
    options: `--list|--tasks|-T|--describe|-D|--prereqs|-P|--where|-W[=] --all|-A --trace|-t[=] --verbose|-v --quiet|-q --silent|-s
      --jobs|-j[=] --multitask|-m --dry-run|-n --directory|-C=chdir --rakefile|-f=!`,
    effects: byName(["Rakefile", "rakefile", "Rakefile.rb"], /=/),
    examples: {
      "rake test TEST=a": ["unknown:task test"],
      "rake -T": ["run"],
      "rake db:drop": ["unknown:task db:drop"],
      "rake test -e x": ["unknown", "unknown:task test", "unknown:task x"],
    },
  }),
  defineCommand({
    names: "mage",
    style: "single-dash",
    options: "--list|-l -v -f -debug -t= -d=chdir",
    effects: byName(["magefile.go", "magefiles"], /[/.=]/),
    examples: {
      "mage -v build": ["unknown:task build"],
    },
  }),
  defineCommand({
    names: "invoke inv",
    otherOptions: "checked",
    options: "--list|-l --echo|-e --pty|-p --warn-only|-w --collection|-c=! --search-root|-r=! --config|-f=!",
    effects: byName(["tasks.py", "tasks/__init__.py"], /[/=]/),
    examples: { "invoke test": ["unknown:task test"], "inv release": ["unknown:task release"] },
  }),
  defineCommand({
    names: "poe",
    stopsAtOperand: true,
    options: "--directory|-C|--root=chdir --verbose|-v --quiet|-q --dry-run|-d --ansi --no-ansi",
    effects: poe,
    exampleFiles: {
      "pyproject.toml": '[tool.poe.tasks]\nshow = "cat"\nwipe.shell = "rm a"\nall = ["wipe", { cmd = "rm b" }]\n',
    },
    examples: {
      "poe show .env": ["run", "read .env"],
      "poe all": ["run", "delete a", "delete b"],
      "poe test": ["unknown:task test"],
    },
  }),
  defineCommand({
    names: "makers",
    stopsAtOperand: true,
    options: "--makefile= --cwd=chdir --no-workspace --verbose|-v --quiet --loglevel|-l= --profile|-p=",
    effects: cargoMake,
    exampleFiles: {
      "Makefile.toml": '[tasks.a]\nscript = "rm a"\n[tasks.b]\ndependencies = ["a"]\ncommand = "rm"\nargs = ["b"]\n',
    },
    examples: {
      "makers b": ["run", "delete a", "delete b"],
      "makers test": ["unknown:task test"],
    },
  }),
];
