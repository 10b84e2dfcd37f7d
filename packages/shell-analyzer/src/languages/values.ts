import type { Selection } from "../model/effect.ts";

/** A variable, or a place in a container. */
export interface Cell {
  value: Value;
  /** All that it has ever held. */
  history: Value;
  readonly born: number;
  /** Code that runs at an unknown time assigns to it. */
  isVolatile?: boolean;
}

/** A list, dictionary, set or object that the code itself has built. */
export interface Container {
  readonly kind: "container";
  readonly key: string;
  /** Only an `object` has its fields as attributes. */
  readonly shape: "list" | "dictionary" | "object";
  readonly fields: Map<string, Cell>;
  /** What it may hold under any key. */
  readonly others: Cell;
  /** What was made from it, and may show what is added later. */
  readonly views: Container[];
}

/**
 * Text, numbers or a structure of them, with contents that we do not know. The one rule of the evaluator is that
 * nothing which can act ever passes for data.
 */
export interface Data {
  readonly kind: "data";
  readonly key: string;
  readonly type: "number" | "primitive" | "any";
  /** Marks of the reads that it was made from. */
  readonly sources: readonly string[];
  /** The credential that it may show. */
  readonly secret?: string | undefined;
}

/** The name of any of the chosen files below `root`. */
export interface Names {
  readonly kind: "names";
  readonly key: string;
  readonly root: string;
  readonly selection: Selection;
  /** It is only the last part of the path. */
  readonly isBare?: boolean;
  readonly isPath?: boolean;
}

/** A module, function or object of the language's library, by its name in the table. */
interface Known {
  readonly kind: "known";
  readonly key: string;
  readonly name: string;
  /** What it is a method of, or stands for. */
  readonly self?: Value;
}

export type Atom =
  /** `isPath` is for Python's `Path`. */
  | { readonly kind: "text"; readonly key: string; readonly text: string; readonly isPath?: boolean }
  | { readonly kind: "constant"; readonly key: string; readonly value: number | boolean | null }
  | Data
  | Names
  | Container
  | Known
  /** A generator expression is a function that runs when it is iterated. */
  | {
      readonly kind: "function";
      readonly key: string;
      readonly run: (given: Arguments) => Value;
      readonly isGenerator?: boolean;
      /** The endings of which its argument has one, if it gives true. */
      readonly endings?: readonly string[] | undefined;
    }
  /** A module of the project or of a dependency, or anything in it. */
  | { readonly kind: "foreign"; readonly key: string };

/** All that an expression may be. Atoms with the same key are the same. */
export type Value = readonly Atom[];

export interface Arguments {
  readonly args: readonly Value[];
  /** Under `**` stand those whose names are not known. */
  readonly named: ReadonlyMap<string, Value>;
  /** The number of arguments is not known. The last one stands for all further ones. */
  readonly isOpen?: boolean;
}

const MAX_ALTERNATIVES = 256;
/** Longer texts are not worked out. */
export const MAX_TEXT = 16_384;

export const text = (value: string, isPath = false): Value => [
  { kind: "text", key: `${isPath ? "p" : "t"}${value}`, text: value, isPath },
];
export const constant = (value: number | boolean | null): Value => [{ kind: "constant", key: `c${value}`, value }];

export function data(type: Data["type"], sources: readonly string[] = [], secret?: string): Value {
  return [{ kind: "data", key: `d${type}${secret}${sources.join()}`, type, sources, secret }];
}

export function names(of: Omit<Names, "kind" | "key">): Value {
  const { root, selection, isBare = false, isPath = false } = of;
  const key = JSON.stringify([root, selection, isBare, isPath]);
  return [{ kind: "names", key, root, selection, isBare, isPath }];
}

export const known = (name: string, self?: Value): Value => [
  { kind: "known", key: `k${name}(${self?.map(({ key }) => key).join() ?? ""})`, name, ...(self && { self }) },
];

export const NONE = constant(null);
export const DATA = data("any");
export const PRIMITIVE = data("primitive");
export const NUMBER = data("number");
export const FOREIGN: Value = [{ kind: "foreign", key: "foreign" }];
export const positional = (...args: Value[]): Arguments => ({ args, named: new Map() });

export const isNone = (atom: Atom): boolean => atom.kind === "constant" && atom.value === null;
export const isFalse = (atom: Atom): boolean => atom.kind === "constant" && !atom.value;
export const isNumber = (atom: Atom): boolean =>
  atom.kind === "constant" ? typeof atom.value === "number" : atom.kind === "data" && atom.type === "number";

/** Data that is made from all the data among `value`. */
export function madeFrom(value: Value, type: Data["type"]): Value {
  const parts = value.filter((atom) => atom.kind === "data");
  const sources = [...new Set(parts.flatMap((part) => part.sources))].sort();
  return data(type, sources, parts.find((part) => part.secret)?.secret);
}

/** One value or another. */
export function join(...values: readonly Value[]): Value {
  const atoms = [...new Map(values.flat().map((atom) => [atom.key, atom])).values()];
  const isMany = atoms.length > MAX_ALTERNATIVES;
  const merges = ({ kind }: Atom) => kind === "data" || (isMany && (kind === "text" || kind === "constant"));
  const merged = atoms.filter(merges);
  if (merged.length < 2) return atoms;
  const isAny = merged.some((atom) => atom.kind === "data" && atom.type === "any");
  const type = isAny ? "any" : merged.every(isNumber) ? "number" : "primitive";
  return [...atoms.filter((atom) => !merges(atom)), ...madeFrom(merged, type)];
}

export const mapAtoms = (value: Value, change: (atom: Atom) => Value): Value => join(value.flatMap(change));

/** The texts that a value may be, if it can be nothing else. */
export function textsOf(value: Value | undefined): string[] | undefined {
  const texts = value?.flatMap((atom) => (atom.kind === "text" ? atom.text : []));
  return texts?.length && texts.length === value?.length ? texts : undefined;
}

export const onlyText = (value: Value | undefined): string | undefined =>
  value?.length === 1 ? textsOf(value)?.[0] : undefined;

/** Every way to take one from each list, unless there are too many. */
export function combinations<T>(lists: readonly (readonly T[])[]): T[][] | undefined {
  if (lists.reduce((count, list) => count * list.length, 1) > MAX_ALTERNATIVES) return undefined;
  return lists.reduce<T[][]>((rows, list) => rows.flatMap((row) => list.map((one) => [...row, one])), [[]]);
}

export const contentsOf = ({ fields, others }: Container): Value =>
  join([...fields.values(), others].flatMap((cell) => cell.value));

/** The items of a list whose length and order are known. */
export const itemsOf = (atom: Atom | undefined): Value[] | undefined =>
  atom?.kind === "container" && atom.shape === "list" && atom.others.value.length === 0
    ? [...atom.fields.values()].map((cell) => cell.value)
    : undefined;
