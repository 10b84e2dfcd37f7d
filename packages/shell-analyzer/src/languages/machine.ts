import { Memory } from "./memory.ts";
import type { Condition, Operation, Surroundings } from "./operations.ts";
import { type Node, Unreadable } from "./syntax.ts";
import {
  type Arguments,
  type Atom,
  type Cell,
  type Container,
  contentsOf,
  DATA,
  data,
  isNumber,
  itemsOf,
  join,
  known,
  madeFrom,
  mapAtoms,
  NONE,
  onlyText,
  positional,
  PRIMITIVE,
  text,
  type Value,
} from "./values.ts";

const MAX_STEPS = 300_000;
const MAX_OPERATIONS = 5000;

/** One use of a library function. */
export interface Use extends Arguments {
  readonly name: string;
  readonly self: Value;
}

export type Handler = (machine: Machine, use: Use) => Value;

/** What is known of one name in a language's library. Whatever has no entry is outside the subset. */
export interface Entry {
  readonly call?: Handler;
  /** It neither calls its arguments, nor loses track of them. */
  readonly callsNothing?: boolean;
  /** It is a property that may be assigned to. */
  readonly set?: (machine: Machine, self: Value, value: Value) => void;
  /** It is a property, with this value. */
  readonly get?: (machine: Machine, self: Value) => Value;
  /** What it amounts to when it is printed, iterated or handed to a function that only computes. */
  readonly asData?: (machine: Machine, self: Value) => Value;
  /** It may be printed or counted, but could act if it were kept. */
  readonly isOnlyShown?: boolean;
  /** What it holds under a key. */
  readonly lookUp?: (machine: Machine, key: string | undefined) => Value;
}

export interface Language {
  /** By dotted name. Methods stand under `data`, `text`, `container` and `Path`. */
  readonly library: ReadonlyMap<string, Entry>;
  /** Whether `a["b"]` is `a.b`. */
  readonly keysAreAttributes: boolean;
  /** What an item that is not there gives, unless that is an error. */
  readonly missing: Value;
  /** The names that every program has, for the code of one file. */
  global(machine: Machine, name: string, file: string | undefined): Value | undefined;
  /** An attribute of data or of a container. Gives `undefined` if it is outside the subset. */
  attribute(machine: Machine, of: Atom, name: string | undefined): Value | undefined;
  /** Sees each value that is put into data or a container, under a name, a number, or `undefined` for any key. */
  stores?(machine: Machine, into: Atom, key: string | number | undefined, value: Value): void;
  /** Throws {@link Unreadable} unless the tree is sure to be the interpreter's. */
  parse(source: string, machine: Machine, file: string | undefined): Node;
  /** Runs the whole program. */
  start(machine: Machine, source: string): void;
}

const VERSION_OR_NAME = /^(?:__(?:version|version_info|name|qualname|file|module|all|path)__|version|VERSION)$/;

/** The state of one reading, and what can be done with values. */
export abstract class Machine {
  readonly memory = new Memory((steps) => this.spend(steps));
  readonly operations: Operation[] = [];
  /** The modules that were read, and facts about the whole program that a language keeps. */
  readonly notes = new Map<string, Value>();
  readonly language: Language;
  readonly around: Surroundings;
  cwd: string;
  /** How many loops, and functions that run later, the code is inside. */
  repeats = 0;
  /** The conditions around the code that runs now, and the earlier ones by which it could have been left. */
  protected conditions: Condition | undefined;
  /** The call that was made last. */
  protected site: Node | undefined;
  /** Set inside code that runs at an unknown time: what is older than this belongs to other code. */
  protected laterSince: number | undefined;
  protected isFinishing = false;
  readonly #pending: (() => Value)[] = [];
  readonly #running = new Set<unknown>();
  /** The functions that the library function which runs now has called. */
  #used = new Set<Atom>();
  #steps = 0;

  constructor(language: Language, around: Surroundings) {
    this.language = language;
    this.around = around;
    this.cwd = around.cwd;
  }

