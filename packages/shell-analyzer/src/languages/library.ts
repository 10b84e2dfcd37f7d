/** The functions that both languages have, under whatever names. */
import { posix } from "node:path";
import { words } from "@piexis/shared";
import { joinPath } from "./files.ts";
import type { Entry, Handler, Machine, Use } from "./machine.ts";
import { withEndings } from "./narrowing.ts";
import {
  type Atom,
  combinations,
  type Container,
  contentsOf,
  DATA,
  data,
  isNumber,
  join,
  madeFrom,
  mapAtoms,
  MAX_TEXT,
  NONE,
  NUMBER,
  onlyText,
  positional,
  PRIMITIVE,
  text,
  textsOf,
  type Value,
} from "./values.ts";

/** Names apart by white space, with what each is, under the dotted names of their owners. `""` owns the globals. */
export type Table = Readonly<Record<string, Readonly<Record<string, Entry | Handler>>>>;

export function libraryOf(...tables: readonly Table[]): ReadonlyMap<string, Entry> {
  const library = new Map<string, Entry>();
  for (const [owners, members] of tables.flatMap((table) => Object.entries(table))) {
    for (const owner of owners === "" ? [""] : words(owners)) {
      const steps = owner.split(".").map((_, at, parts) => parts.slice(0, at + 1).join("."));
      for (const step of steps) if (!library.has(step)) library.set(step, {});
      for (const [names, entry] of Object.entries(members))
        for (const name of words(names))
          library.set(owner ? `${owner}.${name}` : name, typeof entry === "function" ? { call: entry } : entry);
    }
  }
  return library;
}

export const allOf = ({ self, args, named }: Use): Value => [self, ...args, ...named.values()].flat();

/** A function that cannot act, whatever it is given. It may be handed on as a value. */
export const pure = (call: Handler): Entry => ({ call, asData: (_, self) => self });
export const property = (get: NonNullable<Entry["get"]>): Entry => ({ get });

/** Gives text, a number or a truth value, and neither keeps nor calls what it is given. */
export const COMPUTES = pure((machine, use) => machine.show(allOf(use)));
export const COUNTS = pure((machine, use) => madeFrom(machine.show(allOf(use)), "number"));
/** Gives any data, which may hold what it was given. */
export const TRANSFORMS = pure((machine, use) => machine.plain(allOf(use)));
/** Looks only at the type or truth of its arguments. */
export const TESTS: Entry = { ...pure(() => PRIMITIVE), callsNothing: true };
/** Syntax that gives one of its operands. */
export const chooses = (call: Handler): Entry => ({ call, callsNothing: true });
export const PRINTS = pure((machine, use) => machine.print(allOf(use)));
export const FACT = property(() => DATA);
export const firstArgument: Handler = (_, { args }) => args[0] ?? NONE;

/** Gives new data that shares nothing with its arguments, unless it hands them to a function that is among them. */
export const CONVERTS = pure((machine, use) => {
  const given = allOf(use);
  return given.some(({ kind }) => kind === "function") ? machine.plain(given) : madeFrom(machine.show(given), "any");
});

/** The arguments by their names, in this order. Any other is outside the subset. */
export function parameters(
  machine: Machine,
  { name, args, named, isOpen }: Use,
  list: string,
): Partial<Record<string, Value>> {
  const names = words(list);
  const star = names.indexOf("*");
  const extra = [...named.keys()].find((key) => !names.includes(key));
  if (extra !== undefined || isOpen || args.length > (star < 0 ? names.length : star))
    machine.unknown(`gives ${name} ${extra ?? "further arguments"}`, ...named.values(), ...args);
  return Object.fromEntries([...args.map((value, at) => [names[at] ?? "", value] as const), ...named]);
}

/** Works out a function of texts for each text that its arguments may be. */
export function fold(machine: Machine, values: readonly Value[], compute: (...texts: string[]) => Value): Value {
  const lists = values.map(textsOf);
  const rows = lists.every((list) => list !== undefined) ? combinations(lists) : undefined;
  machine.spend(rows?.length);
  const isShort = rows?.every((row) => row.reduce((sum, part) => sum + part.length, 0) <= MAX_TEXT);
  return rows && isShort ? join(rows.flatMap((row) => compute(...row))) : machine.show(values.flat());
}

const spelt = (value: Value) =>
  mapAtoms(value, (atom) => (atom.kind === "constant" && isNumber(atom) ? text(String(atom.value)) : [atom]));

function concatenate(machine: Machine, given: readonly Value[]): Value {
  const whole = (parts: readonly Value[]) => fold(machine, parts, (...texts) => text(texts.join("")));
  const parts = given.filter((part) => onlyText(part) !== "");
  const last = parts.at(-1) ?? [];
  // `"src/" + name`, for a name from a listing of that folder.
  const folder = last.length > 0 && last.every(({ kind }) => kind === "names") ? whole(parts.slice(0, -1)) : undefined;
  const isFolder = folder && textsOf(folder)?.every((path) => path.endsWith("/"));
  return isFolder ? joinPath(machine, [folder, last], (base, part) => base + part) : whole(parts);
}

/** Text with values put into it. */
export const template: Handler = (machine, { args }) => concatenate(machine, args.map(spelt));

