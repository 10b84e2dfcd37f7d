/** The ways in which a shell takes variables from an environment file, or from a version manager. */
import type { Command, Effect } from "../model/effect.ts";
import { literalWord, type ShellWord } from "../model/word.ts";
import { assignmentsIn, loadFile, textToLoad } from "../specs/loading.ts";
import { Paths } from "../specs/paths.ts";
import type { Step } from "./step.ts";
import type { CommandArgument, Command as CommandNode } from "./syntax/tree.ts";

export type CommandParts = Pick<CommandNode, "name" | "args" | "prefix" | "redirects">;

export const ENVIRONMENT_FILE =
  /(?:^|\/)(?:\.env(?:[._-][\w.-]*)?|[\w.-]+\.env|\.envrc|\.flaskenv|\.dev\.vars)(?<!sh)$/;

/** Loads a file that is given to `source`, if it is an environment file of nothing but assignments. */
export function sourcesAssignments(step: Step, paths: Paths, file: ShellWord): boolean {
  const path = paths.resolve(file);
  const text = path !== undefined && ENVIRONMENT_FILE.test(path) ? textToLoad(step, path) : undefined;
  const names = text === undefined ? undefined : assignmentsIn(text);
  if (names) loadIntoShell(step, paths, file, names);
  return names !== undefined;
}

function loadIntoShell(step: Step, paths: Paths, file: ShellWord, names?: ReadonlyMap<string, boolean>): void {
  loadFile(step, paths, file, { overrides: true, ...(names && { names }) });
  if (step.state.options.some((option) => option === "xtrace" || option === "verbose"))
    step.add({ kind: "secret", note: `prints ${file.text} as it loads it` }, file.span);
}

const FILE = String.raw`([\w.][\w./-]*|/[\w./-]+)`;
const NO_COMMENTS = String.raw`e?grep (?:-E )?-E?vE? (?:'\^#'|"\^#"|\^#)`;
const XARGS = String.raw`xargs(?: -L ?1)?`;
/** `$(grep -v '^#' .env | xargs)`, `$(cat .env)` and their kin. */
const LISTS_FILE = String.raw`^\$\((?:(?:cat |< ?|${XARGS} < ?|${NO_COMMENTS} )${FILE})(?: \| ${NO_COMMENTS})?(?: \| ${XARGS})?\)$`;

/** The file whose assignments a word lists, if each stays one word. Any other word would be printed, or run. */
function listedFile(step: Step, paths: Paths, word: CommandArgument | undefined): ShellWord | undefined {
  const { state, frame } = step;
  const name = word?.text.startsWith("$(") ? new RegExp(LISTS_FILE).exec(word.text)?.[1] : undefined;
  if (!word || name === undefined || !ENVIRONMENT_FILE.test(name)) return undefined;
  if (state.functions.size > 0 || state.variables.has("IFS") || state.variables.has("PATH")) return undefined;
  const file = literalWord(name, step.command.span, frame.origin);
  const path = paths.resolve(file);
  const lines = (path === undefined ? "" : (textToLoad(step, path) ?? ""))
    .split("\n")
    .filter((line) => line.trim() !== "" && !(line.startsWith("#") && word.text.includes("grep")));
  const isOneWord = (line: string) => /^[A-Za-z_]\w*=(?:[^\s'"\\]*|"[^\s"]*"|'[^\s']*')\r?$/.test(line);
  return lines.length > 0 && lines.every(isOneWord) ? file : undefined;
}

/** Loads the file of `export $(cat .env)` or `env $(cat .env) command`. Says whether it was one of these. */
export function loadsListedFile(step: Step, { name, args, prefix, redirects }: CommandParts): boolean {
  const isExport = name?.text === "export" && args.length === 1 && redirects.length === 0;
  if (prefix.length > 0 || !(isExport || name?.text === "env")) return false;
  const paths = new Paths(step);
  const file = listedFile(step, paths, args[0]);
  if (file) loadIntoShell(step, paths, file);
  return file !== undefined;
}

/** The arguments of the one command whose whole output is run by `eval "$(command)"` or `source <(command)`. */
export function evaluatedBy({ state }: Step, { name, args }: CommandParts): readonly CommandArgument[] | undefined {
  const [word] = args;
  const wanted = name?.text === "eval" ? "CommandExpansion" : "ProcessSubstitution";
  if (!/^(?:eval|source|\.)$/.test(name?.text ?? "") || state.functions.has(name?.text ?? "")) return undefined;
  if (args.length !== 1 || word?.type !== "Word" || word.parts?.length !== 1) return undefined;
  const parts = word.parts[0]?.type === "DoubleQuoted" ? word.parts[0].parts : word.parts;
  const [part] = parts;
  if (parts.length !== 1 || part?.type !== wanted || part.script?.commands.length !== 1) return undefined;
  const inner = part.script.commands[0]?.command;
  return inner?.type === "Command" && inner.redirects.every(({ descriptor }) => descriptor) ? inner.args : undefined;
}

export const markLeftInShell = (effects: readonly Effect[], commands: readonly Command[]): Effect[] =>
  effects.map((effect) =>
    effect.kind === "load" && !effect.toolchain && !commands.some(({ loaded }) => loaded?.includes(effect.path))
      ? { ...effect, leftInShell: true }
      : effect,
  );
