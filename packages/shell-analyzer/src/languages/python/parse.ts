import { parser } from "@lezer/python";
import { lazy } from "@piexis/shared";
import {
  assign,
  type FunctionNode,
  type Item,
  literal,
  maybe,
  namesIn,
  type Node,
  operate,
  other,
  type Parameter,
  sequence,
  type Target,
  Unreadable,
  variable,
} from "../syntax.ts";
import { constant, DATA, NONE, NUMBER, text } from "../values.ts";
import { decode, quotingOf } from "./strings.ts";

type Syntax = ReturnType<typeof parser.parse>["topNode"];
type Parts = readonly Syntax[];

const strictParser = lazy(() => parser.configure({ strict: true }));
/** Python ends lines at these too, or decodes the file in another way. */
const AMBIGUOUS = /[\r\f\0]|^(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=](?![ \t]*utf-?8\s)/i;
/** `dirs[:] = [d for d in dirs if ...]`, by which a walk leaves folders out. */
const PRUNES = /^(\w+)\[:\] *= *\[(\w+) for \2 in \1 if (?![^]*\bfor\b)/;
/** Names and literals, with no call, no subscript and nothing that iterates. */
const INERT = /^(?![^]*(?:\b(?:for|in)\b|:=|[:=]\s*\*))(?:[\w\s,:=|>)"'-]|(?<=(?:^|,)\s*\*?)\*(?=[*,]|\w+\s*[,:)]))*$/;
const IS_MAIN = /^__name__ *== *(["'])__main__\1$/;

function partsOf(node: Syntax): Syntax[] {
  const parts = [];
  for (let part = node.firstChild; part; part = part.nextSibling) if (part.name !== "Comment") parts.push(part);
  return parts;
}

const inner = (node: Syntax) => partsOf(node).slice(1, -1);
const indexOf = (parts: Parts, ...names: string[]) => parts.findIndex(({ name }) => names.includes(name));

/** The runs of parts between those with one of these names. With `keeps`, each begins with its separator. */
function split(parts: Parts, separators: readonly string[], keeps = false): Parts[] {
  const runs: Syntax[][] = [[]];
  for (const part of parts) {
    if (separators.includes(part.name)) runs.push(keeps ? [part] : []);
    else runs.at(-1)?.push(part);
  }
  return runs.filter((run) => run.length > 0);
}

function only(parts: Parts): Syntax {
  if (parts.length !== 1 || !parts[0]) throw new Unreadable("has syntax that is not understood");
  return parts[0];
}

const at = (parts: Parts, index: number) => only(parts.slice(index, index + 1 || undefined));

/** The variables of a module, function or comprehension, as they are met. */
interface Locals {
  readonly names: Set<string>;
  readonly outer: Set<string>;
  yields: boolean;
}

class Translator {
  readonly #source: string;
  readonly #isMain: boolean;
  #locals: Locals = { names: new Set(), outer: new Set(), yields: false };
  #depth = 0;

  constructor(source: string, isMain: boolean) {
    this.#source = source;
    this.#isMain = isMain;
  }

  module(root: Syntax): Node {
    return sequence(this.#statements(partsOf(root)), [...this.#locals.names]);
  }

  #text({ from, to }: Syntax): string {
    return this.#source.slice(from, to);
  }

  /** Python takes `ｘ` for `x`. */
  #name(node: Syntax): string {
    const name = this.#text(node);
    if (!/^\w+$/.test(name)) throw new Unreadable("has a name that is not ASCII");
    return name;
  }

  #declare(name: string): Target {
    this.#locals.names.add(name);
    return /^__(?!all__|version__|author__)\w+__$/.test(name) ? other(`changes ${name}`) : variable(name);
  }

  /** The parser is lenient about indentation, so statements that it puts side by side must really be so. */
  #statements(parts: Parts): Node[] {
    const indents = parts.map(({ from }) => {
      const start = from === 0 ? 0 : this.#source.lastIndexOf("\n", from - 1) + 1;
      return this.#source[start - 2] === "\\" ? `${from}` : this.#source.slice(start, from);
    });
    if (new Set(indents).size > 1) throw new Unreadable("has indentation that could be read in two ways");
    return parts.map((part) => this.#statement(part));
  }

  #body(node: Syntax): Node {
    return sequence(this.#statements(partsOf(node).slice(1)));
  }

  #statement(node: Syntax): Node {
    const parts = partsOf(node);
    const rest = parts.slice(1);
    switch (node.name) {
      case "StatementGroup":
        return sequence(split(parts, [";"]).map((one) => this.#statement(only(one))));
      case "ExpressionStatement":
        return this.#tuple(parts);
      case "AssignStatement": {
        if (parts.length === 3 && at(parts, 2).name === "ArrayComprehensionExpression" && PRUNES.test(this.#text(node)))
          return this.#pruning(parts);
        const sides = split(
          parts.filter(({ name }) => name !== "TypeDef"),
          ["AssignOp"],
        );
        const value = sides
          .slice(0, -1)
          .reduceRight(
            (inside, side) => assign(this.#targets(side), inside),
            sides.length > 1 ? this.#tuple(sides.at(-1) ?? []) : literal(NONE),
          );
        return sequence([...this.#annotations(parts), value]);
      }
      case "UpdateStatement": {
        const operator = this.#text(at(parts, 1)) === "+=" ? "+=" : "combine";
        return assign(
          this.#target(at(parts, 0)),
          operate(operator, maybe(this.#expression(at(parts, 0))), this.#tuple(parts.slice(2))),
        );
      }
      case "DeleteStatement":
        return sequence(split(rest, [","]).map((one) => this.#deletion(only(one))));
      case "PassStatement":
        return literal(NONE);
      case "BreakStatement":
      case "ContinueStatement":
        return { kind: "jump" };
      case "ReturnStatement":
        return { kind: "return", value: rest.length > 0 ? this.#tuple(rest) : literal(NONE) };
      case "YieldStatement":
        return this.#yield(rest);
      case "RaiseStatement":
        return sequence([operate("raise", ...split(rest, ["from"]).map((one) => this.#tuple(one))), { kind: "jump" }]);
      case "AssertStatement": {
        const [test = [], ...message] = split(rest, [","]);
        const no = sequence([operate("raise", ...message.map((one) => this.#tuple(one))), { kind: "jump" }]);
        return maybe({ kind: "branch", test: this.#tuple(test), yes: literal(NONE), no });
      }
      case "ImportStatement":
        return this.#import(parts);
      case "ScopeStatement":
        for (const name of split(rest, [","])) this.#locals.outer.add(this.#name(only(name)));
        // Both pass over the function's own variables. One function deep, that leads to the module's.
        return at(parts, 0).name === "nonlocal" || (this.#depth === 1 && this.#isMain)
          ? literal(NONE)
          : other("uses global");
      case "IfStatement":
        return this.#if(split(parts, ["if", "elif", "else"], true));
      case "WhileStatement":
        return sequence([
          { kind: "loop", body: sequence([this.#expression(at(parts, 1)), this.#body(at(parts, 2))]) },
          ...this.#otherwise(parts),
        ]);
      case "ForStatement": {
        const body = indexOf(parts, "Body");
        const [target = [], over = []] = split(parts.slice(1, body), ["in"]);
        const each = { target: this.#targets(target), over: this.#tuple(over) };
        return sequence([{ kind: "loop", each, body: this.#body(at(parts, body)) }, ...this.#otherwise(parts)]);
      }
      case "TryStatement":
        return sequence(split(parts, ["try", "except", "else", "finally"], true).map((clause) => this.#clause(clause)));
      case "WithStatement":
        return this.#with(rest);
      case "FunctionDefinition":
      case "ClassDefinition":
        return this.#definition(node, []);
      case "DecoratedStatement":
        return this.#definition(at(parts, -1), parts.slice(0, -1));
      default:
        return this.#unsupported(node);
    }
  }

  /** Looks inside it all the same, for what it is recognised to do. */
  #unsupported(node: Syntax): Node {
    const inside = (part: Syntax): Node[] => {
      if (part.name === "Body") return [this.#body(part)];
      return part.name === "CallExpression" ? [this.#expression(part)] : partsOf(part).flatMap(inside);
    };
    return other(`uses ${/^\S{0,20}/.exec(this.#text(node))?.[0]}`, partsOf(node).flatMap(inside));
  }

  #otherwise(parts: Parts): Node[] {
    return parts.at(-2)?.name === "else" ? [maybe(this.#body(at(parts, -1)))] : [];
  }

  #if([clause, ...rest]: readonly Parts[]): Node {
    if (!clause) return literal(NONE);
    const yes = this.#body(at(clause, -1));
    if (clause.length === 2) return yes;
    if (!this.#isMain && IS_MAIN.test(this.#text(at(clause, 1)))) return this.#if(rest);
    return { kind: "branch", test: this.#expression(at(clause, 1)), yes, no: this.#if(rest) };
  }

  #clause(clause: Parts): Node {
    const [kinds, name] = split(clause.slice(1, -1), ["as"]);
    const caught = name ? [assign(this.#targets(name), literal(DATA))] : [];
    return maybe(sequence([...(kinds ? [this.#tuple(kinds)] : []), ...caught, this.#body(at(clause, -1))]));
  }

  #with(parts: Parts): Node {
    const items = split(
      parts.slice(0, -1).filter(({ name }) => name !== "(" && name !== ")"),
      [","],
    );
    const opened = items.map((item, index) => {
      const [value = [], target] = split(item, ["as"]);
      const held = variable(`with ${index}`);
      const entered = operate("with", assign(held, this.#expression(only(value))));
      return {
        name: held.name,
        start: target ? assign(this.#targets(target), entered) : entered,
        end: operate("close", held),
      };
    });
    const nodes = [...opened.map(({ start }) => start), this.#body(at(parts, -1)), ...opened.map(({ end }) => end)];
    return sequence(
      nodes,
      opened.map(({ name }) => name),
    );
  }

  /** Takes elements out of a list, for all that we know any of them. */
  #pruning(parts: Parts): Node {
    const list = this.#expression(at(partsOf(at(parts, 0)), 0));
    return sequence([
      this.#tuple(parts.slice(2)),
      { kind: "call", callee: { kind: "member", object: list, name: "clear" }, args: [] },
    ]);
  }

  #deletion(node: Syntax): Node {
    const target = this.#target(node);
    return target.kind === "index" ? operate("del", target.object, target.key) : other("deletes a variable");
  }

  #import(parts: Parts): Node {
    const word = indexOf(parts, "import");
    const dotted = (run: Parts) =>
      run.map((part) => (part.name === "VariableName" ? this.#name(part) : this.#text(part))).join("");
    const from = word > 0 ? dotted(parts.slice(1, word)) : "";
    const items = split(
      parts.slice(word + 1).filter(({ name }) => name !== "(" && name !== ")"),
      [","],
    );
    return sequence(
      items.map((item) => {
        const [name = "", alias] = split(item, ["as"]).map(dotted);
        if (name === "*") return other(`imports everything from ${from}`, [operate("import", literal(text(from)))]);
        const words = from ? [from, name] : [name];
        const value = operate(
          "import",
          ...words.map((one) => literal(text(one))),
          ...(from.startsWith(".") ? [variable("__file__")] : []),
        );
        const [top = ""] = name.split(".");
        if (alias || top === name) return assign(this.#declare(alias ?? name), value);
        return sequence([value, assign(this.#declare(top), operate("import", literal(text(top))))]);
      }),
    );
  }

  /** An annotation may be run like any expression. */
  #annotations(parts: Parts): Node[] {
    return parts.filter(({ name }) => name === "TypeDef").map((part) => maybe(this.#expression(at(partsOf(part), -1))));
  }

  #definition(node: Syntax, decorators: Parts): Node {
    const parts = partsOf(node);
    const target = this.#declare(this.#name(at(parts, indexOf(parts, "VariableName"))));
    const isOdd = indexOf(parts, "async", "TypeParamList") >= 0;
    const list = parts.find(({ name }) => name === "ParamList");
    const made = list ? this.#function(inner(list), () => this.#body(at(parts, -1))) : this.#class(parts);
    const annotations = this.#annotations([...parts, ...(list ? partsOf(list) : [])]);
    const value =
      isOdd || decorators.length > 0
        ? other("uses a decorator, async or type parameters", [
            made,
            ...decorators.map((one) => this.#unsupported(one)),
          ])
        : made;
    return sequence([...annotations, assign(target, value)]);
  }

  /** A class may be defined, if that only makes methods and constants. It may not be used. */
  #class(parts: Parts): Node {
    const bases = parts.filter(({ name }) => name === "ArgList").flatMap((list) => this.#items(inner(list)));
    const body = partsOf(at(parts, -1)).slice(1);
    const isInert = (part: Syntax) => {
      if (part.name === "ExpressionStatement") return partsOf(part).every(({ name }) => name === "String");
      if (part.name !== "FunctionDefinition")
        return (
          /^(?:Pass|Assign)/.test(part.name) &&
          INERT.test(this.#text(part)) &&
          /^\w+\s*(?::[^=*]*)?(?:=[^=*]*)?$/.test(this.#text(part))
        );
      return INERT.test(this.#source.slice((part.getChild("ParamList")?.from ?? 0) + 1, part.getChild("Body")?.from));
    };
    const made = this.#function([], () => {
      const statements = this.#statements(body);
      return sequence([...statements, other("uses a class", [...this.#locals.names].map(variable))]);
    });
    const defined = body.every(isInert) ? made : other("defines a class that runs code", [made]);
    return sequence([operate("combine", ...bases.map(({ value }) => value)), defined]);
  }

  #function(list: Parts, body: () => Node): FunctionNode {
    let isNamedOnly = false;
    const parameters = split(list, [","]).flatMap((parts): Parameter[] => {
      const [first] = parts;
      const name = parts.find((part) => part.name === "VariableName");
      const collects = first?.name === "*" ? "list" : first?.name === "**" ? "dictionary" : undefined;
      isNamedOnly ||= collects !== undefined;
      const preset = indexOf(parts, "AssignOp") < 0 ? undefined : this.#expression(at(parts, -1));
      return name ? [{ target: variable(this.#name(name)), collects, isNamedOnly, preset }] : [];
    });
    const around = this.#locals;
    const locals: Locals = {
      names: new Set(parameters.flatMap(({ target }) => namesIn(target))),
      outer: new Set(),
      yields: false,
    };
    this.#locals = locals;
    this.#depth++;
    const made = body();
    this.#depth--;
    this.#locals = around;
    if (this.#depth === 0) for (const name of locals.outer) around.names.add(name);
    const names = [...locals.names].filter((name) => !locals.outer.has(name));
    return { kind: "function", parameters, names, body: made, runs: locals.yields ? "later" : "now" };
  }

  #yield(parts: Parts): Node {
    this.#locals.yields = true;
    return { kind: "yield", value: operate("combine", this.#tuple(parts.filter(({ name }) => name !== "from"))) };
  }

  #targets(parts: Parts, isList = false, declares = true): Target {
    if (parts.length === 1 && !isList) return this.#target(only(parts), declares);
    const each = split(parts, [","]).map((one) => ({
      target: this.#target(at(one, -1), declares),
      isRest: one.length > 1,
    }));
    return { kind: "pattern", parts: each };
  }

  #target(node: Syntax, declares = true): Target {
    if (node.name === "VariableName") return declares ? this.#declare(this.#name(node)) : variable(this.#name(node));
    if (/^(?:Tuple|Array|Parenthesized)Expression$/.test(node.name))
      return this.#targets(inner(node), node.name !== "ParenthesizedExpression", declares);
    const place = this.#expression(node);
    if (place.kind === "member" || place.kind === "index") return place;
    // Assigning to a slice changes the list in ways that are not followed.
    const isSlice = node.name === "MemberExpression";
    return isSlice
      ? {
          kind: "index",
          object: operate("combine", this.#expression(at(partsOf(node), 0)), place),
          key: literal(NUMBER),
        }
      : other("assigns to an expression");
  }

  #tuple(parts: Parts): Node {
    return parts.length === 1
      ? this.#expression(only(parts))
      : { kind: "container", shape: "list", items: this.#items(parts) };
  }

  /** Arguments, or the entries of a display. */
  #items(parts: Parts): Item[] {
    // A generator needs no brackets of its own if it is the only argument.
    if (indexOf(parts, "for") >= 0) return [{ value: this.#generator(parts) }];
    return split(parts, [","]).map((item) => {
      const value = this.#expression(at(item, -1));
      const first = at(item, 0);
      if (item.length === 1) return { value };
      if (item.length === 2) return { value, spreads: first.name === "*" ? "items" : "entries" };
      const separator = this.#text(at(item, 1));
      if (separator === ":=") return { value: this.#walrus(first, value) };
      return { value, key: separator === "=" ? literal(text(this.#name(first))) : this.#expression(first) };
    });
  }

  #pair(parts: Parts): Node {
    return {
      kind: "container",
      shape: "list",
      items: split(parts, [":"]).map((one) => ({ value: this.#expression(only(one)) })),
    };
  }

  #walrus(name: Syntax, value: Node): Node {
    return maybe(assign(this.#target(name), value));
  }

  /** Its first iterable is worked out at once, and the rest when it is iterated. */
  #generator(parts: Parts): FunctionNode {
    const [head = [], ...clauses] = split(parts, ["for", "if"], true);
    const first = variable("first iterable");
    const names = [first.name];
    let preset: Node | undefined;
    const nest = ([clause, ...rest]: readonly Parts[]): Node => {
      if (!clause) return { kind: "yield", value: head.length === 1 ? this.#tuple(head) : this.#pair(head) };
      if (at(clause, 0).name === "if")
        return { kind: "branch", test: this.#expression(only(clause.slice(1))), yes: nest(rest) };
      const [left = [], right = []] = split(clause.slice(1), ["in"]);
      const [target, over] = [this.#targets(left, false, false), this.#expression(only(right))];
      names.push(...namesIn(target));
      const isFirst = preset === undefined;
      preset ??= over;
      return { kind: "loop", each: { target, over: isFirst ? first : over }, body: nest(rest) };
    };
    const body = nest(clauses);
    return { kind: "function", parameters: [{ target: first, preset }], names, body, runs: "generator" };
  }

  #expression(node: Syntax): Node {
    const parts = partsOf(node);
    const part = (index: number) => this.#expression(at(parts, index));
    switch (node.name) {
      case "VariableName":
        return variable(this.#name(node));
      case "Number":
        return literal(/^(?:0|[1-9]\d{0,14})$/.test(this.#text(node)) ? constant(Number(this.#text(node))) : NUMBER);
      case "Boolean":
        return literal(constant(this.#text(node) === "True"));
      case "None":
        return literal(NONE);
      case "Ellipsis":
        return literal(DATA);
      case "String":
      case "FormatString":
        return this.#string(node);
      case "ContinuedString":
        return operate("template", ...parts.map((one) => this.#string(one)));
      case "ParenthesizedExpression":
        return this.#expression(only(inner(node)));
      case "TupleExpression":
      case "ArrayExpression":
        return { kind: "container", shape: "list", items: this.#items(inner(node)) };
      case "SetExpression":
        return operate("builtins.set", { kind: "container", shape: "list", items: this.#items(inner(node)) });
      case "DictionaryExpression":
        return { kind: "container", shape: "dictionary", items: this.#items(inner(node)) };
      case "ComprehensionExpression":
        return this.#generator(inner(node));
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
        return operate("builtins.set", this.#generator(inner(node)));
      case "DictionaryComprehensionExpression":
        return operate("builtins.dict", this.#generator(inner(node)));
      case "CallExpression":
        return { kind: "call", callee: part(0), args: this.#items(inner(at(parts, 1))) };
      case "MemberExpression":
        return parts.length === 3
          ? { kind: "member", object: part(0), name: this.#name(at(parts, 2)) }
          : this.#subscript(part(0), inner(at(parts, 1)));
      case "ConditionalExpression":
        return { kind: "branch", test: part(2), yes: part(0), no: part(4) };
      case "NamedExpression":
        return this.#walrus(at(parts, 0), part(2));
      case "LambdaExpression":
        return this.#function(parts.filter(({ name }) => name === "ParamList").flatMap(partsOf), () => ({
          kind: "return",
          value: part(-1),
        }));
      case "YieldExpression":
        return this.#yield(parts.slice(1));
      case "UnaryExpression":
      case "BinaryExpression":
        return this.#operator(node, parts);
      default:
        return this.#unsupported(node);
    }
  }

  #operator(node: Syntax, parts: Parts): Node {
    const operator = at(parts, parts.length === 2 ? 0 : 1);
    if (parts.length === 2 ? operator.name === "not" : operator.name === "and" || operator.name === "or") {
      const operators = new Set<string>();
      const operands = this.#operands(node, operators);
      if (operands.length === 1 && operands[0]) return operands[0];
      return { kind: "logic", operator: operators.size > 1 ? "mixed" : operators.has("or") ? "or" : "and", operands };
    }
    const right = this.#expression(at(parts, -1));
    if (parts.length === 2) return operate("combine", right);
    const left = this.#expression(at(parts, 0));
    const spelling = parts.slice(1, -1).map((part) => literal(text(this.#text(part))));
    if (indexOf(parts, "in") >= 0) return operate("in", left, right, ...spelling);
    if (operator.name === "CompareOp" || operator.name === "is") return operate("compare", left, right, ...spelling);
    return operate(/^[+/%]$/.test(this.#text(operator)) ? this.#text(operator) : "combine", left, right);
  }

  /** The parser takes `not a and b` for `not (a and b)`. */
  #operands(node: Syntax, operators: Set<string>): Node[] {
    const parts = partsOf(node);
    if (node.name === "UnaryExpression" && at(parts, 0).name === "not")
      return this.#operands(at(parts, 1), operators).map((operand, index) =>
        index === 0 ? { kind: "not", operand } : operand,
      );
    const operator = node.name === "BinaryExpression" ? at(parts, 1).name : "";
    if (operator !== "and" && operator !== "or") return [this.#expression(node)];
    operators.add(operator);
    return [...this.#operands(at(parts, 0), operators), ...this.#operands(at(parts, 2), operators)];
  }

  #subscript(object: Node, parts: Parts): Node {
    if (indexOf(parts, "Slice") < 0) return { kind: "index", object, key: this.#tuple(parts) };
    const bounds = partsOf(only(parts));
    const start = at(bounds, 0).name === ":" ? [literal(constant(0))] : [];
    return operate("slice", object, ...start, ...split(bounds, [":"]).map((bound) => this.#expression(only(bound))));
  }

  #string(node: Syntax): Node {
    const quoting = quotingOf(this.#text(node));
    let from = node.from + quoting.prefix.length + quoting.quote.length;
    const pieces: Node[] = [];
    for (const field of node.getChildren("FormatReplacement")) {
      pieces.push(literal(text(decode(this.#source.slice(from, field.from), quoting))), this.#field(field));
      from = field.to;
    }
    const last = decode(this.#source.slice(from, node.to - quoting.quote.length), quoting);
    if (quoting.prefix.includes("b")) return literal(DATA);
    return pieces.length > 0 ? operate("template", ...pieces, literal(text(last))) : literal(text(last));
  }

  #field(field: Syntax): Node {
    const parts = inner(field);
    const value = this.#tuple(parts.filter(({ name }) => !/^Format(?:SelfDoc|Conversion|Spec)$/.test(name)));
    const nested = field.getChild("FormatSpec")?.getChildren("FormatReplacement") ?? [];
    return parts.length === 1 ? value : operate("%", value, ...nested.map((one) => this.#field(one)));
  }
}

export function parsePython(source: string, isMain: boolean): Node {
  if (AMBIGUOUS.test(source)) throw new Unreadable("has line ends or an encoding that could be read in two ways");
  try {
    return new Translator(source, isMain).module(strictParser().parse(source).topNode);
  } catch (error) {
    throw error instanceof SyntaxError ? new Unreadable("could not be parsed") : error;
  }
}