export const add: Handler = (machine, use) => {
  if (allOf(use).every(isNumber)) return NUMBER;
  return concatenate(machine, use.args);
};

/** The items of a list with a separator between them. */
export function joinText(machine: Machine, list: Value, separator: Value): Value {
  const items = machine.items(list);
  return items
    ? fold(machine, [separator, ...items], (between = "", ...parts) => text(parts.join(between)))
    : machine.show([...list, ...separator]);
}

/** A new list of these elements, or plain data if they are. */
export const listOf = (machine: Machine, elements: Value): Value =>
  elements.length === 1 && elements[0]?.kind === "data" ? madeFrom(elements, "any") : machine.memory.bag(elements);

/** The same for what is worked out only when it is iterated, and so shows later changes of its sources. */
export function viewOf(machine: Machine, sources: Value, elements: Value): Value {
  const view = machine.memory.container("list", [], elements);
  for (const source of sources) if (source.kind === "container") source.views.push(view);
  return [view];
}

/** The elements of a list from one position on. */
export function slice(machine: Machine, list: Value, [start, ...rest]: readonly Value[]): Value {
  const [from] = start ?? [];
  const items = machine.items(list);
  machine.show([start ?? [], ...rest].flat());
  if (items && start?.length === 1 && rest.length === 0 && from?.kind === "constant" && isNumber(from))
    return machine.memory.list(items.slice(Number(from.value)));
  return mapAtoms(list, (atom) =>
    atom.kind === "container" ? machine.memory.bag(contentsOf(atom)) : machine.plain([atom]),
  );
}

/** Calls a function for each element, any number of times, and gives all that it returns. */
export function forEach(machine: Machine, elements: () => Value, callback: Value, ...more: readonly Value[]): Value {
  let results: Value = [];
  machine.repeat(() => {
    const given = elements();
    results = machine.call(callback, positional(given.length > 0 ? given : NONE, ...more));
  });
  return results;
}

/** The elements that a test may let through. */
export function chosenBy(elements: Value, [test, ...others]: Value): Value {
  return test?.kind === "function" && test.endings && others.length === 0
    ? withEndings(elements, test.endings)
    : elements;
}

const ofRecord = (take: (machine: Machine, record: Container) => Value) => (machine: Machine, value: Value) =>
  mapAtoms(value, (atom) =>
    atom.kind === "container" ? viewOf(machine, [atom], take(machine, atom)) : machine.plain([atom]),
  );

export const keysOf = ofRecord((machine, record) => machine.keys(record));
export const valuesOf = ofRecord((_, record) => contentsOf(record));
export const entriesOf = ofRecord(({ memory }, { fields, others }) => [
  ...[...fields].flatMap(([key, cell]) => memory.list([text(key), join(cell.value, others.value)])),
  ...(others.value.length > 0 ? memory.list([DATA, others.value]) : []),
]);

export const heldBy = (machine: Machine, value: Value): Value =>
  mapAtoms(value, (atom) => (atom.kind === "container" ? contentsOf(atom) : machine.plain([atom])));

/** Adds its arguments at the end. */
export const appends: Handler = (machine, { self, args }) => {
  machine.store(self, 0, join(...args));
  return NUMBER;
};

/** May take elements away or move them, and adds its arguments from position `from` on. Gives any element. */
export const rearranges =
  (from = Infinity): Handler =>
  (machine, { self, args }) => {
    const elements = join(heldBy(machine, self), ...args.slice(from));
    machine.store(self, 0, elements);
    return join(elements, machine.language.missing);
  };

/** The value of a variable of the environment, or with no name that of any. */
export function environment({ around }: Machine, name?: string): Value {
  if (name === undefined || name in Object.prototype) return data("any", [], "the environment");
  const value = around.variable(name);
  if (around.isSecret(name)) return data("primitive", [], name);
  return value === undefined ? PRIMITIVE : text(value);
}

export const ENVIRONMENT: Entry = { lookUp: environment, asData: (machine) => environment(machine) };
export const isEnvironment = (atom: Atom): boolean => atom.kind === "known" && /\.env(?:iron)?$/.test(atom.name);

/** A variable by its name, or else the default. */
export const getsVariable: Handler = (machine, { args: [name = [], fallback = []], named }) =>
  join(
    mapAtoms(name, (atom) => environment(machine, onlyText([atom]))),
    fallback,
    ...named.values(),
  );

/** A module's variable that stays one object, however often it is used. */
export function once(machine: Machine, name: string, make: () => Value): Value {
  const value = machine.notes.get(name) ?? make();
  machine.notes.set(name, value);
  return value;
}

/** Notes that the reading depends on which of these files are there. */
export function relyOn(machine: Machine, paths: readonly string[]): void {
  const { disk } = machine.around;
  const doubt = () =>
    paths
      .filter((path) => disk.changed(path))
      .map((path) => `may load ${posix.basename(path)}, which this call changes`)[0];
  machine.record({ kind: "check", doubt });
}

/** The program's arguments, after those that the interpreter puts first. */
export function argumentsAfter(machine: Machine, ...first: readonly Value[]): Value {
  const { args } = machine.around;
  const values = [...first, ...args.map((word) => (word === undefined ? DATA : text(word)))];
  return once(machine, "arguments", () => (args.includes(undefined) ? DATA : machine.memory.list(values)));
}
