import { isCredentialName } from "@piexis/shared";
import { NUMBER, UNKNOWN, withoutIds } from "../model/content.ts";
import { commonOrigin, computedValue, contentOf, knownText, type Value } from "../model/word.ts";
import { requireNumber } from "./arithmetic.ts";
import { matcher } from "./pattern.ts";
import { anyOf } from "./state.ts";
import type { Step } from "./step.ts";
import type { ParameterExpansionPart, ParameterOperation, Word as WordNode } from "./syntax/tree.ts";
import { assign, endlessTail, isName, isSecretVariable, loadedValues, lookUp } from "./variables.ts";

/** How the operands inside `${...}` are expanded. */
export interface Operands {
  value(word: WordNode): Value;
  /** `undefined` if it is computed. */
  pattern(word: WordNode): string | undefined;
}

/** One value, or the separate words of `$@` and `${a[@]}`. */
export interface Expanded {
  readonly values: readonly Value[];
  /** Their number is not known. */
  readonly many?: boolean;
  /** The last of them stands for any number more. */
  readonly endless?: boolean;
}

type Parameter = Pick<ParameterExpansionPart, "text" | "parameter"> &
  Partial<Pick<ParameterExpansionPart, "prefix" | "index" | "operation">>;

/** Longer values are not trimmed by patterns, which takes a match for every position. */
const MAX_TRIMMED = 512;

/** `presenceOnly` says that the result is only tested for being empty. */
export function expandParameter(step: Step, part: Parameter, operands: Operands, presenceOnly: boolean): Expanded {
  const { parameter: name, prefix, index, operation, text } = part;
  const all = [name, index?.text].find((mark) => mark === "@" || mark === "*");
  const unknown = computedValue(UNKNOWN, text);
  if (prefix === "!" && !(all && index && !operation)) step.opaque("expands a variable whose name is computed");

  const values = all ? elementsOf(step, name) : undefined;
  const value = takesDefault(step, part)
    ? undefined
    : all
      ? values
        ? joined(values)
        : (lookUp(step, name) ?? [])
      : element(step, part, operands);
  // Under `set -x`, even a test prints its words.
  const reveals =
    (!presenceOnly || step.state.options.includes("xtrace")) &&
    prefix !== "#" &&
    !(operation?.type === "Default" && operation.operator.endsWith("+"));
  if (reveals && value && contentOf(value).kind === "unknown" && isSecretVariable(step.state, name)) {
    const why = isCredentialName(name) ? "is named like a credential" : "comes from an environment file";
    step.add({ kind: "secret", isVariable: true, note: `expands ${name}, which ${why}` });
  }

  const result = operation ? operate(step, part, operation, value, operands) : (value ?? []);
  if (prefix) return { values: [prefix === "#" ? computedValue(NUMBER, text) : unknown], many: prefix === "!" };
  if (step.frame.shell === "zsh" && picksOtherElements(step, part)) return { values: [unknown], many: true };
  if (!all) return { values: [relabel(result, text)] };
  if (values && (!operation || result === value)) {
    if (all === "@") return { values, endless: name === "@" && endlessTail(step.state) !== undefined };
    return { values: [step.state.variables.has("IFS") ? unknown : result] };
  }
  if (values?.length === 0 && operation?.type === "Default") return { values: [result] };
  return { values: [!operation && knownText(result) === undefined ? relabel(result, text) : unknown], many: true };
}

/** To zsh, `$list` is every element, and a subscript counts from 1 or picks a letter. */
function picksOtherElements({ state }: Step, { parameter, index, operation }: Parameter): boolean {
  if (parameter === "PIPESTATUS") return false;
  const isArray = state.variables.get(parameter)?.array === true;
  return index ? index.text !== "@" || !isArray || operation !== undefined : isArray;
}

/** In a script, `${OUT:-dist}` is a setting. It has its default unless the call or the environment says otherwise. */
function takesDefault(step: Step, { parameter, index, operation }: Parameter): boolean {
  const { frame, run, state } = step;
  if (frame.origin === undefined || operation?.type !== "Default" || index || !run.env || !isName(parameter))
    return false;
  if (operation.operator.endsWith("?") || maySupply(step, parameter)) return false;
  const setByShell = /^(?:BASH|COMP_|OLDPWD$|PWD$|HOME$|REPLY$|MAPFILE$|FUNCNAME$|OPTARG$|DIRSTACK$|_$)/.test(
    parameter,
  );
  const untouched = !state.variables.has(parameter) && run.env[parameter] === undefined;
  return untouched && !setByShell && contentOf(lookUp(step, parameter) ?? []).kind === "unknown";
}

const LOADS_SETTINGS = /^(?:bun|just|task|mise|nx|pipenv|uv|dotenvx?|env-cmd)$/;
const SETTINGS_FILES = [".env", ".env.local", "mise.toml", ".mise.toml"];

/** Whether a runner on the way here could have set a variable, from its arguments or from a file that it loads. */
function maySupply({ frame, state, run }: Step, name: string): boolean {
  if (/^npm_/i.test(name) || loadedValues(state, name).length > 0) return true;
  if (frame.via.some(({ words }) => words.some((word) => word.startsWith(`${name}=`)))) return true;
  if (!frame.via.some(({ words }) => LOADS_SETTINGS.test(words[0] ?? ""))) return false;
  const setting = new RegExp(String.raw`^\s*(?:export\s+)?${name}\s*=`, "m");
  return SETTINGS_FILES.some((file) => {
    const path = run.disk.findUp(state.cwd ?? "/", [file]);
    return path !== undefined && setting.test(run.disk.readText(path) ?? "");
  });
}