  /** Runs a file's code in a scope of its own, and gives its variables. */
  abstract load(source: string, file: string | undefined): ReadonlyMap<string, Cell>;

  spend(steps = 1): void {
    this.around.spend(steps);
    if ((this.#steps += steps) > MAX_STEPS || this.operations.length > MAX_OPERATIONS)
      throw new Unreadable("is too long to follow");
  }

  record(operation: Operation): void {
    this.operations.push(Object.assign(operation, { under: this.conditions, site: this.site }));
  }

  protected under<T>(conditions: Condition | undefined, run: () => T): T {
    const outer = this.conditions;
    this.conditions = conditions;
    const result = run();
    this.conditions = outer;
    return result;
  }

  /** Notes what is outside the subset. Whatever it is given may be called, changed or opened. */
  unknown(note: string, ...given: readonly Value[]): Value {
    if (!this.operations.some(({ kind }) => kind === "unknown")) this.record({ kind: "unknown", note });
    for (const atom of given.flat()) if (atom.kind === "text") this.record({ kind: "mention", text: atom.text });
    this.plain(given.flat());
    return DATA;
  }

  get hasPending(): boolean {
    return this.#pending.length > 0;
  }

  /** Runs code that may really run at any later time: once now, and once at the end with all that has changed. */
  later(code: unknown, run: () => Value): Value {
    if (this.#running.has(code)) return DATA;
    const conditions = { key: () => "later", outer: this.conditions };
    const once = () => {
      const outer = this.laterSince;
      this.laterSince = this.memory.now;
      this.#running.add(code);
      this.repeats++;
      const result = this.plain(this.under(conditions, () => this.memory.maybe(run)));
      this.repeats--;
      this.#running.delete(code);
      this.laterSince = outer;
      return result;
    };
    this.#pending.push(once);
    return once();
  }

  finish(): void {
    this.isFinishing = true;
    for (const run of this.#pending) run();
  }

  repeat(run: () => void): void {
    this.repeats++;
    this.memory.repeat(run, (value) => mapAtoms(value, (atom) => this.#widened(atom)));
    this.repeats--;
  }

  #widened(atom: Atom): Value {
    if (atom.kind === "names") return [atom];
    const type =
      atom.kind === "data" ? atom.type : isNumber(atom) ? "number" : atom.kind === "text" ? "primitive" : "any";
    // Each round makes new marks for the files that it reads by a variable.
    const isLasting = (mark: string) => mark.startsWith("/");
    return mapAtoms(atom.kind === "data" ? [atom] : this.plain([atom]), (made) =>
      made.kind === "data" ? data(type, made.sources.filter(isLasting), made.secret) : [made],
    );
  }

  #isShared(cell: Cell): boolean {
    return this.laterSince !== undefined && cell.born < this.laterSince;
  }

  read(cell: Cell): Value {
    return this.isFinishing && this.#isShared(cell) ? cell.history : cell.value;
  }

  write(cell: Cell, value: Value): void {
    if (!this.#isShared(cell)) return this.memory.set(cell, value);
    if (this.isFinishing && !cell.isVolatile) this.unknown("changes a variable at a time that is not known");
    cell.isVolatile = true;
    this.memory.set(cell, join(cell.value, this.plain(value)));
  }

  /** The data that a value gives when it is read through and not kept, as by `print` or `len`. */
  show(value: Value): Value {
    return madeFrom(this.#flatten(value, false, new Set()), "primitive");
  }

  /** The same where it may be kept, and so changed or called through the result. */
  plain(value: Value): Value {
    return madeFrom(this.#flatten(value, true, new Set()), "any");
  }

  #flatten(value: Value, isKept: boolean, seen: Set<Atom>): Value {
    this.spend(value.length);
    return value.flatMap((atom): Value => {
      if (seen.has(atom)) return [];
      seen.add(atom);
      switch (atom.kind) {
        case "data":
          // Even an error message could show it.
          if (atom.secret) this.unknown(`uses ${atom.secret}`);
          return [atom];
        case "container": {
          const contents = contentsOf(atom);
          if (isKept) this.memory.set(atom.others, join(atom.others.value, DATA));
          return this.#flatten([...contents, ...(isKept ? atom.views : [])], isKept, seen);
        }
        case "function":
          this.#used.add(atom);
          if (atom.isGenerator && !isKept) return this.#flatten(this.elements([atom]), false, seen);
          return this.later(atom, () =>
            atom.run(atom.isGenerator ? positional() : { ...positional(DATA), isOpen: true }),
          );
        case "known": {
          const entry = this.language.library.get(atom.name);
          const made = isKept && entry?.isOnlyShown ? undefined : entry?.asData?.(this, atom.self ?? []);
          return made ? this.#flatten(made, isKept, seen) : this.unknown(`passes ${atom.name} on as a value`);
        }
        case "foreign":
          return this.unknown("uses a value of a module that is not read");
        default:
          return [];
      }
    });
  }

  /** Prints a value, or puts it where others can see it. */
  print(value: Value): Value {
    const shown = this.show(value);
    for (const atom of shown)
      if (atom.kind === "data" && atom.secret) this.record({ kind: "secret", note: `prints ${atom.secret}` });
    return shown;
  }

  /** What iterating gives. */
  elements(value: Value): Value {
    return mapAtoms(value, (atom) => {
      if (atom.kind === "container") return atom.shape === "dictionary" ? this.keys(atom) : contentsOf(atom);
      if (atom.kind === "function" && atom.isGenerator) return this.call([atom], positional());
      if (atom.kind === "constant") return [];
      // What a file or a stream yields does not lead back to it.
      return atom.kind === "known" ? madeFrom(this.show([atom]), "any") : this.plain([atom]);
    });
  }

  keys({ fields, others }: Container): Value {
    return join(...Array.from(fields.keys(), (key) => text(key)), others.value.length > 0 ? DATA : []);
  }

  /** What `object.name` gives. With `isCalled`, it is about to be called. */
  member(object: Value, name: string, isCalled = false): Value {
    const { library } = this.language;
    return mapAtoms(object, (atom) => {
      if (atom.kind === "foreign" && !library.has(`any.${name}`))
        return VERSION_OR_NAME.test(name) && !isCalled ? PRIMITIVE : [atom];
      const owner = [...this.#tablesOf(atom), "any"].find((table) => library.has(`${table}.${name}`));
      const entry = library.get(`${owner}.${name}`);
      const self = atom.kind === "known" && owner !== "any" ? atom.self : object.length === 1 ? object : [atom];
      const field = atom.kind === "container" && atom.shape === "object" ? atom.fields.get(name) : undefined;
      if (entry?.get && !field) return entry.get(this, self ?? []);
      const isMethod = isCalled || atom.kind === "known" || owner === "Path";
      const method = entry && isMethod ? known(`${owner}.${name}`, self) : undefined;
      if (field) return join(this.#under(atom, name), method ?? []);
      const label = atom.kind === "known" ? `${atom.name}.${name}` : `.${name}`;
      return (
        method ??
        (isCalled ? undefined : this.language.attribute(this, atom, name)) ??
        this.unknown(`uses ${label}`, [atom])
      );
    });
  }

  #tablesOf(atom: Atom): readonly string[] {
    if (atom.kind === "known") return [atom.name];
    if (atom.kind === "container") return ["container", "data"];
    if (atom.kind === "text" || atom.kind === "names") return [atom.isPath ? "Path" : "text", "data"];
    return atom.kind === "function" || atom.kind === "foreign" ? [] : ["data"];
  }

  #under(atom: Atom, key: string | undefined): Value {
    if (atom.kind !== "container") return [];
    return key === undefined ? contentsOf(atom) : join(atom.fields.get(key)?.value ?? NONE, atom.others.value);
  }

  /** What `object[key]` gives. */
  index(object: Value, keys: Value): Value {
    this.show(keys);
    this.spend(object.length * keys.length);
    return mapAtoms(object, (atom) =>
      mapAtoms(keys, (key) => {
        const name = onlyText([key]);
        const lookUp = atom.kind === "known" ? this.language.library.get(atom.name)?.lookUp : undefined;
        if (lookUp) return lookUp(this, name);
        if (this.language.keysAreAttributes && !isNumber(key)) {
          if (name !== undefined && !/^\d+$/.test(name)) return this.member([atom], name, atom.kind === "known");
          return this.language.attribute(this, atom, undefined) ?? this.unknown("uses a name that is computed", [atom]);
        }
        if (atom.kind !== "container") return this.plain([atom]);
        const position = key.kind === "constant" && isNumber(key) ? String(key.value) : undefined;
        return join(
          this.#under(atom, atom.shape === "list" ? position : name),
          this.items([atom]) && position ? [] : this.language.missing,
        );
      }),
    );
  }

  /** Puts a value into an object: under a name, at a position, or with `undefined` under any key. */
  store(object: Value, key: string | number | undefined, value: Value): void {
    for (const atom of object) {
      if (atom.kind !== "known") this.language.stores?.(this, atom, key, value);
      const set = atom.kind === "known" ? this.language.library.get(`${atom.name}.${key}`)?.set : undefined;
      if (set && atom.kind === "known") set(this, atom.self ?? [], value);
      else if (atom.kind === "data") this.plain([atom, ...value]);
      else if (atom.kind === "container") this.#put(atom, key, value);
      else if (atom.kind !== "constant")
        this.unknown(`changes ${atom.kind === "known" ? atom.name : "an object that is not data"}`, value);
    }
  }

  #put(container: Container, key: string | number | undefined, given: Value): void {
    const { fields, others, views, shape } = container;
    const isLost = views.length > 0 || this.#isShared(others);
    const value = isLost ? this.plain([...given, ...views]) : given;
    const isField = typeof key === "string" && shape !== "list";
    if (isField && !fields.has(key)) fields.set(key, this.memory.cell(NONE, others.born));
    const cell = (isField && fields.get(key)) || others;
    this.memory.set(cell, join(cell.value, value));
  }

  call(callee: Value, given: Arguments): Value {
    this.spend(callee.length);
    const callOne = (atom: Atom) => {
      this.#used.add(atom);
      if (atom.kind === "function") return atom.run(given);
      const entry = atom.kind === "known" ? this.language.library.get(atom.name) : undefined;
      if (entry?.call && atom.kind === "known")
        return this.#use(entry, { ...given, name: atom.name, self: atom.self ?? [] });
      if (atom.kind === "constant" && callee.length > 1) return [];
      const what = atom.kind === "foreign" ? "code of a module that is not read" : "a function that is not known";
      return this.unknown(`calls ${what}`, ...given.args, ...given.named.values());
    };
    return mapAtoms(callee, (atom) => (callee.length > 1 ? this.memory.maybe(() => callOne(atom)) : callOne(atom)));
  }

  /** Any function that a library function is given and is not seen to call, it may yet call at any time. */
  #use({ call, callsNothing }: Entry, use: Use): Value {
    const outer = this.#used;
    const used = (this.#used = new Set<Atom>());
    const result = call?.(this, use) ?? DATA;
    const isFunction = (atom: Atom) =>
      atom.kind === "function" || (atom.kind === "known" && this.language.library.get(atom.name)?.call);
    if (!callsNothing)
      this.plain([...use.args, ...use.named.values()].flat().filter((atom) => isFunction(atom) && !used.has(atom)));
    this.#used = outer;
    return result;
  }

  /** The items of a value, if it is one list whose length and order are known. */
  items(value: Value): Value[] | undefined {
    return value.length === 1 ? itemsOf(value[0]) : undefined;
  }
}
