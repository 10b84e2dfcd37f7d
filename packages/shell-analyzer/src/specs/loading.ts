/** Environment files that are put into an environment. Their values steer the analysis, and never leave it. */
import { posix } from "node:path";
import { parseEnv } from "node:util";
import type { Loaded, State } from "../bash/state.ts";
import type { Step } from "../bash/step.ts";
import { STEERS_ZSH, withVariable } from "../bash/variables.ts";
import type { ShellWord } from "../model/word.ts";
import { steersPrograms } from "./environment.ts";
import type { Paths } from "./paths.ts";

/** Every change to such a file is held, but for a copy of its template. */
const GUARDED_NAME = /\/\.env(?:\.(?:local|test|testing|dev|development))*$/;
const REFERENCE = String.raw`\$(?:\w+|\{\w+(?::?-[\w./:@-]*)?\})`;
const VALUE = String.raw`(?:'[^']*'|"(?:[^"$\x60\\]|\\[^]|${REFERENCE})*"|[^\s'"$\x60\\;&|<>()]|${REFERENCE})*`;
const ASSIGNMENT = String.raw`[ \t]*(?:(export[ \t]+)?([A-Za-z_]\w*)=${VALUE}(?=\s|$)[ \t]*)?(?:#.*)?\r?(?:\n|$)`;

/** The names that a shell would set from a text, each with whether it is exported. `undefined` if it would do more. */
export function assignmentsIn(text: string): Map<string, boolean> | undefined {
  const names = new Map<string, boolean>();
  let end = 0;
  for (const { 0: line, 1: exported, 2: name } of text.matchAll(new RegExp(ASSIGNMENT, "gy"))) {
    if (name !== undefined) names.set(name, exported !== undefined || names.get(name) === true);
    end += line.length;
  }
  return end === text.length ? names : undefined;
}

/** What a file may hold by now: nothing if it is missing, and `undefined` if that cannot be known. */
export function textToLoad({ run: { disk } }: Step, path: string): string | undefined {
  const copied = disk.sources(path).filter(({ how }) => how === "copy");
  if (!disk.changed(path)) return disk.kind(path) === undefined ? "" : disk.readText(path);
  const [only] = copied;
  const isFresh = only && copied.length === 1 && GUARDED_NAME.test(path) && !disk.existed(path);
  return isFresh && !disk.changed(only.path) ? disk.readText(only.path) : undefined;
}

/** Adds `load`, and puts the file's variables into the step's state. A shell gives the `names` that it sets. */
export function loadFile(
  step: Step,
  paths: Paths,
  file: ShellWord,
  { overrides = false, names }: { overrides?: boolean; names?: ReadonlyMap<string, boolean> } = {},
): void {
  const path = paths.resolve(file);
  const text = path === undefined ? undefined : textToLoad(step, path);
  if (path === undefined || text === undefined) {
    paths.look("read", file);
    return step.add({ kind: "unknown", note: `loads ${file.text}, whose variables cannot be known` }, file.span);
  }
  step.add({ kind: "load", path }, file.span);
  const values = parseEnv(text);
  // Loaders differ in what they take for an assignment, so every name that one of them might take counts.
  const spelt = Array.from(text.matchAll(/^\s*(?:export\s+)?["']?(\w+)["']?\s*(?:=|: )/gm), ([, name = ""]) => name);
  const all = [...new Set([...spelt, ...Object.keys(values), ...(names?.keys() ?? [])])];
  const inZsh = overrides && step.frame.shell === "zsh";
  const steering = all.find((name) => steersPrograms(name, values[name]) || (inZsh && STEERS_ZSH.test(name)));
  if (steering !== undefined) {
    const note = `takes ${steering} from ${posix.basename(path)}, which could change what programs do`;
    step.add({ kind: "unknown", note }, file.span);
  }
  const unexported = all.filter((name) => names?.get(name) === false && !step.state.options.includes("allexport"));
  const loaded = { file: path, values: Object.fromEntries(all.map((name) => [name, values[name] ?? ""])) };
  step.state = withLoaded(step.state, { ...loaded, overrides, unexported });
}

export function withLoaded(state: State, loaded: Loaded): State {
  const replaced = loaded.overrides ? Object.keys(loaded.values).filter((name) => state.variables.has(name)) : [];
  const wasExported = (name: string) => state.variables.get(name)?.exported === true;
  const added = { ...loaded, unexported: loaded.unexported.filter((name) => !wasExported(name)) };
  const cleared = replaced.reduce((before, name) => withVariable(before, name, undefined), state);
  return { ...cleared, loaded: [...state.loaded.filter(({ file }) => file !== loaded.file), added] };
}
