import type { Behaviour, Call, Deed } from "../../spec.ts";

type Subcommands = Record<string, Behaviour | Deed>;

/** Gives several subcommands, apart by white space, the same behaviour. */
export const each = (names: string, behaviour: Behaviour | Deed): Subcommands =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, behaviour]));

/** A change to a shared system. */
export const changes = (note: string): Behaviour => ({ does: "remote", note });

/** Prints a credential. */
export const reveals = (note: string): Behaviour => ({ does: "secret", note });

/** Changes a security setting, or the machine itself. */
export const administers = (note: string): Behaviour => ({ does: "privilege", note });

/** A query that no argument can turn into anything else. */
export const QUERY: Behaviour = { otherOptions: "inert", operands: "text", does: "nothing" };

/** A group of subcommands that only lists when it is given none. */
export const LISTS_WHEN_BARE: Behaviour = {
  effects(call) {
    if (call.operands.length > 0) call.unknown("uses a subcommand that is not known", call.operands[0]);
  },
};

/**
 * An unlisted option before a subcommand may take the next word as its value, so that `volume -f ls rm x` is `rm`.
 * This makes every level of a spec that tolerates unlisted options say so.
 */
export function guardSubcommands<Level extends Behaviour>(level: Level, inherited = "", tolerant = false): Level {
  if (!level.subcommands) return level;
  const listed = `${inherited} ${level.options ?? ""} ${level.leading ?? ""}`;
  const tolerates = level.otherOptions === undefined ? tolerant : level.otherOptions !== "unknown";
  const entries = Object.entries(level.subcommands).map(([names, entry]) => [
    names,
    typeof entry === "string" ? entry : guardSubcommands(entry, listed, tolerates),
  ]);
  const before = (call: Call) => {
    if (tolerates && call.words[0]?.prefix.startsWith("-") && call.operands.length > 1) {
      const spellings = listed.split(/[\s|=[!]+/);
      const doubt = call.options.find(({ name, values }) => values.length === 0 && !spellings.includes(name));
      if (doubt) call.unknown(`uses ${doubt.name}, which may hide the real subcommand`);
    }
    return level.before?.(call);
  };
  return { ...level, before, subcommands: Object.fromEntries(entries) };
}
