import { blur, ENTRY, concat, NUMBER, UNKNOWN, withoutIds } from "../../model/content.ts";
import { computedValue, makeWord, sliceWord, type Value, valueOf } from "../../model/word.ts";
import { optionTable, parseOptions } from "../../specs/options.ts";
import { requireNumber } from "../arithmetic.ts";
import { mayFail, type State, succeeds, type Variable } from "../state.ts";
import type { Step } from "../step.ts";
import { assign, isExported, isName, isSecretVariable, lookUp, withVariable } from "../variables.ts";
import { type Argument, type Builtin, splitFlags } from "./builtin.ts";

const COMPUTED_NAME = "sets a variable whose name is computed, or has a subscript";

/** Stores a value that the builtin makes, under a name that it was given. */
function store(step: Step, name: Argument, value: Value): void {
  if (name.literal && isName(name.text)) assign(step, name.text, value);
  else step.opaque(COMPUTED_NAME, name.span);
}

export function printsVariables(step: Step): State {
  step.add({ kind: "secret", isVariable: true, note: "prints the whole environment" });
  return { ...step.state, out: concat(step.state.out, UNKNOWN) };
}

const declare: Builtin = (step, args) => {
  const { flags, operands } = splitFlags(args);
  const command = step.command.name;
  if (/[fF]/.test(flags)) {
    const exports = command === "export" || flags.includes("x");
    return mayFail({
      ...step.state,
      options: exports ? [...step.state.options, "exported-functions"] : step.state.options,
      out: UNKNOWN,
    });
  }
  if (
    operands.length === 0 ||
    (flags.includes("p") && operands.some((word) => !word.literal || isSecretVariable(step.state, word.text)))
  ) {
    return succeeds(printsVariables(step));
  }
  if (flags.includes("n") && command !== "export") step.opaque("makes one variable stand for another");
  for (const word of operands) declareOne(step, command, flags, word);
  return succeeds(flags.includes("p") ? { ...step.state, out: UNKNOWN } : step.state);
};

function declareOne(step: Step, command: string, flags: string, word: Argument): void {
  const [written = "", name = "", operator] = /^([A-Za-z_]\w*)(\+?=)?/.exec(word.prefix) ?? [];
  if (name === "" || (!operator && word.text !== name) || word.splits) return step.opaque(COMPUTED_NAME, word.span);
  const before = step.state.variables.get(name);
  const given = sliceWord(word, written.length);
  // For an array, a value in brackets is parsed and expanded once more.
  const isArray = /[aA]/.test(flags) || before?.array === true;
  if (operator && !word.array && isArray && (!given.literal || given.text.startsWith("(")))
    step.opaque("assigns text to an array, which expands it again", word.span);

  const depth = step.frame.calls.length;
  const local = depth > 0 && command !== "export" && command !== "readonly" && !/[gp]/.test(flags);
  const fresh = local && before?.localTo !== depth;
  const withdrawn = flags.includes("+") || (command === "export" && flags.includes("n"));
  const unsure =
    /[rluc]/.test(flags) ||
    command === "readonly" ||
    withdrawn ||
    (command === "local" && depth === 0) ||
    (flags.includes("g") && before?.localTo !== undefined);
  const changes: Partial<Variable> = {
    ...(command === "export" || flags.includes("x") ? { exported: true } : {}),
    ...(flags.includes("i")
      ? { attribute: "integer" }
      : unsure && before?.attribute !== "integer"
        ? { attribute: "unsure" }
        : {}),
    ...(local ? { localTo: depth } : {}),
    ...(/[aA]/.test(flags) || word.array ? { array: true } : {}),
  };
  const exact = !/[lucA]/.test(flags) && !withdrawn && (command !== "local" || depth > 0);
  if (!operator) {
    // In zsh a new local variable is empty and not unset, so `local path` empties `PATH`.
    if (fresh && step.frame.shell === "zsh") return assign(step, name, [], changes);
    const kept: Variable =
      before && !fresh
        ? before
        : { value: local ? undefined : lookUp(step, name), exported: isExported(step, name), inherited: !local };
    step.state = withVariable(step.state, name, {
      ...kept,
      ...changes,
      ...(withdrawn ? { value: computedValue(UNKNOWN) } : {}),
    });
    return;
  }
  const value =
    word.array?.value ?? (operator === "+=" ? [...(lookUp(step, name) ?? []), ...valueOf(given)] : valueOf(given));
  assign(step, name, exact ? value : computedValue(UNKNOWN), {
    ...changes,
    elements: exact ? word.array?.elements : undefined,
  });
}

