import { lazy } from "@piexis/shared";
import { type Language, Machine } from "./machine.ts";
import { endingIf, withEndings } from "./narrowing.ts";
import type { Condition, Operation, Surroundings } from "./operations.ts";
import { type FunctionNode, type Item, type Node, type Target, Unreadable } from "./syntax.ts";
import {
  type Arguments,
  type Atom,
  type Cell,
  constant,
  type Container,
  DATA,
  isFalse,
  isNone,
  isNumber,
  join,
  mapAtoms,
  NONE,
  onlyText,
  PRIMITIVE,
  type Value,
} from "./values.ts";

const MAX_CALL_DEPTH = 40;
/** How many places a spread of unknown length is taken to fill. */
const OPEN_ARGUMENTS = 4;

interface Scope {
  readonly cells: Map<string, Cell>;
  readonly outer: Scope | undefined;
  readonly file: string | undefined;
  /** What the function that it belongs to gives. */
  readonly result: Cell;
}

/** A function while it runs. A call of itself adds to its parameters, and it is then run again. */
interface Activation {
  readonly parameters: readonly Cell[];
  readonly result: Cell;
  readonly logged: number;
  isRecursive: boolean;
}

const leaves = (node: Node | undefined): boolean =>
  node?.kind === "sequence" ? leaves(node.nodes.at(-1)) : node?.kind === "jump" || node?.kind === "return";

const exits = (node: Node | undefined): boolean =>
  node?.kind === "sequence"
    ? exits(node.nodes.at(-1))
    : node?.kind === "call" && "name" in node.callee && /^(?:exit|quit)$/.test(node.callee.name);

/** Works out all that each node may be, and records what it does on the way. */
class Evaluator extends Machine {
  /** JavaScript's variables that nothing declares. */
  readonly #undeclared = new Map<string, Cell>();
  #depth = 0;
  /** The values that the condition which is being worked out has met. */
  #tested: Value[] | undefined;

  load(source: string, file: string | undefined): ReadonlyMap<string, Cell> {
    const tree = this.language.parse(source, this, file);
    const { nodes, names = [] } = tree.kind === "sequence" ? tree : { nodes: [tree] };
    // Until a variable of a module is assigned, its name means the built-in one.
    const cells = new Map(names.map((name) => [name, this.memory.cell(this.language.global(this, name, file))]));
    const scope = { cells, outer: undefined, file, result: this.memory.cell() };
    const last = this.#value({ kind: "sequence", nodes }, scope);
    if (this.around.runtime.prints && file === undefined) this.print(last);
    return cells;
  }

