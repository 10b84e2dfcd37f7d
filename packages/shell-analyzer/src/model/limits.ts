/** Past any of these, a call is `opaque`. */
export const LIMITS = {
  /** Characters in the analysed text, in a script, or in one value. */
  text: 1024 * 1024,
  nesting: 64,
  commands: 10_000,
  scripts: 8,
  directoryEntries: 200_000,
  variables: 1000,
  /** Expansions and substitutions written in one text. */
  dollars: 50_000,
  /** Words and effects, over the whole call. */
  words: 400_000,
  /** Characters parsed or produced by expansions, over the whole call. */
  expansion: 16 * 1024 * 1024,
  /** Steps taken in reading Python and JavaScript, over the whole call. */
  evaluation: 1_000_000,
} as const;

type Limit = keyof typeof LIMITS;

const UNITS: Record<Limit, string> = {
  text: "characters",
  nesting: "levels of nesting",
  commands: "commands",
  scripts: "scripts inside one another",
  directoryEntries: "directory entries",
  variables: "variables or functions",
  dollars: "expansions",
  words: "words",
  expansion: "characters of expansion",
  evaluation: "steps in reading code",
};

/** Ends the walk. Its message is the note of the `opaque` effect. */
export class LimitReached extends Error {}

export function checkLimit(limit: Limit, amount: number): void {
  if (amount <= LIMITS[limit]) return;
  throw new LimitReached(`goes past the limit of ${LIMITS[limit].toLocaleString("en-GB")} ${UNITS[limit]}`);
}

/** The limits that add up over one call. */
export class Budget {
  readonly #spent = { commands: 0, directoryEntries: 0, words: 0, expansion: 0, evaluation: 0 };

  spend(limit: "commands" | "directoryEntries" | "words" | "expansion" | "evaluation", amount = 1): void {
    this.#spent[limit] += amount;
    checkLimit(limit, this.#spent[limit]);
  }
}
