import type { ParseArgsOptionsConfig } from "node:util";

export const EXIT = { ok: 0, failed: 1, usage: 2, held: 3, denied: 4 } as const;

/** The command line is wrong. */
export class UsageError extends Error {}

export function parse<const Options extends ParseArgsOptionsConfig>(args: string[], options: Options) {
  const { parseArgs } = process.getBuiltinModule("node:util");
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const { message } = error as Error;
    throw new UsageError(message.replace(/ To specify a positional.*/s, "").replaceAll("\n", " "));
  }
}

/** The choice that has this name, or a usage error that lists them. */
export function oneOf<const Choice extends string | { name: string }>(
  what: string,
  name: string,
  choices: readonly Choice[],
): Choice {
  const names = choices.map((choice) => (typeof choice === "string" ? choice : choice.name));
  const choice = choices[names.indexOf(name)];
  if (choice === undefined) throw new UsageError(`"${name}" is not a ${what}. Choose from ${names.join(", ")}.`);
  return choice;
}

/** Text as one word of a POSIX shell. */
export const quote = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