const unset: Builtin = (step, args) => {
  const { flags, operands } = splitFlags(args);
  for (const { text, literal, span } of operands) {
    const { state } = step;
    const meanings = state.functions.get(text);
    if (text === "grep") step.run.grep &&= "either";
    if (meanings && !flags.includes("v"))
      step.state = { ...state, functions: new Map(state.functions).set(text, [...meanings, undefined]) };
    if (!literal || (!flags.includes("f") && !isName(text))) step.opaque(COMPUTED_NAME, span);
    // Unsetting a caller's local variable uncovers the one beneath it.
    else if (!flags.includes("f"))
      assign(step, text, state.variables.get(text)?.localTo === undefined ? undefined : computedValue(UNKNOWN));
  }
  return succeeds(step.state);
};

const READ_OPTIONS = "-r -s -e -E -a= -d= -i= -n= -N= -p= -t= -u=";
const MAPFILE_OPTIONS = "-t -d= -n= -O= -s= -u= -c= -C=";

const read: Builtin = (step, args) => {
  const lines = step.command.name !== "read";
  const tables = [optionTable(lines ? MAPFILE_OPTIONS : READ_OPTIONS)];
  const { options, operands, doubtful } = parseOptions(args, {
    tables,
    style: "gnu",
    abbreviations: false,
    stopsAtOperand: true,
  });
  if (doubtful.length > 0 || options.some(({ name }) => name === "-C"))
    step.opaque("reads input with options that could run a command");
  const arrays = options.flatMap(({ name, values }) => (name === "-a" ? values : []));
  const names = [...arrays, ...operands];
  const { stdin } = step.frame;
  const whole =
    names.length < 2 &&
    !options.some(({ name, values }) => /^-[nNua]$/.test(name) || (name === "-d" && values[0]?.text !== ""));
  const input = stdin.kind === "file" ? (step.run.disk.content(stdin.path) ?? UNKNOWN) : stdin;
  if (!whole && stdin.kind === "names") step.opaque("cuts file names apart");
  const elsewhere = options.some(({ name }) => name === "-u");
  const kept =
    input.kind === "download" ||
    (!elsewhere && (input.kind === "token" || (whole && input.kind !== "nothing" && stdin.kind !== "file")));
  const fallback = makeWord([{ text: lines ? "MAPFILE" : "REPLY" }], step.command.span);
  const oneEntry = input.kind === "entries" && !lines && options.every(({ name }) => name === "-r");
  const isUncut = whole && !step.state.variables.has("IFS") && options.every(({ name }) => name !== "-d");
  const line = isUncut ? blur(input) : withoutIds(blur(input));
  for (const name of names.length > 0 ? names : [fallback]) {
    store(step, name, computedValue(kept ? (oneEntry ? ENTRY : line) : UNKNOWN));
    const stored = step.state.variables.get(name.text);
    if (stored && (lines || arrays.length > 0))
      step.state = withVariable(step.state, name.text, { ...stored, array: true });
  }
  return mayFail(step.state);
};

const getopts: Builtin = (step, [, name]) => {
  if (name) store(step, name, computedValue(UNKNOWN));
  return mayFail(step.state);
};

/** `printf -v name`, and `wait -p name`. */
export const storesResult: Builtin = (step, [flag, name]) => {
  const attached = flag && flag.text.length > 2 ? sliceWord(flag, 2) : name;
  if (attached) store(step, attached, computedValue(UNKNOWN));
  return mayFail(step.state);
};

const letBuiltin: Builtin = (step, args) => {
  for (const word of args) {
    const [written = "", name, operator] = /^([A-Za-z_]\w*)\s*([-+*/%]?=(?!=)|\+\+$|--$)/.exec(word.prefix) ?? [];
    requireNumber(step, valueOf(sliceWord(word, written.length)));
    if (name === undefined) continue;
    if (operator !== "=") requireNumber(step, [{ text: name }]);
    assign(step, name, computedValue(NUMBER));
  }
  return mayFail(step.state);
};

export const variableBuiltins = {
  declare,
  typeset: declare,
  local: declare,
  export: declare,
  readonly: declare,
  unset,
  read,
  mapfile: read,
  readarray: read,
  getopts,
  let: letBuiltin,
};
