import { type Content, either, saysAsMuch, UNKNOWN } from "../model/content.ts";
import type { Input, Output } from "../model/effect.ts";
import { computedValue, contentOf, knownText, type ShellWord, valueText, type Value } from "../model/word.ts";
import type { Function as FunctionNode } from "./syntax/tree.ts";

export interface Variable {
  /** `undefined` if it is unset. For an array whose elements are not known, what any of them may hold. */
  readonly value: Value | undefined;
  readonly exported: boolean;
  readonly elements?: readonly Value[] | undefined;
  readonly array?: boolean | undefined;
  /** It still has the value that the shell inherited. */
  readonly inherited?: boolean | undefined;
  /** An assignment to an `integer` is arithmetic. After one to an `unsure`, the value is not known. */
  readonly attribute?: "integer" | "unsure" | undefined;
  /** How many calls deep the function is to which it is local. */
  readonly localTo?: number | undefined;
}

export interface Definition {
  readonly node: FunctionNode;
  readonly origin: string | undefined;
  /** Its positions point into the analysed text. */
  readonly placed: boolean;
  /** The text into which they point. */
  readonly text: string;
}

/** The variables that a file has put into the environment. */
export interface Loaded {
  readonly file: string;
  readonly values: Readonly<Record<string, string>>;
  /** They take the place of variables that are already set. */
  readonly overrides: boolean;
  /** Those that only the shell itself has. */
  readonly unexported: readonly string[];
}

/** One way in which a shell may stand between two commands. */
export interface State {
  readonly cwd: string | undefined;
  readonly variables: ReadonlyMap<string, Variable>;
  /** Tells apart the states that branches have left with different words in a variable. */
  readonly variant?: string | undefined;
  /** What may have been loaded, oldest first. */
  readonly loaded: readonly Loaded[];
  /** Everything that a name may stand for. `undefined` is the program of that name. */
  readonly functions: ReadonlyMap<string, readonly (Definition | undefined)[]>;
  /** `$1` and onwards, if we know how many there are. */
  readonly positional: readonly Value[] | undefined;
  /** The options of `set` and `shopt` that are on, by their long names. */
  readonly options: readonly string[];
  /** The stack of `pushd`. */
  readonly folders: readonly (string | undefined)[];
  /** Folders that are sure to have been made on the way here. */
  readonly made: readonly string[];
  /** The commands that add a commit or a worktree or move a file, and are sure to have succeeded on the way here. */
  readonly succeeded?: readonly number[] | undefined;
  /** Files that a test on the way here has found missing. */
  readonly absent: readonly string[];
  readonly traps: readonly ShellWord[];
  /** What has been printed, where something captures it. */
  readonly out: Content;
  readonly input: Input;
  readonly output: Output;
}

export const UNKNOWN_STREAM = { kind: "unknown" } as const;

/** The states in which a command may succeed, and those in which it may fail. */
export interface Flow {
  readonly ok: readonly State[];
  readonly fail: readonly State[];
}

export const NEVER: Flow = { ok: [], fail: [] };
export const succeeds = (state: State): Flow => ({ ok: [state], fail: [] });
export const mayFail = (state: State): Flow => ({ ok: [state], fail: [state] });
export const outcomes = ({ ok, fail }: Flow): readonly State[] => merge(fail.length > 0 ? [...ok, ...fail] : ok);
export const mapFlow = ({ ok, fail }: Flow, change: (state: State) => State): Flow => ({
  ok: ok.map(change),
  fail: fail.map(change),
});

export function union(flows: readonly Flow[]): Flow {
  if (flows.length === 1 && flows[0]) return flows[0];
  const [ok, fail]: [State[], State[]] = [[], []];
  for (const flow of flows) {
    ok.push(...flow.ok);
    fail.push(...flow.fail);
  }
  return { ok: merge(ok), fail: merge(fail) };
}

/** With more possible folders than this, the folder counts as unknown. */
const MAX_FOLDERS = 8;

const MAX_VARIANTS = 4;
/** Nothing is lost when such values are joined. */
const SWITCH = /^(?:\d*|true|false|yes|no)$/;

/** Keeps the words that a branch has given to variables from being joined with those of the other branches. */
export function keptApart(before: State, flow: Flow): Flow {
  return mapFlow(flow, (state) => {
    if (state.variables === before.variables) return state;
    const words = [...state.variables]
      .filter(([name, variable]) => variable !== before.variables.get(name))
      .flatMap(([name, { value = [] }]) => (SWITCH.test(knownText(value) ?? "") ? [] : `${name}=${valueText(value)}`));
    return words.length === 0 ? state : { ...state, variant: JSON.stringify([before.variant, words]) };
  });
}

/** Leaves one state for each working directory and, while they are few, for each variant. */
export function merge(states: readonly State[]): readonly State[] {
  if (states.length < 2) return states;
  if (states.length === 2 && states[0] === states[1]) return states.slice(1);
  if (states.every(({ variant }) => variant === undefined)) return mergeByFolder(states);
  const variants = [...Map.groupBy(states, ({ variant }) => variant).values()];
  return variants.length > MAX_VARIANTS ? mergeByFolder(states) : variants.flatMap(mergeByFolder);
}

