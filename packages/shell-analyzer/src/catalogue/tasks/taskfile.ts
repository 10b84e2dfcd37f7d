import { posix } from "node:path";
import { fieldsOf } from "@piexis/shared";
import { type Call, defineCommand } from "../../specs/spec.ts";
import { nearest } from "../shared.ts";
import { asItems, asScalar, type Document, readYaml } from "./documents.ts";
import { arePlain, COMPUTED, enter, exporting, isNewStep, pasted, quoteValue, runRecipe } from "./recipe.ts";

const NAMES = ["", ".dist"].flatMap((dist) =>
  ["yml", "yaml"].flatMap((extension) => [`Taskfile${dist}.${extension}`, `taskfile${dist}.${extension}`]),
);

interface Taskfile {
  readonly file: string;
  readonly document: Document;
  readonly cwd: string;
  readonly variables: Variables;
  readonly parent?: Taskfile;
}

/** `foreign` marks a value that came from the command line and could name a program. */
type Variables = ReadonlyMap<string, { readonly text: string; readonly foreign: boolean }>;

const own = (text: string) => ({ text, foreign: false });

const CONDITION = /\{\{-?\s*if\s[^}]*\}\}((?:(?!\{\{-?\s*(?:if|range|with)\s)[^])*?)\{\{-?\s*end\s*-?\}\}/;
const MAX_ARMS = 32;

/** A template with each choice of the arms of its conditions. Those that are left over come out as computed. */
function arms(template: string): string[] {
  const texts = [template];
  for (let at = 0; at < texts.length && texts.length < MAX_ARMS;) {
    const text = texts[at] ?? "";
    const body = CONDITION.exec(text)?.[1];
    if (body === undefined) at++;
    else {
      const choices = body.split(/\{\{-?\s*else\b[^}]*\}\}/);
      if (!/\{\{-?\s*else\s*-?\}\}/.test(body)) choices.push("");
      texts.splice(at, 1, ...choices.map((choice) => text.replace(CONDITION, () => choice)));
    }
  }
  return texts;
}

/** Fills in a Go template. Whatever is not a plain variable is computed. */
function render(template: string, variables: Variables): { text: string; foreign: boolean } {
  let foreign = false;
  const text = template.replace(/\{\{-?\s*([^]*?)\s*-?\}\}/g, (_, code: string) => {
    for (const [, name = ""] of code.matchAll(/\.(\w+)/g)) foreign ||= variables.get(name)?.foreign ?? false;
    if (code === "exeExt") return "";
    const simple =
      /^\.(?<name>\w+)(?:\s*\|\s*default\s+"(?<or>[^"]*)")?$/.exec(code) ??
      /^default\s+"(?<or>[^"]*)"\s+\.(?<name>\w+)$/.exec(code);
    if (!simple?.groups) return COMPUTED;
    return variables.get(simple.groups["name"] ?? "")?.text || (simple.groups["or"] ?? "");
  });
  return { text: text.length > 65_536 ? COMPUTED : text, foreign };
}

/** Adds a `vars` or `env` block, and judges the commands that its dynamic values run. */
function define(
  call: Call,
  { file, cwd }: Pick<Taskfile, "file" | "cwd">,
  block: unknown,
  outer: Variables,
): Variables {
  const variables = new Map(outer);
  for (const [name, value] of Object.entries(fieldsOf(block))) {
    const command = asScalar(fieldsOf(value)["sh"]);
    const { text, foreign } = render(command ?? asScalar(value) ?? COMPUTED, variables);
    if (command !== undefined) runRecipe(call, { file, body: text, cwd, altered: foreign });
    variables.set(name, { text: command === undefined ? text : COMPUTED, foreign });
  }
  return variables;
}

function load(
  call: Call,
  path: string,
  cwd: string | undefined,
  outer: Variables,
  given: Variables,
): Taskfile | undefined {
  const file = [path, ...NAMES.map((name) => `${path}/${name}`)].find((one) => call.disk.kind(one) === "file");
  const document = file === undefined ? undefined : readYaml(call, file);
  if (file === undefined || !document) return undefined;
  const folder = posix.dirname(file);
  const place = { file, cwd: cwd ?? folder };
  enter(call, file);
  const special: Variables = new Map([["ROOT_DIR", own(folder)], ...outer, ["TASKFILE_DIR", own(folder)], ...given]);
  return { ...place, document, variables: new Map([...define(call, place, document["vars"], special), ...given]) };
}

