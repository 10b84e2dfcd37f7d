import type { CallEffect } from "./call.ts";

const HEREDOC = /^(?<header>[^\n]*?(?<!<)<<-?[ \t]*\\?(["']?)([\w.-]+)\2[^\n]*)\n(?<body>[^]*?)(?=\n\t*\3$|(?![^]))/dgm;

const savesInput = ({ kind, command }: CallEffect) =>
  kind === "write" && (command?.name === "cat" || command?.name === "tee");

/**
 * A command without the bodies of its heredocs: all of them, or those that are saved to a file. A body in which the
 * analysis found an effect stays, so that text which only looks like a heredoc can hide nothing.
 */
export function withoutHeredocs(command: string, effects: readonly CallEffect[], which: "all" | "saved"): string {
  let result = "";
  let done = 0;
  for (const { indices } of command.includes("<<") ? command.matchAll(HEREDOC) : []) {
    const { header, body } = indices?.groups ?? {};
    if (header === undefined || body === undefined) continue;
    const within = ([start, end]: [number, number]) =>
      effects.filter(({ span }) => span && span.start >= start && span.start < end);
    if (within(body).length > 0 || (which === "saved" && !within(header).some(savesInput))) continue;
    result += `${command.slice(done, body[0])}[not shown]`;
    done = body[1];
  }
  return result + command.slice(done);
}
