import { posix } from "node:path";
import { type Call, defineCommand } from "../../specs/spec.ts";
import { nearest } from "../shared.ts";
import { evaluate, type Justfile, type JustRecipe, parseJustfile } from "./justfile.ts";
import {
  arePlain,
  COMPUTED,
  enter,
  exporting,
  isNewStep,
  isShell,
  pasted,
  quoteValue,
  runRecipe,
  unread,
} from "./recipe.ts";

const NAMES = ["justfile", "Justfile", ".justfile", "JUSTFILE"];
const INTERPOLATION = /\{\{\{\{|\{\{((?:'[^']*'|"[^"]*"|[^'"}]|\}(?!\}))*)\}\}/g;

/** A justfile with its imports, and the folder in which its recipes run. */
interface Module {
  readonly file: string;
  readonly parts: ReadonlyMap<string, Justfile>;
  readonly cwd: string;
}

interface RecipeCall {
  readonly call: Call;
  readonly overrides: ReadonlyMap<string, string>;
  readonly done: Set<string>;
}

function load(call: Call, file: string, folder: string): Module | undefined {
  const parts = new Map<string, Justfile>();
  const files = new Set([file]);
  for (const path of files) {
    const text = call.disk.readText(path);
    if (text === undefined && (path === file || call.disk.kind(path))) return undefined;
    if (text === undefined) continue;
    const part = parseJustfile(text);
    parts.set(path, part);
    for (const name of part.imports)
      files.add(posix.resolve(posix.dirname(path), name.replace(/^~/, call.home ?? "~")));
  }
  const moved = lookUp({ parts }, "settings", "working-directory");
  return { file, parts, cwd: posix.resolve(folder, moved?.slice(1, -1) ?? ".") };
}

type Table = "settings" | "variables" | "aliases" | "modules";
const lookUp = ({ parts }: Pick<Module, "parts">, table: Table, name: string) =>
  [...parts.values()].map((part) => part[table].get(name)).find((value) => value !== undefined);

function findRecipe(module: Module, name: string | undefined): readonly [string, JustRecipe] | undefined {
  const wanted = name === undefined ? undefined : (lookUp(module, "aliases", name) ?? name);
  const all = [...module.parts].flatMap(([file, { recipes }]) => recipes.map((recipe) => [file, recipe] as const));
  if (wanted !== undefined) return all.find(([, recipe]) => recipe.name === wanted);
  return all.find(([, recipe]) => /\bdefault\b/.test(recipe.attributes)) ?? all[0];
}

function submodule(call: Call, module: Module, name: string): Module | undefined {
  const path = lookUp(module, "modules", name);
  if (path === undefined) return undefined;
  const base = posix.resolve(posix.dirname(module.file), path || name);
  const candidates = [`${base}.just`, base, ...["mod.just", ...NAMES].map((file) => `${base}/${file}`)];
  const file = candidates.find((candidate) => call.disk.kind(candidate) === "file");
  return file === undefined ? undefined : load(call, file, posix.dirname(file));
}

/** Evaluates an expression. `used` hears of each value that came from the command line. */
function valueOf(
  run: RecipeCall,
  module: Module,
  text: string,
  locals: ReadonlyMap<string, string>,
  used: (value: string) => void,
): string {
  const open = new Set<string>();
  const known = new Map<string, string>();
  const context = {
    folder: posix.dirname(module.file),
    home: run.call.home,
    environment: (name: string) => {
      const word = run.call.variable(name);
      if (word) used(pasted(word));
      const value = word ?? run.call.inherited(name);
      return value && pasted(value);
    },
    variable(name: string): string {
      const given = (open.size === 0 ? locals.get(name) : undefined) ?? run.overrides.get(name);
      if (given !== undefined) used(given);
      const expression = lookUp(module, "variables", name);
      if (given !== undefined || expression === undefined || open.has(name) || open.size > 32) return given ?? COMPUTED;
      open.add(name);
      const value = known.get(name) ?? evaluate(expression, context);
      known.set(name, value);
      open.delete(name);
      return value;
    },
  };
  return evaluate(text, context);
}

/** Backticks run wherever they stand, and those of variables before any recipe. */
function runBackticks(call: Call, file: string, cwd: string, text: string): void {
  for (const [, long, short] of text.matchAll(/'[^']*'|"(?:[^"\\]|\\.)*"|```([^]*?)```|`([^`]*)`/g)) {
    const body = long ?? short;
    if (body !== undefined) runRecipe(call, { file, body, cwd });
  }
  if (/\b(shell|read)\s*\(/.test(text)) call.opaque("runs a command that its justfile computes");
}

function follow(
  run: RecipeCall,
  module: Module,
  [file, recipe]: readonly [string, JustRecipe],
  args: readonly string[],
  foreign: boolean,
): void {
  const { call, done } = run;
  if (!isNewStep(call, done, [file, recipe.name, recipe.attributes, args])) return;

  const locals = new Map<string, string>();
  let altered = false;
  const value = (text: string) => {
    runBackticks(call, file, module.cwd, text);
    return valueOf(
      run,
      module,
      text,
      locals,
      (used) => (altered ||= (foreign || run.overrides.size > 0) && !arePlain([used])),
    );
  };
  recipe.parameters.forEach(({ name, variadic, fallback }, index) => {
    const given = args.slice(index, variadic ? undefined : index + 1);
    locals.set(name, given.length > 0 || fallback === undefined ? given.join(" ") : value(fallback));
  });
  for (const dependency of recipe.dependencies) {
    const words = [dependency.name, ...dependency.args.map(value)];
    start(run, module, words, altered);
  }

  const exportsAll = lookUp(module, "settings", "export") !== undefined;
  const names = [...module.parts.values()].flatMap((part) => (exportsAll ? [...part.variables.keys()] : part.exported));
  const own = recipe.parameters.filter(({ exported }) => exported || exportsAll).map(({ name }) => name);
  const positional = `${lookUp(module, "settings", "positional-arguments") ?? ""}${recipe.attributes}`;
  const numbered = /true|positional-arguments/.test(positional) && args.length > 0;
  const settings = exporting([...names, ...own].map((name) => [name, value(name)]));
  const prelude = settings + (numbered ? `set -- ${args.map(quoteValue).join(" ")}\n` : "");
  const alteredAll: boolean = altered || (numbered && foreign && !arePlain(args));

  const moved = /working-directory(?:\(|: *)["']([^"']*)/.exec(recipe.attributes)?.[1];
  const cwd = recipe.attributes.includes("no-cd") ? (call.cwd ?? null) : posix.resolve(module.cwd, moved ?? ".");
  const script = /\bscript\b(?:\(["']([^"']*))?/.exec(recipe.attributes);
  const whole = script !== null || recipe.lines[0]?.startsWith("#!");
  const configured = /["']([^"']*)/.exec(
    lookUp(module, "settings", script ? "script-interpreter" : "shell") ?? "",
  )?.[1];
  const interpreter = (whole && !script ? recipe.lines[0] : script?.[1]) ?? configured ?? "sh";
  if (!isShell(interpreter)) return call.task(recipe.name, [], file);

  for (const line of whole ? [recipe.lines.join("\n")] : recipe.lines) {
    altered = alteredAll;
    const text = line.replace(/^[@-]+/, "").replace(INTERPOLATION, (_, code?: string) => (code ? value(code) : "{{"));
    runRecipe(call, { file, body: prelude + text, cwd, altered });
  }
}

/** Runs the recipe that the words begin with, and gives back the words that it did not take. */
function start(run: RecipeCall, module: Module, words: readonly string[], foreign: boolean): readonly string[] {
  const [path, ...rest] = words;
  const [name, ...inner] = path?.split("::") ?? [];
  const child = name === undefined ? undefined : submodule(run.call, module, name);
  if (child) return start(run, begin(run.call, child), [...inner, ...rest], foreign);

  const found = findRecipe(module, name);
  if (!found) {
    run.call.task(path ?? "default", [], module.file);
    return [];
  }
  const { parameters } = found[1];
  const count = parameters.some(({ variadic }) => variadic) ? rest.length : parameters.length;
  // Attributes such as `[linux]` allow several recipes of one name.
  for (const recipe of module.parts.get(found[0])?.recipes.filter((other) => other.name === found[1].name) ?? []) {
    if (!recipe.attributes.includes("[windows]"))
      follow(run, module, [found[0], recipe], rest.slice(0, count), foreign);
  }
  return rest.slice(count);
}

function begin(call: Call, module: Module): Module {
  for (const [file, part] of module.parts) {
    enter(call, file);
    if (!part.complete) unread(call, file, "has a justfile line that cannot be read");
    for (const expression of part.variables.values()) runBackticks(call, file, module.cwd, expression);
  }
  return module;
}

function effects(call: Call): void {
  const chosen = call.value("--justfile");
  const file = chosen ? call.resolve(chosen) : nearest(call, ...NAMES);
  if (call.has("--fmt") && !call.has("--check")) return call.write(file ?? "justfile", "edit");
  if (call.has("--list", "--summary", "--show", "--dump", "--variables", "--groups", "--dry-run", "--fmt")) {
    return call.read(chosen ?? file ?? "justfile");
  }
  const first = call.operands.findIndex(({ text }) => !/^[\w-]+=/.test(text));
  const [assignments, words] =
    first < 0 ? [call.operands, []] : [call.operands.slice(0, first), call.operands.slice(first)];
  for (const word of call.operands)
    if (!word.literal && word.content?.kind !== "token") call.opaque("pastes a computed value into a recipe", word);
  const folder = call.value("--working-directory");
  const module = file ? load(call, file, (folder && call.resolve(folder)) ?? posix.dirname(file)) : undefined;
  if (!module && (file || chosen)) return call.unknown("runs a justfile that cannot be read");
  if (!module) return call.task(words[0] ?? "default", words.slice(1));

  const pairs = assignments.map(
    (word) => [word.text.split("=", 1)[0] ?? "", pasted(word).replace(/^[\w-]+=/, "")] as const,
  );
  const run = { call, overrides: new Map(pairs), done: new Set<string>() };
  begin(call, module);
  let rest: readonly string[] = words.map(pasted);
  do rest = start(run, module, rest, true);
  while (rest.length > 0);
}

export const just = defineCommand({
  names: "just",
  traits: ["runner"],
  stopsAtOperand: true,
  options: `--justfile|-f= --working-directory|-d=list --list|-l --summary --show|-s= --dump --dump-format= --variables --groups
    --dry-run|-n --fmt --check --unstable --unsorted|-u --quiet|-q --verbose|-v --yes --color= --no-dotenv --no-deps --timestamp
    --list-heading= --list-prefix= --list-submodules --no-aliases --set==! --command|-c! --shell=! --evaluate! --choose!`,
  effects,
  exampleFiles: {
    justfile: `set shell := ["bash", "-cu"]
out := "dist" / "web" # built files
alias c := clean
mod docs

# Shows the notes
default:
    @cat notes.md

[group('upkeep')]
clean dir=out: (stamp "cleaned")
    rm -rf {{ dir }}

stamp name:
    #!/usr/bin/env bash
    cd logs && touch {{name}}

call *args:
    {{args}}
`,
    "docs/mod.just": "wipe:\n  rm site.html\n",
  },
  examples: {
    just: ["run", "read notes.md"],
    "just --list": ["read justfile"],
    "just c": ["run", "write:create logs/cleaned", "delete dist/web/**"],
    "just clean src default": ["run", "write:create logs/cleaned", "delete src/**", "read notes.md"],
    "just out=lib clean": ["run", "write:create logs/cleaned", "delete lib/**"],
    "just call frobnicate": ["run", "unknown"],
    "just docs::wipe": ["run", "run docs", "delete docs/site.html"],
  },
});