function mergeByFolder(states: readonly State[]): readonly State[] {
  const byFolder = new Map<string | undefined, State>();
  for (const state of states) {
    const other = byFolder.get(state.cwd);
    byFolder.set(state.cwd, other ? join(other, state) : state);
  }
  const merged = [...byFolder.values()];
  return merged.length > MAX_FOLDERS ? [{ ...merged.reduce(join), cwd: undefined }] : merged;
}

/** A state that covers both. It is `a` itself if that already does, which is how loops know when to stop. */
function join(a: State, b: State): State {
  if (a === b) return a;
  const joined: State = {
    cwd: a.cwd,
    variant: a.variant,
    variables: joinMaps(a.variables, b.variables, joinVariables),
    loaded: including(
      a.loaded,
      b.loaded.filter(({ file }) => !a.loaded.some((known) => known.file === file)),
    ),
    functions: joinMaps(a.functions, b.functions, (x = [undefined], y = [undefined]) => including(x, y)),
    positional: sameValues(a.positional, b.positional) ? a.positional : undefined,
    options: including(a.options, b.options).filter(
      (name) => name !== "errexit" || (a.options.includes(name) && b.options.includes(name)),
    ),
    folders: a.folders.length === 0 || sameList(a.folders, b.folders) ? a.folders : [],
    made: a.made.filter((folder) => b.made.includes(folder)),
    succeeded: a.succeeded?.filter((id) => b.succeeded?.includes(id)),
    absent: a.absent.filter((file) => b.absent.includes(file)),
    traps: including(
      a.traps,
      b.traps.filter((trap) => !a.traps.some(({ text }) => text === trap.text)),
    ),
    out: either(a.out, b.out),
    input: a.input === b.input ? a.input : UNKNOWN_STREAM,
    output: a.output === b.output ? a.output : UNKNOWN_STREAM,
  };
  const same =
    joined.variables === a.variables &&
    joined.functions === a.functions &&
    joined.positional === a.positional &&
    joined.folders === a.folders &&
    saysAsMuch(joined.out, a.out) &&
    joined.input === a.input &&
    joined.output === a.output &&
    joined.made.length === a.made.length &&
    joined.succeeded?.length === a.succeeded?.length &&
    joined.absent.length === a.absent.length &&
    joined.loaded === a.loaded &&
    joined.traps === a.traps &&
    sameList(joined.options, a.options);
  return same ? a : joined;
}

const sameList = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

function including<T>(a: readonly T[], b: readonly T[]): readonly T[] {
  const extra = b.filter((item) => !a.includes(item));
  return extra.length > 0 ? [...a, ...extra] : a;
}

function joinMaps<T>(
  a: ReadonlyMap<string, T>,
  b: ReadonlyMap<string, T>,
  joinItems: (x: T | undefined, y: T | undefined) => T,
): ReadonlyMap<string, T> {
  if (a === b) return a;
  let joined: Map<string, T> | undefined;
  const visit = (name: string): void => {
    const [x, y] = [a.get(name), b.get(name)];
    const item = x === y ? x : joinItems(x, y);
    if (item !== x && item !== undefined) (joined ??= new Map(a)).set(name, item);
  };
  for (const name of a.keys()) visit(name);
  for (const name of b.keys()) if (!a.has(name)) visit(name);
  return joined ?? a;
}

function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (!a || a.length !== b?.length) return false;
  return a.every(
    ({ text, content, origin }, i) => text === b[i]?.text && content === b[i].content && origin === b[i].origin,
  );
}

function sameValues(a: readonly Value[] | undefined, b: readonly Value[] | undefined): boolean {
  return a === b || (a?.length === b?.length && a?.every((value, index) => sameValue(value, b?.[index])) === true);
}

const INHERITED: Variable = { value: computedValue(UNKNOWN), exported: false };

/** A value that may be any of these. */
export function anyOf(values: readonly Value[]): Value {
  const contents = values.map((value): Content => (knownText(value) === "" ? { kind: "nothing" } : contentOf(value)));
  const content = contents.reduce(either, { kind: "nothing" });
  return content.kind === "nothing" ? [] : computedValue(content);
}

function joinVariables(first: Variable | undefined, b: Variable = INHERITED): Variable {
  const a = first ?? INHERITED;
  const exported = a.exported || b.exported;
  const attribute = [a.attribute, b.attribute].includes("integer")
    ? "integer"
    : a.localTo === b.localTo
      ? (a.attribute ?? b.attribute)
      : "unsure";
  const localTo = a.localTo === b.localTo ? a.localTo : undefined;
  const sameRest =
    (!a.inherited || b.inherited === true) &&
    exported === a.exported &&
    attribute === a.attribute &&
    localTo === a.localTo;
  if (sameValue(a.value, b.value) && sameValues(a.elements, b.elements)) {
    return sameRest ? a : { ...a, exported, attribute, localTo, inherited: undefined };
  }
  const value = anyOf([a, b].flatMap((variable) => variable.elements ?? [variable.value ?? []]));
  const settled =
    !a.elements &&
    a.value?.length === value.length &&
    valueText(a.value) === valueText(value) &&
    saysAsMuch(contentOf(value), contentOf(a.value));
  return settled && sameRest ? a : { value, exported, attribute, localTo, array: a.array ?? b.array };
}
