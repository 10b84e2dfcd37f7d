import { UNKNOWN } from "../../model/content.ts";
import { toPositional } from "../../specs/scripts.ts";
import { mayFail, type State, succeeds } from "../state.ts";
import type { Step } from "../step.ts";
import { endlessTail } from "../variables.ts";
import { type Builtin, splitFlags } from "./builtin.ts";
import { printsVariables } from "./variables.ts";

const LETTERS: Readonly<Record<string, string>> = {
  a: "allexport",
  b: "notify",
  C: "noclobber",
  e: "errexit",
  E: "errtrace",
  f: "noglob",
  h: "hashall",
  m: "monitor",
  u: "nounset",
  v: "verbose",
  x: "xtrace",
};

/** The options that the walk follows. */
const FOLLOWED = /^(?:allexport|errexit|xtrace|verbose|noglob|dotglob|nullglob|globstar|nocaseglob)$/;
/** Those that change nothing about what may run. */
const IGNORED =
  /^(?:notify|noclobber|errtrace|hashall|monitor|nounset|pipefail|extglob|failglob|inherit_errexit|checkwinsize|checkhash|cmdhist|complete_fullquote|extquote|force_fignore|globasciiranges|globskipdots|hostcomplete|huponexit|patsub_replacement|progcomp|promptvars|sourcepath|emacs|vi|histappend)$/;
const ON_BY_DEFAULT = /^(?:braceexpand|interactive[-_]comments)$/;
const OFF_BY_DEFAULT = /^(?:history|histexpand|-H|posix|expand_aliases|nocasematch|lastpipe)$/;

/** An option that changes the meaning of later text in a way that is not followed holds the command. */
export function withOption(step: Step, state: State, name: string, on: boolean): State {
  if (!FOLLOWED.test(name) && !IGNORED.test(name) && !(on ? ON_BY_DEFAULT : OFF_BY_DEFAULT).test(name)) {
    step.opaque(`changes the shell option ${name}, and with it what later text means`);
  }
  const others = state.options.filter((option) => option !== name);
  return FOLLOWED.test(name) ? { ...state, options: on ? [...others, name] : others } : state;
}

const set: Builtin = (step, args) => {
  if (args.length === 0) return succeeds(printsVariables(step));
  let next = 0;
  for (let word = args[next]; word?.literal && /^[-+][A-Za-z]+$/.test(word.text); word = args[next]) {
    next += 1;
    for (const letter of word.text.slice(1)) {
      const name = letter === "o" ? args[next++]?.text : (LETTERS[letter] ?? `-${letter}`);
      if (name === undefined) step.state = { ...step.state, out: UNKNOWN };
      else step.state = withOption(step, step.state, name, word.text.startsWith("-"));
    }
  }
  const [first, ...rest] = args.slice(next);
  if (!first) return succeeds(step.state);
  if (first.prefix === "" && !first.literal) step.opaque("sets shell options that are computed", first.span);
  const positional = first.text === "-" ? undefined : toPositional(first.text === "--" ? rest : [first, ...rest]);
  return succeeds({ ...step.state, positional });
};

const shopt: Builtin = (step, args) => {
  const { flags, operands } = splitFlags(args);
  if (operands.some((word) => !word.literal)) step.opaque("sets shell options that are computed");
  if (!/[su]/.test(flags)) return mayFail({ ...step.state, out: UNKNOWN });
  for (const word of operands) step.state = withOption(step, step.state, word.text, flags.includes("s"));
  return succeeds(step.state);
};

const shift: Builtin = ({ state }, [count]) => {
  const by = count ? (/^\d+$/.test(count.text) && count.literal ? Number(count.text) : undefined) : 1;
  if (by === undefined || !state.positional) return mayFail({ ...state, positional: undefined });
  const tail = endlessTail(state);
  if (tail && by >= state.positional.length) return mayFail({ ...state, positional: [tail] });
  return by > state.positional.length
    ? { ok: [], fail: [state] }
    : succeeds({ ...state, positional: state.positional.slice(by) });
};

/** `alias`, `hash` and `enable` may be asked what a name means, but not be told. */
const renames: Builtin = (step, args) => {
  const changes = { alias: /=/, hash: /^-\w*p/ }[step.command.name] ?? /./;
  if (args.some((word) => !word.literal || changes.test(word.text)))
    step.opaque("changes what the name of a command means");
  return mayFail({ ...step.state, out: UNKNOWN });
};

export const settingBuiltins = { set, shopt, shift, alias: renames, hash: renames, enable: renames };