/** Shows a wholly computed value by the way that it is written here. */
function relabel(value: Value, text: string): Value {
  const [only] = value;
  return value.length === 1 && only?.content ? [{ ...only, text }] : value;
}

const joined = (values: readonly Value[]): Value =>
  values.flatMap((value, index) => (index > 0 ? [{ text: " ", origin: commonOrigin(value) }, ...value] : value));

function elementsOf(step: Step, name: string): readonly Value[] | undefined {
  if (name === "@" || name === "*") return step.state.positional;
  const elements = step.state.variables.get(name)?.elements;
  if (elements) return elements;
  const value = lookUp(step, name);
  if (!value) return [];
  return knownText(value) === undefined ? undefined : [value];
}

function element(step: Step, { parameter, index }: Parameter, operands: Operands): Value | undefined {
  if (!index) return lookUp(step, parameter);
  const position = operands.value(index);
  requireNumber(step, position);
  const elements = elementsOf(step, parameter);
  if (!elements) return lookUp(step, parameter);
  const known = knownText(position) ?? "";
  return /^(?:0|-?[1-9]\d*)$/.test(known) ? elements.at(Number(known)) : anyOf(elements);
}

function operate(
  step: Step,
  part: Parameter,
  operation: ParameterOperation,
  value: Value | undefined,
  operands: Operands,
): Value {
  const known = knownText(value ?? []);
  const content = contentOf(value ?? []);
  const unknown = computedValue(content.kind === "download" ? content : UNKNOWN, part.text);
  const derived = (text: string | undefined): Value =>
    text === undefined ? unknown : [{ text, origin: commonOrigin(value ?? []) }];

  switch (operation.type) {
    case "Default":
      return withDefault(step, part.parameter, operation, value, operands.value(operation.operand));
    case "Remove": {
      const pattern = operands.pattern(operation.operand);
      return derived(
        known === undefined || pattern === undefined ? undefined : trim(known, pattern, operation.operator),
      );
    }
    case "Replace": {
      const [pattern, replacement] = [
        operands.pattern(operation.pattern),
        knownText(operands.value(operation.replacement)),
      ];
      if (
        known === undefined ||
        !pattern ||
        replacement === undefined ||
        /[*?[&\\~]/.test(pattern.replace(/\\./g, "") + replacement)
      )
        return unknown;
      const old = pattern.replace(/\\(.)/g, "$1");
      step.run.budget.spend("expansion", known.length * replacement.length);
      if (/^[#%]/.test(old) || operation.operator.length > 1 !== (operation.operator === "//")) return unknown;
      return [
        {
          text:
            operation.operator === "/"
              ? known.replace(old, () => replacement)
              : known.replaceAll(old, () => replacement),
        },
      ];
    }
    case "Slice": {
      const bounds = [operation.offset, operation.length].flatMap((word) => (word ? [operands.value(word)] : []));
      for (const bound of bounds) requireNumber(step, bound);
      const numbers = bounds.map((bound) =>
        /^(?:0|[1-9]\d*)$/.test(knownText(bound) ?? "") ? Number(knownText(bound)) : Number.NaN,
      );
      const [offset = 0, length = Infinity] = numbers;
      if (offset === 0 && content.kind === "token") return computedValue(withoutIds(content), part.text);
      return derived(
        numbers.some(Number.isNaN) || /[^ -~]/.test(known ?? "") ? undefined : known?.slice(offset, offset + length),
      );
    }
    case "CaseModification":
      if (operation.operand) operands.value(operation.operand);
      if (operation.operand?.text || operation.operator.length === 1) return unknown;
      return derived(operation.operator === "^^" ? known?.toUpperCase() : known?.toLowerCase());
    case "Transform":
      if (!/^[QEAKakuUL]$/.test(operation.operand.text))
        step.opaque("expands a value as a prompt, which can run commands");
      return unknown;
    case "Names":
    case "Unknown":
      return unknown;
  }
}

function withDefault(
  step: Step,
  name: string,
  { operator }: { readonly operator: string },
  value: Value | undefined,
  operand: Value,
): Value {
  const known = value && knownText(value);
  const present =
    value?.some((piece) => !piece.content && piece.text !== "") || (known === "" && !operator.startsWith(":"));
  const absent = !present && (value === undefined || known === "");
  if (operator.endsWith("?")) return value ?? [];
  if (operator.endsWith("+")) return present ? operand : absent ? [] : anyOf([operand]);
  const result = present && value ? value : absent ? operand : anyOf([value ?? [], operand]);
  if (operator.endsWith("=") && !present && isName(name)) assign(step, name, result);
  return result;
}

function trim(text: string, pattern: string, operator: string): string | undefined {
  const matches = text.length > MAX_TRIMMED ? undefined : matcher(pattern);
  if (!matches) return undefined;
  const fromStart = operator.startsWith("#");
  const cuts = Array.from({ length: text.length + 1 }, (_, cut) => cut);
  if (fromStart === (operator.length === 2)) cuts.reverse();
  const cut = cuts.find((at) => matches(fromStart ? text.slice(0, at) : text.slice(at)));
  if (cut === undefined) return text;
  return fromStart ? text.slice(cut) : text.slice(0, cut);
}
