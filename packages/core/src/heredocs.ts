import type { CallEffect } from "./call.ts";

/** The look-ahead at its start spares trying each `<<` of a last line in vain. */
const HEREDOC =
  /(?<![^\n])(?=[^\n]*\n)(?<header>[^\n]*?(?<!<)<<-?[ \t]*\\?(["']?)([\w.-]+)\2[^\n]*)\n(?<body>[^]*?)(?=\n\t*\3$|(?![^]))/dgm;

const savesInput = ({ kind, command }: CallEffect) =>
  kind === "write" && (command?.name === "cat" || command?.name === "tee");

/**
 * A command without the bodies of its heredocs: all of them, or those that are saved to a file. A body in which the
 * analysis found an effect stays, so that text which only looks like a heredoc can hide nothing.
 */
export function withoutHeredocs(command: string, effects: readonly CallEffect[], which: "all" | "saved"): string {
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
