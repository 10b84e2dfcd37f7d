import { posix } from "node:path";
import { fieldsOf, globTest } from "@piexis/shared";
import type { Call, Word } from "../../specs/spec.ts";
import { asItems, asScalar, type Document, readToml } from "./documents.ts";
import { arePlain, COMPUTED, enter, exporting, isNewStep, isShell, pasted, quoteValue, runRecipe } from "./recipe.ts";

/** The strongest first. */
const CONFIGS = [
  "mise.local.toml",
  ".mise.local.toml",
  "mise.toml",
  ".mise.toml",
  "mise/config.toml",
  ".mise/config.toml",
  ".config/mise.toml",
  ".config/mise/config.toml",
];
const TASK_FOLDERS = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
const MARKERS = [
  "mise.toml",
  ".mise.toml",
  "mise.local.toml",
  ".mise.local.toml",
  "mise-tasks",
  ".mise-tasks",
  ".mise",
  ".config/mise",
  ".config/mise.toml",
  "mise/config.toml",
];
const MAX_TASKS = 2000;

interface Task {
  readonly name: string;
  readonly file: string;
  readonly root: string;
  /** `undefined` for a task that is a file of its own. */
  readonly fields: Document | undefined;
  readonly variables: Document;
}

interface Project {
  readonly configs: ReadonlyMap<string, Document | undefined>;
  readonly root: string;
}

/** The nearest folder with mise files. */
export function findProject(call: Call, from: string | undefined): Project | undefined {
  const marker = from === undefined ? undefined : call.disk.findUp(from, MARKERS);
  const name = marker && MARKERS.toReversed().find((one) => marker.endsWith(`/${one}`));
  if (!marker || !name) return undefined;
  const root = marker.slice(0, -name.length - 1) || "/";
  const files = CONFIGS.map((config) => posix.join(root, config)).filter((file) => call.disk.kind(file) === "file");
  return { root, configs: new Map(files.map((file) => [file, readToml(call, file)])) };
}

function fileTasks(
  call: Call,
  folder: string,
  prefix: readonly string[],
  add: (name: string, file: string) => void,
): void {
  if (prefix.length > 4) return;
  for (const entry of call.disk.list(folder) ?? []) {
    const path = `${folder}/${entry}`;
    if (call.disk.kind(path) === "directory") fileTasks(call, path, [...prefix, entry], add);
    else add((entry === "_default" ? prefix : [...prefix, entry.replace(/(?<=.)\.\w+$/, "")]).join(":"), path);
  }
}

function tasksOf(call: Call, { root, configs }: Project): Task[] {
  const tasks: Task[] = [];
  const documents = [...configs.values()];
  const variables = Object.fromEntries(
    documents.toReversed().flatMap((one) => Object.entries(fieldsOf(one?.["vars"]))),
  );
  const addTable = (file: string, table: unknown) => {
    for (const [name, value] of Object.entries(fieldsOf(table))) {
      const fields = typeof value === "string" || Array.isArray(value) ? { run: value } : fieldsOf(value);
      tasks.push({ name, file, root, fields, variables });
    }
  };
  for (const [file, document] of configs) addTable(file, document?.["tasks"]);
  const includes = documents.flatMap((one) => asItems(fieldsOf(one?.["task_config"])["includes"]).map(asScalar));
  for (const include of includes.length > 0 ? includes : TASK_FOLDERS) {
    const path = posix.resolve(root, include ?? ".");
    if (path.endsWith(".toml")) addTable(path, readToml(call, path));
    else fileTasks(call, path, [], (name, file) => tasks.push({ name, file, root, fields: undefined, variables }));
  }
  return tasks;
}

