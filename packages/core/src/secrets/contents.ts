import type { Command } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";

interface Parts {
  readonly commands: readonly Command[];
  readonly effects: readonly CallEffect[];
}

/** A noncharacter, which no command needs. */
const FILLER = "\uFFFF";
const FILLED = /\uFFFF+/g;

/** The look-ahead at its start spares trying each `<<` of a last line in vain. */
const HEREDOC =
  /(?<![^\n])(?=[^\n]*\n)(?<header>[^\n]*?(?<!<)<<-?[ \t]*\\?(["']?)([\w.-]+)\2[^\n]*)\n(?<body>[^]*?)(?=\n\t*\3$|(?![^]))/dgm;

const savesInput = ({ kind, command }: CallEffect) =>
  kind === "write" && (command?.name === "cat" || command?.name === "tee");

/**
 * A command without the bodies of its heredocs: all of them, or those that are saved to a file. A body in which the
 * analysis found an effect stays, so that text which only looks like a heredoc can hide nothing.
 */
function withoutHeredocs(command: string, effects: readonly CallEffect[], which: "all" | "saved"): string {
  if (!command.includes("<<")) return command;
  const [starts, saves] = [new Uint8Array(command.length), new Uint8Array(command.length)];
  for (const effect of effects) {
    if (effect.span) starts[effect.span.start] = 1;
    if (effect.span && savesInput(effect)) saves[effect.span.start] = 1;
  }
  let result = "";
  let done = 0;
  for (const { indices } of command.matchAll(HEREDOC)) {
    const { header, body } = indices?.groups ?? {};
    if (header === undefined || body === undefined) continue;
    if (starts.subarray(...body).includes(1) || (which === "saved" && !saves.subarray(...header).includes(1))) continue;
    result += `${command.slice(done, body[0])}[not shown]`;
    done = body[1];
  }
  return result + command.slice(done);
}

/** Whether its arguments are the text that it prints. */
export const isPrinter = ({ name }: Command): boolean => name === "echo" || name === "printf";

/** `echo` or `printf`, and the words after it that run nothing. */
const PRINTED =
  /((?:echo|printf)[ \t]+(?![ \t]))(?:'[^']*'|"(?:[^"\\`$]|\\.|\$(?!\())*"|\\.|[ \t]+(?![ \t])|[^ \t\n<>|&;'"\\`$(]|\$(?![('"]))+?(?=[ \t]*(?:>|\|[ \t]*tee\b))/sy;

/** Hides the text that `echo` and `printf` save to a file, with filler of the same length so that spans still hold. */
function blankPrinted(text: string, { commands, effects }: Parts): string {
  const writers = new Set(effects.flatMap(({ kind, command }) => (kind === "write" ? (command ?? []) : [])));
  let result = "";
  let done = 0;
  for (const [index, command] of commands.entries()) {
    const next = commands[index + 1];
    const isSaved = writers.has(command) || (next?.name === "tee" && writers.has(next));
    if (!isSaved || !isPrinter(command) || command.via.length > 0 || command.span.start < done) continue;
    PRINTED.lastIndex = command.span.start;
    const [whole, program] = PRINTED.exec(text) ?? [];
    if (whole === undefined || program === undefined || command.span.start + whole.length > command.span.end) continue;
    result += text.slice(done, command.span.start) + program.padEnd(whole.length, FILLER);
    done = command.span.start + whole.length;
  }
  return result + text.slice(done);
}

/** A command without the text that it saves to files, and with `all` without any heredoc. */
export const withoutContents = (text: string, parts: Parts, which: "all" | "saved"): string =>
  withoutHeredocs(blankPrinted(text, parts), parts.effects, which).replace(FILLED, "[not shown]");
