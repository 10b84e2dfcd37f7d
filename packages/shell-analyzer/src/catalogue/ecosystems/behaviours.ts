import { isWithin } from "@piexis/shared";
import type { Behaviour, Call, Role, ShellWord, Shorthand, Word } from "../../specs/spec.ts";
import { textOf } from "../shared.ts";

/** Loads the project's code. Its operands are tests, sources or names within the project. */
export const RUNS = { does: "run", operands: "code", otherOptions: "checked" } as const satisfies Behaviour;
/** Loads the project's code or settings, and takes its operands as data. */
export const CHECKS = { does: "run", operands: "checked", otherOptions: "checked" } as const satisfies Behaviour;
/** Prints facts about the project or the toolchain. */
export const QUERY = { does: "nothing", operands: "text", otherOptions: "checked" } as const satisfies Behaviour;

/** Starts its operands as a command. */
export const WRAPS: Behaviour = { stopsAtOperand: true, effects: (call) => call.exec(call.operands) };

export const texts = (words: readonly Word[]): string[] => words.map(textOf);

export const isWithinCwd = ({ cwd }: Call, path: string): boolean => cwd !== undefined && isWithin(path, cwd);

/** Runs the code given with `-e`, or else the file that is the first operand, or else the standard input. */
export function runSource(call: Call): void {
  const [file, ...args] = call.operands;
  if (file === undefined || call.has("-e")) call.inline(call.value("-e"), call.operands);
  else call.interpret(file, args);
}

/** A `before` step for programs where one of `flags`, given alone, only prints. The flags must be listed options. */
export const alone =
  (...flags: string[]) =>
  ({ words }: Call): false | undefined =>
    words.length === 1 && flags.includes(words[0]?.text ?? "") ? false : undefined;

/** For a program with subcommands that also acts when it is given none. */
export const byDefault =
  (shorthand: Shorthand) =>
  (call: Call): void => {
    const [other] = call.operands;
    if (other === undefined) call.does(shorthand);
    else call.unknown(`uses ${call.program} ${other.text}, which is not in the catalogue`, other);
  };

/** Hands all the words, unparsed, to another command. */
export const sameAs = (...command: string[]): Behaviour => ({
  otherOptions: "inert",
  stopsAtOperand: true,
  effects: (call) => call.exec([...command, ...call.words]),
});

/** Gives a role to each path in a variable such as `PYTHONPATH`. */
export function usePathsIn(call: Call, variable: string, role: Role): void {
  const value = call.variable(variable);
  if (value === undefined) return;
  for (const { 0: path, index } of value.text.matchAll(/[^:]+/g)) {
    if (path !== `$${variable}`) call.use(call.slice(value, index, index + path.length), role);
  }
}

/** Starts the project's own program, whose arguments we cannot interpret. */
export function runProgram(call: Call, args: readonly Word[]): void {
  call.emit({ kind: "run", path: call.cwd, given: texts(args) });
  for (const word of args) call.use(word, "checked");
}

/** Each operand is a task of a build tool. */
export function runTasks(call: Call, known: RegExp, tasks: readonly Word[] = call.operands): void {
  call.does("run");
  for (const task of tasks) if (!task.literal || !known.test(task.text)) call.task(task, []);
}

/** Starts a program that `manifest`, if given, declares. */
export function execDeclared(call: Call, words: readonly Word[], manifest: string | undefined, cwd?: string): void {
  const [program, ...args] = words;
  if (program === undefined) return;
  if (manifest !== undefined) call.emit({ kind: "run", path: cwd ?? call.cwd });
  const declared: ShellWord = { ...program, declaredIn: manifest };
  call.exec([declared, ...args], cwd === undefined ? {} : { cwd });
}

/** The nearest of the files `names` that has `program` as a word of its own, as a dependency or an entry point. */
export function mentioning(call: Call, names: readonly string[], program: Word | undefined): string | undefined {
  const { cwd, disk } = call;
  if (cwd === undefined || program === undefined || !/^[\w-]+$/.test(program.text)) return undefined;
  const declaration = new RegExp(String.raw`^\s*(?:gem\s+)?["']?${program.text}(?:["'[=<>~]|\s+[=<>~(]|$)`, "m");
  return names
    .map((name) => disk.findUp(cwd, [name]))
    .find((file) => file !== undefined && declaration.test(disk.readText(file) ?? ""));
}