  #value(node: Node, scope: Scope): Value {
    this.spend();
    const value = this.#evaluate(node, scope);
    this.spend(value.length >> 2);
    if (node.kind === "name" || node.kind === "member" || node.kind === "index") this.#tested?.push(value);
    return value.length > 0 ? value : NONE;
  }

  #evaluate(node: Node, scope: Scope): Value {
    const value = (inner: Node) => this.#value(inner, scope);
    switch (node.kind) {
      case "value":
        return node.value;
      case "name": {
        const cell = this.#cellOf(node.name, scope);
        if (cell) return this.read(cell);
        return this.language.global(this, node.name, scope.file) ?? this.unknown(`uses ${node.name}`);
      }
      case "member":
        return this.member(value(node.object), node.name);
      case "index": {
        const object = value(node.object);
        const isModule = (atom: Atom) => atom.kind === "known" && !this.language.library.get(atom.name)?.asData;
        if (object.some(isModule)) this.unknown("uses a name that is computed");
        return this.index(object, value(node.key));
      }
      case "call": {
        const { callee } = node;
        const target = callee.kind === "member" ? this.member(value(callee.object), callee.name, true) : value(callee);
        const given = this.#arguments(node.args, scope);
        this.site = node;
        return this.call(target, given);
      }
      case "container":
        return node.shape === "list" ? this.#list(node.items, scope) : this.#record(node.shape, node.items, scope);
      case "not":
        value(node.operand);
        return PRIMITIVE;
      case "logic":
        return this.under(this.conditions, () => this.#logic(node, scope));
      case "function":
        return this.#function(node, scope);
      case "assign": {
        // The languages differ on whether the target or the value is worked out first.
        const result = node.target.kind === "name" ? value(node.value) : this.memory.maybe(() => value(node.value));
        this.#assign(node.target, result, scope);
        return result;
      }
      case "sequence": {
        const inner = node.names?.length ? this.#scope(node.names, scope) : scope;
        return node.nodes.map((one) => this.#value(one, inner)).at(-1) ?? NONE;
      }
      case "branch":
        return this.#branch(node, scope);
      case "maybe":
        return this.memory.maybe(() => value(node.body));
      case "loop":
        return this.#loop(node, scope);
      case "return":
      case "yield": {
        const result = value(node.value);
        this.memory.set(scope.result, join(scope.result.value, result));
        return DATA;
      }
      case "jump":
        return NONE;
      case "other":
        return this.unknown(node.does, ...node.parts.map((part) => this.memory.maybe(() => value(part))));
    }
  }

  #scope(names: readonly string[], outer: Scope, result = outer.result): Scope {
    return { cells: new Map(names.map((name) => [name, this.memory.cell()])), outer, file: outer.file, result };
  }

  #cellOf(name: string, scope: Scope | undefined): Cell | undefined {
    return scope ? (scope.cells.get(name) ?? this.#cellOf(name, scope.outer)) : this.#undeclared.get(name);
  }

  /** Works out a test, and gives the condition that it has some result. A changed constant makes it another one. */
  #test(test: Node, scope: Scope): { value: Value; gives: (result: string) => Condition } {
    const around = this.#tested;
    const met: Value[] = (this.#tested = []);
    const value = this.#value(test, scope);
    this.#tested = around;
    around?.push(met.flat());
    const literals = () => met.flat().filter(({ kind }) => kind === "text" || kind === "constant");
    const key = lazy(() => JSON.stringify([test, literals()]));
    return { value, gives: (result) => ({ key: () => result + key(), outer: this.conditions }) };
  }

  #logic({ operator, operands }: Extract<Node, { kind: "logic" }>, scope: Scope): Value {
    return join(
      ...operands.map((operand, at) => {
        const { value, gives } = this.memory.maybe(() => this.#test(operand, scope));
        this.conditions = gives(operator);
        const isPassed = operator === "or" && at < operands.length - 1;
        return isPassed ? value.filter((atom) => !isFalse(atom)) : value;
      }),
    );
  }

  #branch({ test, yes, no }: Extract<Node, { kind: "branch" }>, scope: Scope): Value {
    const [assumeTrue, assumeFalse] = [true, false].map((result) => {
      const ending = endingIf(test, result);
      const cell = ending && this.#cellOf(ending.name, scope);
      const before = cell?.value;
      // The test itself may assign to the variable.
      return () =>
        ending && before && cell.value === before && this.memory.set(cell, withEndings(before, ending.endings));
    });
    const { gives } = this.#test(test, scope);
    const first = this.memory.maybe(() => {
      assumeTrue?.();
      return this.under(gives("true"), () => this.#value(yes, scope));
    });
    if (leaves(yes)) assumeFalse?.();
    const second = no ? this.under(gives("false"), () => this.memory.maybe(() => this.#value(no, scope))) : NONE;
    if (leaves(yes) || exits(yes)) this.conditions = gives("false");
    else if (leaves(no) || exits(no)) this.conditions = gives("true");
    return join(first, second);
  }

  #loop({ each, body }: Extract<Node, { kind: "loop" }>, scope: Scope): Value {
    const over = each && this.#value(each.over, scope);
    this.repeat(() => {
      const inner = this.#scope(each?.names ?? [], scope);
      if (each && over) this.#assign(each.target, this.elements(over), inner);
      this.#value(body, inner);
    });
    return NONE;
  }

  #assign(target: Target, given: Value, scope: Scope): void {
    // A copy, since a file is known to be the same by the identity of the value that names it.
    const value = given.length > 0 ? [...given] : NONE;
    switch (target.kind) {
      case "name": {
        const cell = this.#cellOf(target.name, scope) ?? this.#declare(target.name, scope);
        return this.write(cell, value);
      }
      case "member": {
        const object = this.#value(target.object, scope);
        if (!this.language.keysAreAttributes) this.unknown(`changes .${target.name}`, object, value);
        return this.store(object, target.name, value);
      }
      case "index": {
        const [object, key] = [this.#value(target.object, scope), this.#value(target.key, scope)];
        return this.store(object, this.#keyOf(key), value);
      }
      case "default": {
        const mayLack = given.length === 0 || given.some((atom) => isNone(atom) || atom.kind === "data");
        const fallback = mayLack ? this.memory.maybe(() => this.#value(target.fallback, scope)) : [];
        return this.#assign(target.target, join(given, fallback), scope);
      }
      case "pattern":
        return this.#unpack(target, value, scope);
      case "other":
        this.unknown(target.does, value);
    }
  }

  #declare(name: string, { file }: Scope): Cell {
    const builtIn = this.language.global(this, name, file);
    // Other code sees a global. The runtime calls some, such as `onunload`, and some cannot be changed.
    if (builtIn && (file !== undefined || /^(?:on|undefined$|NaN$|Infinity$)/.test(name)))
      this.unknown(`changes ${name}`);
    const cell = this.memory.cell(builtIn ?? NONE, 0);
    this.#undeclared.set(name, cell);
    return cell;
  }

  #keyOf(key: Value): string | number | undefined {
    this.plain(key);
    return key.every(isNumber) ? 0 : onlyText(key);
  }

  #unpack({ parts }: Extract<Target, { kind: "pattern" }>, value: Value, scope: Scope): void {
    const rest = parts.findIndex(({ isRest }) => isRest);
    // Even with nothing to fill, it runs a generator.
    if (parts.length === 0) this.elements(value.filter(({ kind }) => kind === "function"));
    for (const [at, { target, key, isRest }] of parts.entries()) {
      const byPosition = () =>
        mapAtoms(value, (atom) =>
          this.items([atom]) && (rest < 0 || at < rest)
            ? this.index([atom], constant(at))
            : join(this.elements([atom]), this.language.missing),
        );
      if (!isRest) this.#assign(target, key ? this.index(value, this.#value(key, scope)) : byPosition(), scope);
      else this.#assign(target, key ? this.plain(value) : this.memory.bag(this.elements(value)), scope);
    }
  }

  /** The values of items in order, as far as their positions are known, and then all the rest. */
  #positions(items: readonly Item[], scope: Scope): { fixed: Value[]; loose: Value | undefined } {
    const fixed: Value[] = [];
    let loose: Value | undefined;
    for (const item of items) {
      const value = this.#value(item.value, scope);
      const values = item.spreads ? this.items(value) : [value];
      if (values && !loose) fixed.push(...values);
      else loose = join(loose ?? [], ...(values ?? [this.elements(value)]));
    }
    return { fixed, loose };
  }

  #list(items: readonly Item[], scope: Scope): Value {
    const { fixed, loose } = this.#positions(items, scope);
    return loose ? this.memory.bag(join(...fixed, loose)) : this.memory.list(fixed);
  }

  #record(shape: Container["shape"], items: readonly Item[], scope: Scope): [Container] {
    const record = this.memory.container(shape);
    const put = (key: string | number | undefined, value: Value) => {
      if (typeof key === "string" && !record.fields.has(key)) record.fields.set(key, this.memory.cell());
      this.store([record], key, value);
    };
    for (const item of items) {
      const key = item.key && this.#keyOf(this.#value(item.key, scope));
      const value = this.#value(item.value, scope);
      if (!item.spreads) put(key, value);
      for (const atom of item.spreads ? value : []) {
        if (atom.kind !== "container" || value.length > 1) this.store([record], 0, this.plain([atom]));
        else {
          for (const [name, cell] of atom.fields) put(name, cell.value);
          this.store([record], 0, atom.others.value);
        }
      }
    }
    return [record];
  }

  #arguments(items: readonly Item[], scope: Scope): Arguments {
    const isNamed = ({ key, spreads }: Item) => key !== undefined || spreads === "entries";
    const { fixed, loose } = this.#positions(
      items.filter((item) => !isNamed(item)),
      scope,
    );
    const named = new Map<string, Value>();
    if (items.some(isNamed)) {
      const [{ fields, others }] = this.#record("dictionary", items.filter(isNamed), scope);
      for (const [name, cell] of fields) named.set(name, cell.value);
      if (others.value.length > 0) named.set("**", this.plain(others.value));
    }
    const open = loose ? Array.from({ length: OPEN_ARGUMENTS }, () => join(loose, DATA)) : [];
    return { args: [...fixed, ...open], named, isOpen: loose !== undefined };
  }

  #function(node: FunctionNode, scope: Scope): Value {
    const presets = node.parameters.map(({ preset }) => preset && this.#value(preset, scope));
    let active: Activation | undefined;
    const invoke = (values: readonly Value[]) => {
      if (active) return this.#recur(active, values);
      if (++this.#depth > MAX_CALL_DEPTH) throw new Unreadable("nests its calls too deeply to follow");
      const parameters = values.map((value) => this.memory.cell(value));
      const result = this.memory.cell(node.runs === "generator" || leaves(node.body) ? [] : NONE);
      const activation: Activation = { parameters, result, logged: this.memory.log.length, isRecursive: false };
      const run = () => {
        const inner = this.#scope(node.names, scope, result);
        for (const [at, { target }] of node.parameters.entries())
          this.#assign(target, parameters[at]?.value ?? [], inner);
        this.#value(node.body, inner);
      };
      active = activation;
      this.memory.maybe(run);
      if (activation.isRecursive) this.repeat(run);
      active = undefined;
      this.#depth--;
      return result.value;
    };
    const run = (given: Arguments) => {
      const values = this.#bind(node, presets, given);
      if (node.runs !== "later") return invoke(values);
      return active ? this.plain(invoke(values)) : this.later(values, () => invoke(values));
    };
    const [first] = node.parameters;
    const ending = node.body.kind === "return" && node.runs === "now" ? endingIf(node.body.value, true) : undefined;
    const endings = first?.target.kind === "name" && first.target.name === ending?.name ? ending.endings : undefined;
    return [{ kind: "function", key: `#${this.memory.now++}`, run, isGenerator: node.runs === "generator", endings }];
  }

  #recur(activation: Activation, values: readonly Value[]): Value {
    const { parameters, result, logged } = activation;
    activation.isRecursive = true;
    for (const [at, cell] of parameters.entries()) this.memory.set(cell, join(cell.value, values[at] ?? []));
    // The inner call may have assigned whatever this function ever assigns.
    const assigned = this.memory.log.slice(logged);
    this.spend(assigned.length >> 4);
    for (const cell of new Set(assigned)) if (cell.born < result.born) this.memory.set(cell, cell.history);
    return result.value;
  }

  #bind(
    { parameters }: FunctionNode,
    presets: readonly (Value | undefined)[],
    { args, named, isOpen }: Arguments,
  ): Value[] {
    const beyond = isOpen ? (args.at(-1) ?? []) : [];
    return parameters.map(({ target, collects, isNamedOnly }, at) => {
      if (collects === "list")
        return isOpen ? this.memory.bag(join(...args.slice(at), beyond)) : this.memory.list(args.slice(at));
      if (collects) return named.size > 0 ? this.plain(join(...named.values())) : [this.memory.container(collects)];
      const byName = target.kind === "name" ? named.get(target.name) : undefined;
      const given = join((isNamedOnly ? undefined : args[at]) ?? beyond, byName ?? []);
      const isSure = given.length > 0 && !isOpen;
      return isSure ? given : join(given, named.get("**") ?? [], presets[at] ?? []);
    });
  }
}

/** All that a program may do. */
export function operationsOf(language: Language, source: string, around: Surroundings): Operation[] {
  const machine = new Evaluator(language, around);
  try {
    language.start(machine, source);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    machine.record({ kind: "unreadable", note: error.message });
  }
  return machine.operations;
}
