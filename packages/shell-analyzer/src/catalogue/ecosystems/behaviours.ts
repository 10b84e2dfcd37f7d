import { textOf } from "../shared.ts";
import { isWithin } from "@piexis/shared";
import type { Behaviour, Call, Role, ShellWord, Shorthand, Word, WordLike } from "../../specs/spec.ts";

/** Loads the project's code. Its operands are tests, sources or names within the project. */
export const RUNS = { does: "run", operands: "code", otherOptions: "checked" } as const satisfies Behaviour;
/** Loads the project's code or settings, and takes its operands as data. */
export const CHECKS = { does: "run", operands: "checked", otherOptions: "checked" } as const satisfies Behaviour;
/** Prints facts about the project or the toolchain. */
export const QUERY = { does: "nothing", operands: "text", otherOptions: "checked" } as const satisfies Behaviour;

const held = (does: Shorthand, note?: string): Behaviour => ({
  does,
  operands: "text",
  otherOptions: "checked",
  ...(note === undefined ? {} : { note }),
});

/** The options by which package managers take a login. */
export const LOGIN_OPTIONS = "--token|--password|--otp|--api-key|--auth-token|--_authToken|--_auth|--_password=secret";

export const LOOKS_UP = held("query-service", "queries a package registry");
export const PUBLISHES: Behaviour = { ...held("send", "publishes a package"), options: LOGIN_OPTIONS };
export const CHANGES_REGISTRY: Behaviour = {
  ...held("remote", "changes what a package registry holds"),
  options: LOGIN_OPTIONS,
};
export const CHANGES_SETTINGS: Behaviour = {
  ...held("unknown", "changes a tool's settings"),
  effects(call) {
    const key = call.words.find(({ text }) => /auth|token|password|http-basic|^--list$/i.test(text));
    if (key === undefined) return;
    call.does("secret", "handles a registry login");
    const value = call.operands.at(-1);
    if (value && value !== key) call.secret(value);
    else if (key.text.includes("=")) call.secret(call.slice(key, key.text.indexOf("=") + 1));
  },
};
export const HANDLES_LOGIN: Behaviour = { ...held("secret", "handles a registry login"), options: LOGIN_OPTIONS };
export const INSTALLS_LOCKED = held("install-locked");
export const INSTALLS_NEW = held("install-new");
export const INSTALLS_GLOBAL = held("install-global");

/** Starts its operands as a command. */
export const WRAPS: Behaviour = { stopsAtOperand: true, effects: (call) => call.exec(call.operands) };

/** `config get` and `config list`. Settings hold registry tokens, so only a harmless key is a plain query. */
export const showsSettings: Behaviour = {
  otherOptions: "checked",
  options: "--no-redacted",
  effects(call) {
    const harmless = (key: Word) =>
      key.literal && !/auth|token|pass|secret|key|cred|basic|index|proxy|^\/\/|^\W*$/i.test(key.text);
    if (call.operands.length === 0 || call.has("--no-redacted") || !call.operands.every(harmless)) {
      call.does("secret", "prints settings that may hold a registry token");
    }
  },
};

export const texts = (words: readonly Word[]): string[] => words.map(textOf);

export function install(call: Call, scope: "locked" | "new" | "global", packages: readonly Word[] = []): void {
  call.emit({ kind: "install", scope, path: call.cwd, packages: texts(packages) });
}

/** Installs what the lockfile says, unless packages are named or one of `options` asks for something else. */
export const lockedUnless =
  (...options: string[]) =>
  (call: Call): void =>
    install(call, call.operands.length > 0 || call.has(...options) ? "new" : "locked", call.operands);

/** A plain folder below the working directory is covered by `run`. An edit of it would cast doubt on every script there. */
export function editOperands(call: Call): void {
  for (const word of call.operands) {
    const path = call.resolve(word);
    const plain = path !== undefined && isWithinCwd(call, path) && !path.includes("/.", call.cwd?.length);
    if (!plain || call.disk.kind(path) !== "directory") call.write(word, "edit");
  }
}

export const isWithinCwd = ({ cwd }: Call, path: string): boolean => cwd !== undefined && isWithin(path, cwd);

/** For a linter or formatter that rewrites its operands when one of `options` is given. */
export const editsWith =
  (...options: string[]) =>
  (call: Call): void => {
    if (call.has(...options)) editOperands(call);
  };

/** For a formatter that rewrites its operands unless one of `options` is given. */
export const editsUnless =
  (...options: string[]) =>
  (call: Call): void => {
    if (!call.has(...options)) editOperands(call);
  };

/** A formatter that only reports with `--check`. */
export const FORMATS: Behaviour = { ...CHECKS, options: "--check", effects: editsUnless("--check") };

/** For a formatter that loads no code, reads the sources that match `include`, and rewrites them with `option`. */
export const formatsSources =
  (include: readonly string[], option: string) =>
  (call: Call): void => {
    readSources(call, include);
    if (!call.has(option)) return;
    call.does("run");
    editOperands(call);
  };

/** Runs the code given with `-e`, or else the file that is the first operand, or else the standard input. */
export function runSource(call: Call): void {
  const [file, ...args] = call.operands;
  if (file === undefined || call.has("-e")) call.inline(call.value("-e"), call.operands);
  else call.interpret(file, args);
}

/** Reads the named files, and in a named folder only the sources that match `include`. */
export function readSources(call: Call, include: readonly string[], paths: readonly WordLike[] = call.operands): void {
  for (const word of paths) {
    const path = call.resolve(word);
    if (path !== undefined && call.disk.kind(path) === "directory") call.read(word, { include });
    else call.use(word, "read");
  }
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
