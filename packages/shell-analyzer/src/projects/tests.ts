import type { Step } from "../bash/step.ts";
import { knownText } from "../model/word.ts";
import type { Call } from "../specs/spec.ts";
import { checkDatabases, type Environment } from "./databases.ts";
import { testRunnerOf } from "./test-runners.ts";

const TAKES_VARIABLES = /^(?:g?make|rake|rails)$/;

/** The variables that a command's words set: `-Da.b=c` and `--env=c`, and for the programs that take it so, `A=c`. */
function setByWords(words: readonly string[]): string[][] {
  const pattern = TAKES_VARIABLES.test(words[0] ?? "")
    ? /\0(\w+)=([^\0]*)/g
    : /\0(?:-D|--(?=env\b))([\w.]+)[=\0]([^\0]*)/g;
  const text = words.join("\0");
  const found = text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
  return found.map(([, name = "", value = ""]) => [name.toUpperCase().replaceAll(".", "_"), value]);
}

function environmentOf({ state, run, command }: Step): Environment {
  const chosen: Record<string, string> = {};
  let inherited = run.env ?? {};
  let loaded: Environment["loaded"] = {};
  for (const { values, overrides, unexported } of state.loaded) {
    const reaches = (name: string) =>
      !unexported.includes(name) || name in inherited || state.variables.get(name)?.exported === true;
    const taken = Object.entries(values).filter(([name]) => reaches(name) && (overrides || !(name in inherited)));
    loaded = { ...loaded, ...Object.fromEntries(taken) };
    inherited = { ...inherited, ...loaded };
  }
  for (const [name, variable] of state.variables) {
    if (!variable.inherited && !variable.value) inherited = { ...inherited, [name]: undefined };
    else if (!variable.inherited && variable.exported) chosen[name] = knownText(variable.value ?? []) ?? "";
  }
  const byWords = [...command.via, command].flatMap(({ words }) => setByWords(words));
  return { chosen: { ...chosen, ...Object.fromEntries(byWords) }, inherited, loaded };
}

/** Adds what a command's tests would do to a database. Says whether it runs any. */
export function checkTests(step: Step, call: Call): boolean {
  const isUnread = step.actions.some(({ kind }) => kind === "unknown");
  const mayRunTests = isUnread || (!step.launches && step.actions.some(({ kind }) => kind === "run"));
  const runner = mayRunTests ? testRunnerOf(step.command, isUnread) : undefined;
  if (runner) checkDatabases(call, runner, environmentOf(step));
  return runner !== undefined;
}
