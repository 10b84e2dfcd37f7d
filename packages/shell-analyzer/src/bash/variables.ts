import { isCredentialName } from "@piexis/shared";
import { INHERITED_PATH, LABEL, NUMBER, UNKNOWN } from "../model/content.ts";
import { checkLimit } from "../model/limits.ts";
import { computedValue, contentOf, knownText, valueText, type Value } from "../model/word.ts";
import { noteIfCredential } from "./private-text.ts";
import type { State, Variable } from "./state.ts";
import type { Step } from "./step.ts";

/** Inherited variables that are the same for the shell as for us. */
const TRUSTED = /^(?:USER|LOGNAME|TMPDIR|SHELL|XDG_(?:CACHE|CONFIG|DATA|STATE)_HOME)$/;
/** These too, if we have them. The shell's own start-up files may set them later. */
export const TOOLCHAIN_HOME = /^(?:(?:NVM|SDKMAN|ASDF)_DIR|(?:PY|RB|NOD|GO)ENV_ROOT|VOLTA_HOME|BUN_INSTALL)$/;
const NUMBERS =
  /^(?:[?$#]|S?RANDOM|SECONDS|LINENO|E?UID|PPID|BASHPID|OPTIND|HISTCMD|EPOCH(?:SECONDS|REALTIME)|PIPESTATUS|SHLVL)$/;
const LABELS = /^(?:USER|LOGNAME|HOSTNAME|OSTYPE|HOSTTYPE|MACHTYPE)$/;
/** Variables that are in nearly every environment, so that a plain assignment reaches programs. */
const ALWAYS_EXPORTED = /^(?:PATH|HOME|SHELL|TMPDIR|LANG|EDITOR|PAGER)$/;
/** Variables through which the shell itself runs text or finds programs. */
export const STEERS_SHELL =
  /^(?:PS4|PROMPT_COMMAND|EXECIGNORE|POSIXLY_CORRECT|BASH_(?:CMDS|ALIASES|ARGV0|COMPAT|LOADABLES_PATH))$/;
/** In zsh these do too, or are tied to one that does, as `path` is to `PATH`. */
export const STEERS_ZSH =
  /^(?:(?:cd|f|man|mail|module_)?path|argv|options|commands|(?:dis_)?(?:functions|[gs]?aliases|builtins|reswords)|nameddirs|dirstack|\w+_functions|(?:READ)?NULLCMD|FPATH|MODULE_PATH|TMPPREFIX|STTY|ARGV0|PROMPT4|histchars|HISTCHARS|KEYBOARD_HACK|USERNAME|E?[UG]ID|(?:pipe)?status|signals|history|parameters|modules|watch|fignore|psvar|prompt)$/;
const ZSH_NUMBERS =
  /^(?:COLUMNS|LINES|HISTSIZE|SAVEHIST|DIRSTACKSIZE|KEYTIMEOUT|LISTMAX|LOGCHECK|MAILCHECK|FUNCNEST|ERRNO|TRY_BLOCK_\w+|ZLE_RPROMPT_INDENT|REPORT(?:TIME|MEMORY))$/;
/** The shell sets these whenever it likes. */
const VOLATILE = /^(?:_|BASH_(?:REMATCH|COMMAND)|FUNCNAME|DIRSTACK|OPTARG|COPROC)$/;

export const isName = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text);

/** The last positional parameter, if it may stand for any number of further names. */
export function endlessTail({ positional }: State): Value | undefined {
  const last = positional?.at(-1);
  return last && contentOf(last).kind === "names" ? last : undefined;
}

/** The values that environment files have for a variable. */
export const loadedValues = ({ loaded }: State, name: string): string[] =>
  loaded.flatMap(({ values }) => (Object.hasOwn(values, name) ? (values[name] ?? []) : []));

const MODE = /^(?:(?:NODE|APP|RAILS|FLASK)_ENV|LOG_LEVEL|DEBUG)=[A-Za-z]{0,12}$/;
const isPort = (name: string, value: string): boolean => /(?:^|_)PORT$/.test(name) && /^\d{1,5}$/.test(value);

/** Whether a variable's value must not be shown. A port is no secret, nor is a mode or a log level. */
export const isSecretVariable = (state: State, name: string): boolean =>
  isCredentialName(name) ||
  loadedValues(state, name).some((value) => !isPort(name, value) && !MODE.test(`${name}=${value}`));

/** What a parameter holds, or `undefined` if it is sure to be unset. */
export function lookUp({ state, frame, run }: Step, name: string): Value | undefined {
  const { origin } = frame;
  const known = (text: string | undefined): Value => [
    text === undefined ? { text: `$${name}`, content: UNKNOWN, origin } : { text, origin },
  ];
  if (name === "#" && state.positional?.every((value) => knownText(value) !== undefined))
    return known(String(state.positional.length));
  if (NUMBERS.test(name)) return computedValue(NUMBER, `$${name}`);
  if (VOLATILE.test(name)) return known(undefined);
  const variable = state.variables.get(name);
  if (variable) return variable.value;
  const loaded = loadedValues(state, name);
  if (loaded.length > 0)
    return loaded.every((value) => isPort(name, value)) ? computedValue(NUMBER, `$${name}`) : known(undefined);
  if (name === "0") return frame.zero ?? known(undefined);
  if (/^\d+$/.test(name))
    return state.positional ? (state.positional[Number(name) - 1] ?? endlessTail(state)) : known(undefined);
  if (name === "!") return computedValue({ kind: "own-process" }, "$!");
  if (name === "BASH_SOURCE") return frame.source;
  if (name === "HOME") return known(run.home);
  if (name === "PATH") return [{ text: "$PATH", content: INHERITED_PATH, origin }];
  if (name === "PWD") return known(state.cwd);
  if (name === "IFS") return known(" \t\n");
  if (run.env && TRUSTED.test(name)) return run.env[name] === undefined ? undefined : known(run.env[name]);
  if (TOOLCHAIN_HOME.test(name)) return known(run.env?.[name]);
  return LABELS.test(name) ? computedValue(LABEL, `$${name}`) : known(undefined);
}

/** Whether arithmetic on this value is only arithmetic. Bash runs the substitutions in any other. */
export function isNumber(step: Step, value: Value): boolean {
  const known = knownText(value);
  if (known !== undefined) return /^\s*[-+]?(?:\d+|0[xX][\da-fA-F]+|\d+#\w+)?\s*$/.test(known);
  const numeric = value.every(({ text, content }) =>
    content ? content.kind === "token" || content.kind === "own-process" : /^[\d\s#+-]*$/.test(text),
  );
  const maySpellName = value.some(({ content }) => content?.kind === "token" && !content.digits);
  return numeric && !(maySpellName && [...step.state.variables.values()].some(mayHoldCommand));
}

function mayHoldCommand({ value = [], elements = [] }: Variable): boolean {
  return [value, ...elements].some(
    (held) =>
      held.some(({ content }) => content && content.kind !== "token" && content.kind !== "own-process") ||
      /\[.*[$`]/s.test(valueText(held)),
  );
}

export const NOT_A_NUMBER = "does arithmetic on a value that could hold a command";

export function withVariable(state: State, name: string, variable: Variable | undefined): State {
  const variables = new Map(state.variables);
  if (variable) variables.set(name, variable);
  else variables.delete(name);
  checkLimit("variables", variables.size);
  return { ...state, variables };
}

export const isExported = ({ state, run }: Step, name: string): boolean =>
  state.variables.get(name)?.exported === true || ALWAYS_EXPORTED.test(name) || run.env?.[name] !== undefined;

/** Assigns as the shell does, minding the variable's attributes. */
export function assign(step: Step, name: string, value: Value | undefined, changes: Partial<Variable> = {}): void {
  const { state, run } = step;
  const before = state.variables.get(name);
  run.budget.spend("expansion", state.variables.size);
  if (value) checkLimit("text", valueText(value).length);
  if (value) noteIfCredential(step, name, value);
  const inZsh = step.frame.shell === "zsh";
  if (STEERS_SHELL.test(name) && value) step.opaque(`sets ${name}, which changes what the shell runs`);
  if (inZsh && STEERS_ZSH.test(name)) step.opaque(`sets ${name}, which has a meaning of its own in zsh`);
  if (inZsh && value && ZSH_NUMBERS.test(name) && !isNumber(step, value)) step.opaque(NOT_A_NUMBER);

  const attribute = NUMBERS.test(name) ? "integer" : changes.attribute === "integer" ? "integer" : before?.attribute;
  let stored = value;
  if (attribute === "integer" && value) {
    if (![value, ...(changes.elements ?? [])].every((item) => isNumber(step, item))) step.opaque(NOT_A_NUMBER);
    stored = computedValue(NUMBER);
  } else if (attribute === "unsure") {
    stored = computedValue(value && contentOf(value).kind === "download" ? contentOf(value) : UNKNOWN);
  }
  const exported = isExported(step, name) || state.options.includes("allexport");
  const elements = attribute ? undefined : changes.elements;
  // Assigning to an array without a subscript changes only its first element.
  const array = value && (changes.array ?? before?.array);
  if (array && !changes.array) stored = computedValue(UNKNOWN);
  step.state = withVariable(state, name, {
    exported,
    attribute,
    localTo: before?.localTo,
    ...changes,
    value: stored,
    elements,
    array,
  });
}

/** Puts the named variables back as they were in `earlier`. */
export function restore(state: State, earlier: State, names: readonly string[]): State {
  return names.reduce((result, name) => withVariable(result, name, earlier.variables.get(name)), state);
}
