import type { Gate, Mode, Problem, Standing } from "@piexis/core";
import { printable } from "@piexis/shared";

/** Where a command was typed: in a terminal, or in Pi. All text that it is given is printable. */
export interface Frontend {
  /** What the user types before a command's name, such as `piexis`. */
  readonly program: string;
  /** It breaks a long line, so one that is meant to be copied must be made of short words. */
  readonly wrapsLines?: boolean;
  readonly cwd: () => string;
  /** A gate for the project. What is not chosen is as the user has it now. */
  readonly gate: (chosen: { readonly mode?: Mode; readonly profile?: string }) => Promise<Gate>;
  /** The user's files, even if their configuration would keep a gate from opening. */
  readonly files: () => Promise<Pick<Gate, "store" | "where">>;
  /** Whole lines, with their ends. */
  readonly print: (text: string) => Promise<void>;
  /** One line that is not part of the output. */
  readonly warn: (line: string) => void;
  /** Rejects unless the user wants this change. Absent where only they can have typed the command. */
  readonly consent?: (question: string, what: string) => Promise<void>;
  /** Shows how far a long command has come. `undefined` takes that away. */
  readonly progress?: (line: string | undefined) => void;
  readonly input?: () => AsyncIterable<Buffer>;
  readonly signal?: AbortSignal;
}

export const describeProblem = ({ file, line, cause }: Problem): string =>
  printable(`${file}${line === undefined ? "" : `:${line}`}: ${cause}`);

/** Tells of faults in the user's files. Gives what is in force. */
export async function reportProblems({ store }: Pick<Gate, "store">, { warn }: Frontend): Promise<Standing> {
  const standing = await store.load();
  for (const problem of standing.problems) warn(describeProblem(problem));
  return standing;
}
