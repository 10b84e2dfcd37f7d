import { memoise } from "@piexis/shared";
import type { Behaviour, Call, Word, Shorthand, WordLike } from "../specs/spec.ts";

type Subcommands = Record<string, Behaviour | Shorthand>;

export const textOf = (word: WordLike): string => (typeof word === "string" ? word : word.text);

/** Gives several subcommands, apart by white space, the same behaviour. */
export const each = (names: string, behaviour: Behaviour | Shorthand): Subcommands =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, behaviour]));

/** The nearest of these files, in the working directory or above it. */
export const nearest = ({ cwd, disk }: Call, ...names: string[]): string | undefined =>
  cwd === undefined ? undefined : disk.findUp(cwd, names);

/** A change to a shared system. */
export const changes = (note: string): Behaviour => ({ does: "remote", note });

/** Prints a credential. */
export const reveals = (note: string): Behaviour => ({ does: "secret", note });

/** Changes a security setting, or the machine itself. */
export const administers = (note: string): Behaviour => ({ does: "privilege", note });

/** A query that no argument can turn into anything else. */
export const QUERY: Behaviour = { otherOptions: "inert", operands: "text", does: "nothing" };

/** Asks a service something. */
export const ASKS: Behaviour = { does: "query-service", operands: "text" };

/** Prints facts of this machine. Unlike with `QUERY`, an option that is not listed still counts. */
export const REPORTS: Behaviour = { does: "nothing", operands: "text" };

/** Marks words as secret, or in each what the first group of `pattern` matches. It needs the flags `d` and `g`. */
export function markSecrets(call: Call, words: readonly Word[], pattern = /(.+)/dgs): void {
  for (const word of words)
    for (const { indices } of word.text.matchAll(pattern))
      if (indices?.[1]) call.secret(call.slice(word, ...indices[1]));
}

/** A group of subcommands that only lists when it is given none. */
export const LISTS_WHEN_BARE: Behaviour = {
  effects(call) {
    if (call.operands.length > 0) call.unknown("uses a subcommand that is not known", call.operands[0]);
  },
};

const MAX_KEPT = 32;

/** Remembers the latest results of a pure parser. The key is the text itself, so an answer cannot go stale. */
export const keepingLatest = <T>(parse: (text: string) => T) => memoise(parse, MAX_KEPT);
