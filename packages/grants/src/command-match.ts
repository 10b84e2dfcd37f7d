import { basename } from "node:path";
import type { Command, Via } from "@piexis/shell-analyzer";
import { type CommandPattern, isEverything, isOption } from "./command-pattern.ts";
import {
  hasGlobalOption,
  type Invocation,
  invocationOf,
  invocationOfVia,
  looksComputed,
  typedCommand,
  wordsAsTyped,
} from "./invocation.ts";
import { memo } from "./memo.ts";
import { isAbove, type Subject, type Where } from "./model.ts";
import { abbreviate, absolute } from "./paths.ts";
import { fits, isAnything, isLiteral, type Wildcard } from "./wildcard.ts";

/** Variables that cannot change which code an unfamiliar program runs. */
const PLAIN_VARIABLE = /^(?:CI|NO_COLOR|FORCE_COLOR|TERM|LANG|LC_ALL|TZ|NODE_ENV|DEBUG|RUST_LOG|RUST_BACKTRACE)=/;

export const tellingVariables = (environment: readonly string[]): string[] =>
  environment.filter((variable) => !PLAIN_VARIABLE.test(variable));

const hasVariables = (pattern: CommandPattern, { environment }: Invocation): boolean =>
  pattern.environment.every((wanted) => environment.some((variable) => fits(wanted, variable)));

