/** The generous match, for a deny or an ask. */
import { basename } from "node:path";
import type { Where } from "../model.ts";
import { hasVariables, namesFile, oncePerCommand } from "./command-match.ts";
import { type CommandPattern, isOption } from "./command-pattern.ts";
import { type Invocation, invocationOf, invocationOfVia, wordsAsTyped } from "./invocation.ts";
import { fits, isAnything, isLiteral, type Wildcard } from "./wildcard.ts";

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

/** Whether an option is given in any form: alone, with its value attached or apart, or in a cluster. */
function hasOption(wanted: Wildcard, given: readonly string[]): boolean {
  if (given.some((word) => fits(wanted, word) || fits(wanted, word.replace(/=.*/s, "")))) return true;
  const text = wanted.join("*");
  const [name, value] = text.split(/=(.*)/s);
  if (value !== undefined)
    return given.some((word, at) => word === name && fits(value.split("*"), given[at + 1] ?? ""));
  const letters = given.map((word) => (isCluster(word) ? word : (LETTERS.get(word) ?? ""))).join("");
  return isCluster(text) && Array.from(text.slice(1)).every((letter) => letters.includes(letter));
}

const withoutDotsAndSlashes = (word: string): string => word.replace(/^(?:\.\/)+(?=.)|(?<=[^/])\/$/g, "");

/** Whether the operands appear in order. The first `anchored` are subcommands, which only options may stand before. */
function hasOperands(
  wanted: readonly Wildcard[],
  words: readonly string[],
  anchored: number,
  computed: readonly string[],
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
      if (computed.includes(word)) return true;
      if (fits(pattern, word) || fits(plain, withoutDotsAndSlashes(word))) break;
      if (anchors > 0 && !isOption(word) && !isOption(words[at - 1] ?? "")) return false;
    }
    at++;
    anchors--;
  }
  return true;
}

function mayMatchInvocation(
  pattern: CommandPattern,
  invocation: Invocation,
  known: { subcommands: number; options: readonly string[] },
  where: Where,
): boolean {
  const { file, literal, computed, words } = invocation;
  const name = words[0] ?? "";
  if (computed.includes(name)) return true;
  const program = isLiteral(pattern.program) ? pattern.program.map((text) => basename(text)) : pattern.program;
  if (!fits(program, name) && !(file !== undefined && namesFile(pattern.program, file, where))) return false;
  if (!hasVariables(pattern, invocation)) return false;

  // What `xargs` appends is computed, and yet was never written.
  const unwritten = literal || words.some((word) => computed.includes(word)) ? [] : ["$@"];
  const args = [...words.slice(1), ...unwritten].map((word) => word.normalize());
  const operands = pattern.args.filter((word) => !isOption(word.join("*")));
  const options = pattern.args.filter((word) => isOption(word.join("*")));
  const given = [...args, ...known.options];
  return (
    hasOperands(
      operands,
      args,
      known.subcommands,
      [...computed, ...unwritten].map((word) => word.normalize()),
    ) &&
    (!literal || options.every((option) => hasOption(option, given)))
  );
}

/** Whether the pattern may mean any spelling of the command, or of anything that it came through. */
export const mayMatchCommand = oncePerCommand((pattern, command, where) => {
  const spelledOut = invocationOf(command);
  const typed = { ...spelledOut, words: wordsAsTyped(command) };
  const known = { subcommands: command.name.split(" ").length - 1, options: command.options };
  return (
    mayMatchInvocation(pattern, spelledOut, known, where) ||
    mayMatchInvocation(pattern, typed, known, where) ||
    command.via.some((via) => mayMatchInvocation(pattern, invocationOfVia(via), { subcommands: 1, options: [] }, where))
  );
});
