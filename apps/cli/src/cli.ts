import type { ParseArgsOptionsConfig } from "node:util";

export const EXIT = { ok: 0, failed: 1, usage: 2, held: 3, denied: 4 } as const;

/** What each file in `commands/` exports. An error that it throws is shown without a stack. */
export interface Subcommand {
  /** Gives the exit code. */
  run(args: string[]): Promise<number>;
}

/** `process.exit` waits for a pending read, and can deadlock with one of V8's compiler threads. */
export function exitNow(code: number): never {
  process.execve?.("/bin/sh", ["sh", "-c", `exit ${code}`]);
  process.exit(code);
}

/** The command line is wrong. */
export class UsageError extends Error {}

/** Parses a command's arguments. For `--help` it prints the usage and gives `undefined`. */
export function parse<const Options extends ParseArgsOptionsConfig>(args: string[], options: Options, usage: string) {
  const { parseArgs } = process.getBuiltinModule("node:util");
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  if (args.slice(0, end).some((arg) => arg === "--help" || arg === "-h")) {
    process.stdout.write(usage);
    return undefined;
  }
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const { message } = error as Error;
    throw new UsageError(message.replace(/ To specify a positional.*/s, "").replaceAll("\n", " "));
  }
}

/** One of a fixed set of words, or a usage error that lists them. */
export function oneOf<Word extends string>(what: string, value: string, words: readonly Word[]): Word {
  const word = words.find((one) => one === value);
  if (word === undefined) throw new UsageError(`"${value}" is not a ${what}. Choose from ${words.join(", ")}.`);
  return word;
}

/** Text as one word of a POSIX shell. */
export const quote = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