/** The `#MISE key=value` lines of a file task. Only lists of names and single strings matter here. */
function headerOf(call: Call, file: string): Document {
  const lines = (call.disk.readText(file) ?? "").matchAll(/^(?:#|\/\/) ?\[?MISE\]? +(\w+) *= *(\[[^\]]*\]|.*)/gim);
  return Object.fromEntries(
    [...lines].map(([, key, value = ""]) => [
      key,
      [...value.matchAll(/"([^"]*)"|'([^']*)'/g)].map((match) => match[1] ?? match[2]),
    ]),
  );
}

const TEMPLATE = /\{\{-?\s*([^]*?)\s*-?\}\}|\{%[^]*?%\}/g;
const ARGUMENT = /\b(arg|option|flag)\(|\busage\./;

/** Fills in a Tera template. Tags are dropped, so that every arm of a condition stays. */
function render(call: Call, task: Task, template: string, args: readonly Word[]): string {
  if (/\{[{%][^}]*\b(exec|read_file)\(/.test(template)) call.opaque("runs a command from a template");
  return template.replace(TEMPLATE, (_, code?: string) => {
    if (code === undefined) return "\n";
    if (code === "config_root") return task.root;
    if (code === "cwd") return call.cwd ?? COMPUTED;
    if (/^env\.\w+$/.test(code)) return `\${${code.slice(4)}}`;
    const [, setting, fallback] = /^get_env\(name=["'](\w+)["'], *default=["']([\w ./=-]*)["']\)$/.exec(code) ?? [];
    if (setting !== undefined && !call.variable(setting) && !call.inherited(setting))
      return `\${${setting}:-${fallback}}`;
    if (code.startsWith("arg(") && template.match(/\barg\(/g)?.length === 1) {
      return args.length > 0
        ? args.map(pasted).map(quoteValue).join(" ")
        : (/default *= *["']([^"']*)/.exec(code)?.[1] ?? "");
    }
    const value = code.startsWith("vars.") ? asScalar(task.variables[code.slice(5)]) : undefined;
    return value === undefined || value.includes("{{") ? COMPUTED : value;
  });
}

/** The variable of a task that declares one argument, as long as no flag is given. */
function usageOf(usage: string, args: readonly Word[]): Record<string, string> {
  const declared = [...usage.matchAll(/^(?:#USAGE)?[ \t]*arg +"[<[]([\w-]+)(.*)/gm)];
  const [, name, rest = ""] = declared[0] ?? [];
  if (name === undefined || declared.length > 1 || args.some((word) => !word.literal || word.text.startsWith("-")))
    return {};
  const value = args.length > 0 ? args.map(pasted).join(" ") : (/default="([^"]*)/.exec(rest)?.[1] ?? "");
  return { [`usage_${name.replaceAll("-", "_")}`]: value };
}

/** Follows the tasks of one command line, each of them once. */
export function miseTasks(call: Call) {
  const loaded: Task[] = [];
  const done = new Set<string>();
  const entered = new Set<string>();
  let next = call.cwd;

  /** The tasks that a name or a pattern stands for. Folders above are read only if the nearer ones have none. */
  function find(name: string): Task[] {
    const matches = /[*?{]/.test(name) ? globTest(name.replaceAll(":", "/").replace(/\*$/, "*{,/**}")) : undefined;
    for (;;) {
      const named = loaded.filter((task) => task.name === name || matches?.(task.name.replaceAll(":", "/")));
      if (named.length > 0) return named;
      const aliased = loaded.filter((task) => asItems(settingsOf(task)["alias"]).includes(name));
      const project = aliased.length > 0 ? undefined : findProject(call, next);
      if (!project) return aliased;

      loaded.push(...tasksOf(call, project));
      next = project.root === "/" ? undefined : posix.dirname(project.root);
    }
  }

  function run(name: Word | string, args: readonly Word[]): void {
    const known = typeof name === "string" ? name : name.literal ? name.text : "";
    const tasks = known === "" ? [] : find(known);
    if (tasks.length === 0 && !known.includes("*")) call.task(name, args);
    for (const task of tasks) follow(task, args);
  }

  const settingsOf = (task: Task): Document => task.fields ?? headerOf(call, task.file);

  function depend(entry: unknown): void {
    const fields = fieldsOf(entry);
    for (const line of [asScalar(entry) ?? fields["task"], ...asItems(fields["tasks"])].map(asScalar)) {
      const [name, ...args] = line?.split(/\s+/).filter((word) => !/^[A-Z_]+=/.test(word)) ?? [];
      const words = [...args, ...asItems(fields["args"]).map((arg) => asScalar(arg) ?? "")].map((text) =>
        call.computed(text.includes("{{") ? { kind: "unknown" } : { kind: "text", text }),
      );
      if (name) run(name, words);
    }
  }

  function follow(task: Task, args: readonly Word[]): void {
    if (!isNewStep(call, done, [task.file, task.name, args.map(({ text }) => text)], MAX_TASKS)) return;

    const fields = settingsOf(task);
    const text = (name: string) => asScalar(asItems(fields[name])[0]);
    const folder = render(call, task, text("dir") ?? ".", []);
    const cwd = folder.includes("$") ? null : posix.resolve(task.root, folder.replace(/^~/, call.home ?? "~"));
    for (const entry of asItems(fields["depends"])) depend(entry);

    const script = task.fields ? text("file") : task.file;
    if (script !== undefined) {
      const path = posix.resolve(task.root, script);
      call.exec([path, ...args], { cwd, environment: usageOf(call.disk.readText(path) ?? "", args) });
    } else if (!entered.has(task.file)) enter(call, task.file);
    entered.add(task.file);
    const settings = Object.entries(fieldsOf(task.fields?.["env"])).map(
      ([name, value]) => [name, render(call, task, asScalar(value) ?? COMPUTED, [])] as const,
    );
    const usage = Object.entries(usageOf(text("usage") ?? "", args)).map(
      ([name, value]) => `${name}=${quoteValue(value)}\n`,
    );
    const steps = asItems(task.fields?.["run"]);
    for (const [index, step] of steps.entries()) {
      if (typeof step !== "string") depend(step);
      else if (!isShell(step.startsWith("#!") ? step : (text("shell") ?? "sh"))) call.task(task.name, args, task.file);
      else {
        const takes = ARGUMENT.test(step) || fields["usage"] !== undefined;
        const last = index === steps.length - 1;
        const passing =
          takes || !last
            ? {}
            : step.startsWith("#!")
              ? { args: [call.computed({ kind: "label" }), ...args] }
              : { append: args };
        const body = exporting(settings) + usage.join("") + render(call, task, step, args).trimEnd();
        runRecipe(call, { file: task.file, body, cwd, altered: takes && !arePlain(args.map(pasted)), ...passing });
      }
    }
    for (const entry of asItems(fields["depends_post"])) depend(entry);
  }

  return { find, run };
}