interface TaskCall {
  readonly call: Call;
  readonly given: Variables;
  readonly done: Set<string>;
}

function included(run: TaskCall, parent: Taskfile, entry: unknown): Taskfile | undefined {
  const { taskfile, dir, vars } = fieldsOf(entry);
  const resolve = (path: string) => posix.resolve(posix.dirname(parent.file), render(path, parent.variables).text);
  const [path, folder] = [asScalar(entry) ?? asScalar(taskfile) ?? "", asScalar(dir)];
  const given = new Map([...define(run.call, parent, vars, new Map()), ...run.given]);
  const child = load(
    run.call,
    resolve(path),
    folder === undefined ? parent.cwd : resolve(folder),
    parent.variables,
    given,
  );
  return child && { ...child, parent };
}

/** `false` if there is no such task. */
function start(run: TaskCall, taskfile: Taskfile, name: string, passed: Variables): boolean {
  if (name.startsWith(":"))
    return start(run, taskfile.parent ?? taskfile, taskfile.parent ? name : name.slice(1), passed);
  if (!isNewStep(run.call, run.done, [taskfile.file, name, [...passed]])) return true;
  const named = (wanted: string, [key, entry]: [string, unknown]) =>
    [key, ...asItems(fieldsOf(entry)["aliases"])].includes(wanted);
  const task = Object.entries(fieldsOf(taskfile.document["tasks"])).find((entry) => named(name, entry));
  if (task) {
    follow(run, taskfile, task[1], new Map([...passed, ["TASK", own(task[0])]]));
    return true;
  }
  const [namespace = "", ...rest] = name.split(":");
  return Object.entries(fieldsOf(taskfile.document["includes"])).some((entry) => {
    const flat = fieldsOf(entry[1])["flatten"] === true;
    const child = flat || named(namespace, entry) ? included(run, taskfile, entry[1]) : undefined;
    return child !== undefined && start(run, child, flat ? name : rest.join(":") || "default", passed);
  });
}

function follow(run: TaskCall, taskfile: Taskfile, definition: unknown, passed: Variables): void {
  const { call } = run;
  const task =
    typeof definition === "string" || Array.isArray(definition) ? { cmds: definition } : fieldsOf(definition);
  const field = (name: string) => asItems(fieldsOf(task)[name]);
  const variables = define(call, taskfile, field("vars")[0], new Map([...taskfile.variables, ...passed]));
  const folder = render(asScalar(field("dir")[0]) ?? ".", variables).text;
  const cwd = /[$]/.test(folder) ? null : posix.resolve(taskfile.cwd, folder.replace(/^~/, call.home ?? "~"));
  const block = { ...fieldsOf(taskfile.document["env"]), ...fieldsOf(field("env")[0]) };
  const environment = [...define(call, taskfile, block, variables)].filter(([name]) => name in block);
  const prelude = exporting(environment.map(([name, { text }]) => [name, text]));

  const step = (entry: unknown, isTask: boolean, scope: Variables): void => {
    const fields = fieldsOf(entry);
    if (fields["for"] !== undefined) {
      const items = Array.isArray(fields["for"]) ? fields["for"].map((item) => asScalar(item) ?? COMPUTED) : [COMPUTED];
      const name = asScalar(fieldsOf(fields["for"])["as"]) ?? "ITEM";
      return items.forEach((item) => step({ ...fields, for: undefined }, isTask, new Map(scope).set(name, own(item))));
    }
    const other = asScalar(fields["task"]) ?? (isTask ? asScalar(entry) : undefined);
    const command = other === undefined ? (asScalar(entry) ?? asScalar(fields["cmd"] ?? fields["sh"])) : undefined;
    if (other !== undefined) {
      const name = render(other, scope).text;
      const vars = [...define(call, taskfile, fields["vars"], scope)].filter(
        ([key]) => key in fieldsOf(fields["vars"]),
      );
      if (!start(run, taskfile, name, new Map(vars))) call.task(name, [], taskfile.file);
    } else if (command !== undefined) {
      for (const { text, foreign } of arms(command).map((arm) => render(arm, scope))) {
        const altered = foreign || environment.some(([, value]) => value.foreign);
        runRecipe(call, { file: taskfile.file, body: prelude + text, cwd, altered });
      }
    }
    for (const more of [fields["if"], fields["defer"]]) if (more !== undefined) step(more, false, scope);
  };
  for (const entry of field("deps")) step(entry, true, variables);
  for (const entry of ["if", "preconditions", "status", "cmds", "cmd"].flatMap(field)) step(entry, false, variables);
}