function namesFile(program: Wildcard, file: string, where: Where): boolean {
  const [first = ""] = program;
  if (!first.includes("/")) return false;
  if (isLiteral(program)) return absolute(first, where.workspace, where.home) === file;
  const short = abbreviate(file, where);
  return [file, short, short.replace(/^\.\//, "")].some((spelling) => fits(program, spelling));
}

/** Whether the words fit the patterns in order, with none left over. */
function fitsInOrder(patterns: readonly Wildcard[], words: readonly string[], literal: boolean): boolean {
  const fitsOne = (pattern: Wildcard, word: string) =>
    fits(pattern, word) && (literal || !looksComputed(word)) && (isLiteral(pattern) || !word.split("/").includes(".."));
  // The numbers of words that the patterns so far can have used up, in rising order.
  let used = [0];
  for (const pattern of patterns) {
    const [fewest] = used;
    if (fewest === undefined) return false;
    used = isAnything(pattern)
      ? Array.from({ length: words.length - fewest + 1 }, (_, extra) => fewest + extra)
      : used.filter((count) => count < words.length && fitsOne(pattern, words[count] ?? "")).map((count) => count + 1);
  }
  return used.at(-1) === words.length;
}

function allowsInvocation(pattern: CommandPattern, invocation: Invocation, where: Where): boolean {
  const { file, literal, words } = invocation;
  const name = words[0] ?? "";
  const named = file === undefined ? fits(pattern.program, name) : namesFile(pattern.program, file, where);
  if (!named || !hasVariables(pattern, invocation)) return false;
  if (!literal && (looksComputed(name) || !isAnything(pattern.args.at(-1) ?? []))) return false;
  return fitsInOrder(pattern.args, words.slice(1), literal);
}

const namesVariables = (pattern: CommandPattern, environment: readonly string[]): boolean =>
  tellingVariables(environment).every((variable) => pattern.environment.some((wanted) => fits(wanted, variable)));

type Match = (pattern: CommandPattern, command: Command, where: Where) => boolean;

/** A glob gives one long command many effects in a row. It is matched once for all of them. */
function oncePerCommand(match: Match): Match {
  const lastOf = memo((_pattern: CommandPattern): { command?: Command; where?: Where; fits?: boolean } => ({}));
  return (pattern, command, where) => {
    const last = lastOf(pattern);
    if (last.command !== command || last.where !== where)
      Object.assign(last, { command, where, fits: match(pattern, command, where) });
    return last.fits === true;
  };
}

const allowsItself = oncePerCommand((pattern, command, where) =>
  allowsInvocation(pattern, invocationOf(command), where),
);

const allowsAsTyped = oncePerCommand((pattern, command, where) =>
  allowsInvocation(pattern, { ...invocationOf(command), words: wordsAsTyped(command) }, where),
);

/** The strict match, for an allow: the command itself, or a script that started it. */
export function allowsCommand(pattern: CommandPattern, subject: Subject, where: Where, namesPath: boolean): boolean {
  const { command, action, redirect, path, level } = subject;
  if (!command) return false;
  if (isEverything(pattern)) return true;
  // Above `local`, a global option or the input can choose the cluster, the account or the code.
  const isExact = isAbove(level, "local") && !isAnything(pattern.args.at(-1) ?? []);
  const typed = () => typedCommand(subject) ?? command;
  const addsNothing = () => namesVariables(pattern, typed().environment) && !(isExact && subject.isFed?.());
  const startedIt = (via: Via) =>
    via.kind === "script" &&
    allowsInvocation(pattern, { ...invocationOfVia(via), environment: typed().environment }, where);
  if (command.via.some(startedIt)) return addsNothing();
  if (redirect && !namesPath && (!path?.scratch || isAbove(level, "edit"))) return false;
  const fitsWords =
    allowsAsTyped(pattern, command, where) ||
    (allowsItself(pattern, command, where) && (!(isExact || action?.kind === "unknown") || !hasGlobalOption(command)));
  return fitsWords && addsNothing() && (action?.kind !== "unknown" || namesVariables(pattern, command.environment));
}

const isCluster = (word: string): boolean => /^-[A-Za-z]+$/.test(word);

/** A command names each option once, often by its long spelling. These short ones mean the same nearly everywhere. */
const LETTERS = new Map([
  ["--force", "f"],
  ["--recursive", "rR"],
  ["--delete", "d"],
  ["--all", "a"],
  ["--global", "g"],
  ["--yes", "y"],
]);

function hasOption(wanted: Wildcard, given: readonly string[]): boolean {
  if (given.some((word) => fits(wanted, word) || fits(wanted, word.replace(/=.*/s, "")))) return true;
  const text = wanted.join("*");
  const [name, value] = text.split(/=(.*)/s);
  if (value !== undefined)
    return given.some((word, at) => word === name && fits(value.split("*"), given[at + 1] ?? ""));
  const letters = given.map((word) => (isCluster(word) ? word : (LETTERS.get(word) ?? ""))).join("");
  return (
    isCluster(text) &&
    text
      .slice(1)
      .split("")
      .every((letter) => letters.includes(letter))
  );
}

const withoutDotsAndSlashes = (word: string): string => word.replace(/^(?:\.\/)+(?=.)|(?<=[^/])\/$/g, "");

/** Whether the operands appear in order. The first `anchored` are subcommands, which only options may stand before. */
function hasOperands(
  wanted: readonly Wildcard[],
  words: readonly string[],
  anchored: number,
  literal: boolean,
): boolean {
  let at = 0;
  let anchors = anchored;
  for (const pattern of wanted) {
    if (isAnything(pattern)) {
      anchors = 0;
      continue;
    }
    const plain = isLiteral(pattern) ? pattern.map(withoutDotsAndSlashes) : pattern;
    for (; ; at++) {
      const word = words[at];
      if (word === undefined) return false;
      if (!literal && looksComputed(word)) return true;
      if (fits(pattern, word) || fits(plain, withoutDotsAndSlashes(word))) break;
      if (anchors > 0 && !isOption(word) && !isOption(words[at - 1] ?? "")) return false;
    }
    at++;
    anchors--;
  }
  return true;
}

function catchesInvocation(
  pattern: CommandPattern,
  invocation: Invocation,
  known: { subcommands: number; options: readonly string[] },
  where: Where,
): boolean {
  const { file, literal, words } = invocation;
  const name = words[0] ?? "";
  if (!literal && /[$`]/.test(name)) return true;
  const program = isLiteral(pattern.program) ? pattern.program.map((text) => basename(text)) : pattern.program;
  if (!fits(program, name) && !(file !== undefined && namesFile(pattern.program, file, where))) return false;
  if (!hasVariables(pattern, invocation)) return false;

  // What `xargs` appends is computed, and yet was never written.
  const args = literal || words.some(looksComputed) ? words.slice(1) : [...words.slice(1), "$@"];
  const operands = pattern.args.filter((word) => !isOption(word.join("*")));
  const options = pattern.args.filter((word) => isOption(word.join("*")));
  const given = [...args, ...known.options];
  return (
    hasOperands(operands, args, known.subcommands, literal) &&
    (!literal || options.every((option) => hasOption(option, given)))
  );
}

/** The generous match, for a deny or an ask: any spelling of the command, or of anything that it came through. */
export const catchesCommand = oncePerCommand((pattern, command, where) => {
  const spelledOut = invocationOf(command);
  const typed = { ...spelledOut, words: wordsAsTyped(command) };
  const known = { subcommands: command.name.split(" ").length - 1, options: command.options };
  return (
    catchesInvocation(pattern, spelledOut, known, where) ||
    catchesInvocation(pattern, typed, known, where) ||
    command.via.some((via) => catchesInvocation(pattern, invocationOfVia(via), { subcommands: 1, options: [] }, where))
  );
});