function effects(call: Call): void {
  const words = call.operands.slice(0, call.dashes);
  const args = call.operands.slice(words.length).map(pasted);
  const given = new Map([["CLI_ARGS", { text: args.map(quoteValue).join(" "), foreign: !arePlain(args) }]]);
  for (const word of words.filter(({ prefix }) => prefix.includes("="))) {
    const text = pasted(call.slice(word, word.text.indexOf("=") + 1));
    if (!word.literal || text.includes("{{")) call.opaque("pastes a computed value into a task", word);
    given.set(word.text.slice(0, word.text.indexOf("=")), { text, foreign: !arePlain([text]) });
  }
  const names = words.filter(({ prefix }) => !prefix.includes("="));
  const chosen = call.value("--taskfile");
  const file = chosen ? call.resolve(chosen) : nearest(call, ...NAMES);
  if (call.has("--list", "--list-all") && !call.has("--json")) return call.read(chosen ?? file ?? "Taskfile.yml");

  const outer = new Map([
    ["USER_WORKING_DIR", own(call.cwd ?? COMPUTED)],
    ["HOME", own(call.home ?? COMPUTED)],
  ]);
  const taskfile = file
    ? load(call, file, call.has("--dir") && chosen ? call.cwd : undefined, outer, given)
    : undefined;
  if (!taskfile && (file || chosen)) return call.unknown("runs a Taskfile that cannot be read");
  const run = { call, given, done: new Set<string>() };
  for (const word of names.length > 0 ? names : ["default"]) {
    const name = typeof word === "string" ? word : pasted(word);
    if (!taskfile || !start(run, taskfile, name, new Map()))
      call.task(word, call.operands.slice(words.length), taskfile?.file);
  }
}

export const task = defineCommand({
  names: "task go-task",
  traits: ["runner"],
  options: `--dir|-d=chdir --taskfile|-t= --list|-l --list-all|-a --json|-j --summary --dry|-n --status --force|-f --parallel|-p
    --concurrency|-C= --silent|-s --verbose|-v --watch|-w --yes|-y --color|-c[=] --output|-o= --exit-code|-x --sort= --global|-g!`,
  effects,
  exampleFiles: {
    "Taskfile.yml": `version: "3"
includes:
  docs: { taskfile: ./docs, dir: ./docs }
vars:
  OUT: dist
tasks:
  default: cat notes.md
  clean:
    aliases: [c]
    deps: [docs:wipe]
    cmds:
      - rm -rf '{{.OUT}}' {{.CLI_ARGS}}
      - defer: { task: default }
  either: "{{if .DRY}}echo {{end}}rm {{if .A}}a{{else}}b{{end}}"
`,
    "docs/Taskfile.yml": "version: '3'\ntasks:\n  wipe:\n    cmd: rm site.html\n",
  },
  examples: {
    task: ["run", "read notes.md"],
    "task either": ["run", "delete a", "delete b"],
    "task --list": ["read Taskfile.yml"],
    "task docs:wipe": ["run", "run docs", "delete docs/site.html"],
    "task c OUT=lib -- src": [
      "run",
      "run docs",
      "delete docs/site.html",
      "delete lib/**",
      "delete src/**",
      "read notes.md",
    ],
  },
});
