import { parse, type ParserPlugin } from "./babel.ts";
import type * as Babel from "@babel/types";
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
  sequence,
  type Target,
  Unreadable,
  variable,
} from "../syntax.ts";
import { constant, DATA, NONE, text } from "../values.ts";

type Missing = null | undefined;

const NOTHING = literal(NONE);
const EXPORTS = variable("module exports");
const isSyntax = (value: unknown): value is Babel.Node =>
  typeof value === "object" && value !== null && "type" in value;

/** The variables of a block, and of the function that it is in. */
interface Locals {
  readonly block: Set<string>;
  readonly hoisted: Set<string>;
}

const nameOf = (key: Babel.Node) =>
  key.type === "Identifier" ? key.name : key.type === "StringLiteral" ? key.value : undefined;

/** A `var` can be used before it is assigned, and is then undefined, unless it is also a global. */
const unset = (names: ReadonlySet<string>) => Array.from(names, (name) => maybe(assign(variable(name), NOTHING)));

class Translator {
  #locals: Locals = { block: new Set(), hoisted: new Set() };

  /** The variables that are exported, by the names that importers use. */
  readonly #exported = new Map<string, string>();
  readonly #assigned = new Set<string>();

  program({ body }: Babel.Program): Node {
    const { block, hoisted } = this.#locals;
    const nodes = [...this.#statements(body, true), ...this.#exports()];
    return sequence(
      [
        ...unset(hoisted),
        sequence(
          nodes,
          [...block].filter((name) => !hoisted.has(name)),
        ),
      ],
      [...hoisted],
    );
  }

  /** Imports and functions are there before anything runs. */
  #statements(body: readonly Babel.Statement[], isTop = false): Node[] {
    const rank = (node: Babel.Node): number => {
      if ("declaration" in node && node.declaration) return rank(node.declaration);
      return node.type === "FunctionDeclaration" ? 0 : "source" in node && node.source ? 1 : 2;
    };
    return body
      .toSorted((a, b) => rank(a) - rank(b))
      .map((node) => {
        // In sloppy code, a function in a block is also assigned outside it.
        return node.type === "FunctionDeclaration" && !isTop
          ? sequence([other("declares a function in a block"), this.#node(node)])
          : this.#node(node);
      });
  }

  #block(make: () => readonly Node[], hoisted = this.#locals.hoisted): { nodes: readonly Node[]; names: string[] } {
    const around = this.#locals;
    const block = new Set<string>();
    this.#locals = { block, hoisted };
    const nodes = make();
    this.#locals = around;
    return { nodes, names: [...block] };
  }

  #scoped(make: () => readonly Node[]): Node {
    const { nodes, names } = this.#block(make);
    return sequence(nodes, names);
  }

  #declare(pattern: Babel.Node, kind = "let"): Target {
    const target = this.#target(pattern);
    for (const name of namesIn(target)) this.#locals[kind === "var" ? "hoisted" : "block"].add(name);
    return target;
  }

  #node(node: Babel.Node | Missing): Node {
    if (!node || ("declare" in node && node.declare)) return NOTHING;
    switch (node.type) {
      case "StringLiteral":
        return literal(text(node.value));
      case "NumericLiteral":
      case "BooleanLiteral":
        return literal(constant(node.value));
      case "NullLiteral":
      case "EmptyStatement":
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
      case "TSDeclareFunction":
        return NOTHING;
      case "BigIntLiteral":
      case "RegExpLiteral":
        return literal(DATA);
      case "Identifier":
        return node.name === "arguments" ? other("uses arguments") : variable(node.name);
      case "MetaProperty":
        return variable(`${node.meta.name}.${node.property.name}`);
      case "TemplateLiteral":
        return operate(
          "template",
          ...node.quasis.flatMap(({ value }, at) => [
            literal(text(value.cooked ?? "")),
            ...node.expressions.slice(at, at + 1).map((one) => this.#node(one)),
          ]),
        );
      case "ExpressionStatement":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
      case "TSTypeAssertion":
        return this.#node(node.expression);
      case "AwaitExpression":
        return this.#node(node.argument);
      case "SequenceExpression":
        return sequence(node.expressions.map((one) => this.#node(one)));
      case "ArrayExpression":
        return { kind: "container", shape: "list", items: this.#items(node.elements) };
      case "ObjectExpression":
        return { kind: "container", shape: "object", items: node.properties.map((one) => this.#property(one)) };
      case "MemberExpression":
      case "OptionalMemberExpression":
        return this.#member(node);
      case "CallExpression":
      case "NewExpression":
      case "OptionalCallExpression": {
        const callee = node.callee.type === "Import" ? variable("import") : this.#node(node.callee);
        const call: Node = { kind: "call", callee, args: this.#items(node.arguments) };
        return node.type === "CallExpression"
          ? call
          : node.type === "NewExpression"
            ? operate("new", call)
            : maybe(call);
      }
      case "UnaryExpression":
        return this.#unary(node);
      case "UpdateExpression":
        return assign(this.#changed(node.argument), operate("count", maybe(this.#node(node.argument))));
      case "BinaryExpression":
      case "LogicalExpression":
        return this.#binary(node.operator, this.#node(node.left), this.#node(node.right));
      case "AssignmentExpression": {
        const value = this.#node(node.right);
        const target = this.#changed(node.left);
        return assign(
          target,
          node.operator === "=" ? value : this.#binary(node.operator.slice(0, -1), maybe(this.#node(node.left)), value),
        );
      }
      case "ConditionalExpression":
      case "IfStatement":
        return {
          kind: "branch",
          test: this.#node(node.test),
          yes: this.#nested(node.consequent),
          no: this.#nested(node.alternate),
        };
      case "ArrowFunctionExpression":
        return this.#function(node);
      case "FunctionExpression": {
        const [made, name] = [this.#function(node), node.id?.name];
        if (name === undefined) return made;
        // Assigning to its own name does nothing.
        return this.#assigned.has(name)
          ? other("assigns to a function's own name", [made])
          : sequence([assign(variable(name), made)], [name]);
      }
      case "FunctionDeclaration":
        return node.id ? assign(this.#declare(node.id), this.#function(node)) : this.#function(node);
      case "ClassDeclaration":
      case "ClassExpression":
        return node.id && node.type === "ClassDeclaration"
          ? assign(this.#declare(node.id), this.#class(node))
          : this.#class(node);
      case "VariableDeclaration":
        if (node.kind.includes("using")) return this.#unsupported(node);
        return sequence(
          node.declarations.map(({ id, init }) => {
            const target = this.#declare(id, node.kind);
            return init || node.kind !== "var" ? assign(target, this.#node(init)) : NOTHING;
          }),
        );
      case "BlockStatement":
        return this.#scoped(() => this.#statements(node.body));
      case "LabeledStatement":
        return maybe(this.#nested(node.body));
      case "ReturnStatement":
        return { kind: "return", value: this.#node(node.argument) };
      case "BreakStatement":
      case "ContinueStatement":
        return { kind: "jump" };
      case "ThrowStatement":
        return sequence([operate("throw", this.#node(node.argument)), { kind: "jump" }]);
      case "TryStatement": {
        const { handler } = node;
        const caught = () => [
          ...(handler?.param ? [assign(this.#declare(handler.param), literal(DATA))] : []),
          this.#node(handler?.body),
        ];
        return sequence([maybe(this.#node(node.block)), maybe(this.#scoped(caught)), this.#node(node.finalizer)]);
      }
      case "SwitchStatement": {
        const subject = this.#node(node.discriminant);
        // The tests run first, and a case may fall through to those after it.
        const cases = () => [
          ...node.cases.map(({ test }) => this.#node(test)),
          ...node.cases.map(({ test, consequent }): Node => ({
            kind: "branch",
            test: literal(text(JSON.stringify(this.#node(test)))),
            yes: sequence(this.#statements(consequent)),
          })),
        ];
        return sequence([subject, this.#scoped(() => cases().map(maybe))]);
      }
      case "WhileStatement":
      case "DoWhileStatement":
        return { kind: "loop", body: sequence([maybe(this.#node(node.test)), this.#nested(node.body)]) };
      case "ForStatement":
        return this.#scoped(() => [
          this.#node(node.init),
          {
            kind: "loop",
            body: sequence([this.#node(node.test), maybe(this.#nested(node.body)), this.#node(node.update)]),
          },
        ]);
      case "ForInStatement":
      case "ForOfStatement":
        return this.#forEach(node);
      case "ImportDeclaration":
        return this.#import(node);
      case "ExportNamedDeclaration":
        return this.#export(node);
      case "ExportDefaultDeclaration":
        if (node.declaration.type === "FunctionDeclaration" && node.declaration.id)
          this.#exported.set("default", node.declaration.id.name);
        return assign({ kind: "member", object: EXPORTS, name: "default" }, this.#node(node.declaration));
      default:
        return this.#unsupported(node);
    }
  }

  #nested(node: Babel.Node | Missing): Node {
    return node?.type === "FunctionDeclaration" ? this.#unsupported(node) : this.#node(node);
  }

  /** Looks inside it all the same, for what it is recognised to do. */
  #unsupported(node: Babel.Node): Node {
    const parts = Object.values(node).flat().filter(isSyntax);
    return other(
      `uses ${node.type.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase()} syntax`,
      parts.map((part) => this.#node(part)),
    );
  }

  #items(items: readonly (Babel.Node | null)[]): Item[] {
    return items.map((item) =>
      item?.type === "SpreadElement"
        ? { value: this.#node(item.argument), spreads: "items" }
        : { value: this.#node(item) },
    );
  }

  #key({ key, computed }: { readonly key: Babel.Node; readonly computed?: boolean | null }): Node {
    const name = computed ? undefined : nameOf(key);
    return name === undefined ? this.#node(key) : literal(text(name));
  }

  #property(node: Babel.ObjectExpression["properties"][number]): Item {
    if (node.type === "SpreadElement") return { value: this.#node(node.argument), spreads: "entries" };
    if (node.type === "ObjectProperty") return { key: this.#key(node), value: this.#node(node.value) };
    const method = this.#function(node);
    return {
      key: this.#key(node),
      value: node.kind === "method" ? method : other("uses a getter or setter", [method]),
    };
  }

  #member(node: Babel.MemberExpression | Babel.OptionalMemberExpression): Extract<Node, { kind: "member" | "index" }> {
    const object = this.#node(node.object);
    const { property } = node;
    const isNamed = node.computed ? property.type === "StringLiteral" && !/^\d+$/.test(property.value) : true;
    const name = isNamed ? nameOf(property) : undefined;
    const key = () => (node.type === "MemberExpression" ? this.#node(property) : maybe(this.#node(property)));
    return name === undefined ? { kind: "index", object, key: key() } : { kind: "member", object, name };
  }

  #unary({ operator, argument }: Babel.UnaryExpression): Node {
    if (operator === "delete") return sequence([maybe(assign(this.#changed(argument), NOTHING)), literal(DATA)]);
    // `typeof` is how code asks whether a name exists.
    if (operator === "typeof")
      return operate("compare", argument.type === "Identifier" ? NOTHING : this.#node(argument));
    const operand = this.#node(argument);
    if (operator === "!") return { kind: "not", operand };
    return operator === "void" ? sequence([operand, NOTHING]) : operate("count", operand);
  }

  #binary(operator: string, left: Node, right: Node): Node {
    if (operator === "&&" || operator === "||")
      return { kind: "logic", operator: operator === "&&" ? "and" : "or", operands: [left, right] };
    if (operator === "??") return operate("??", left, maybe(right));
    if (/^(?:[=!]==?|[<>]=?|in|instanceof)$/.test(operator))
      return operate("compare", left, right, literal(text(operator)));
    return operate(operator === "+" ? "+" : "count", left, right);
  }

  #target(node: Babel.Node): Target {
    switch (node.type) {
      case "Identifier":
        return variable(node.name);
      case "MemberExpression":
      case "OptionalMemberExpression":
        return this.#member(node);
      case "AssignmentPattern":
        return { kind: "default", target: this.#target(node.left), fallback: this.#node(node.right) };
      case "RestElement":
        return this.#target(node.argument);
      case "ArrayPattern":
        return {
          kind: "pattern",
          parts: node.elements.map((one) => ({
            target: one ? this.#target(one) : { kind: "pattern", parts: [] },
            isRest: one?.type === "RestElement",
          })),
        };
      case "ObjectPattern":
        return {
          kind: "pattern",
          parts: node.properties.map((one) =>
            one.type === "RestElement"
              ? { target: this.#target(one), key: NOTHING, isRest: true }
              : { target: this.#target(one.value), key: this.#key(one) },
          ),
        };
      default:
        return other("assigns to an expression");
    }
  }

  #function(node: Babel.Function): FunctionNode {
    const hoisted = new Set<string>();
    const { body } = node;
    let parameters: FunctionNode["parameters"] = [];
    const { nodes, names } = this.#block(() => {
      // In TypeScript, a parameter `this` only gives a type.
      parameters = node.params
        .filter((one) => nameOf(one) !== "this")
        .map((one) => ({ target: this.#declare(one), collects: one.type === "RestElement" ? "list" : undefined }));
      if (body.type !== "BlockStatement") return [{ kind: "return", value: this.#node(body) }];
      const inside = this.#block(() => this.#statements(body.body, true));
      const own = [...new Set([...hoisted, ...inside.names])];
      const again = own.some((name) => this.#locals.block.has(name)) ? [other("declares a parameter again")] : [];
      return [sequence([...again, ...unset(hoisted), ...inside.nodes], own)];
    }, hoisted);
    const made = node.generator ? other("uses a generator", nodes) : (nodes[0] ?? NOTHING);
    return {
      kind: "function",
      parameters,
      names,
      body: made,
      runs: node.async ? "later" : "now",
    };
  }

  /** A class may be defined, if that only makes methods. It may not be used. */
  #class(node: Babel.Class): Node {
    const members = node.body.body;
    const parts = members.map((one) =>
      one.type === "ClassMethod" || one.type === "ClassPrivateMethod" ? this.#function(one) : this.#unsupported(one),
    );
    const made: Node = { kind: "function", parameters: [], names: [], body: other("uses a class", parts), runs: "now" };
    const runsCode = members.some(
      (one) =>
        one.type === "StaticBlock" ||
        ("computed" in one && one.computed) ||
        (one.type !== "ClassMethod" && "static" in one && one.static),
    );
    return sequence([this.#node(node.superClass), runsCode ? other("defines a class that runs code", [made]) : made]);
  }

  #forEach(node: Babel.ForInStatement | Babel.ForOfStatement): Node {
    const { left } = node;
    const list = this.#node(node.right);
    const [declared] = left.type === "VariableDeclaration" ? left.declarations : [];
    if (left.type === "VariableDeclaration" && (declared?.init || left.kind.includes("using")))
      return this.#unsupported(node);
    let target: Target = other("assigns to an expression");
    const { nodes, names } = this.#block(() => {
      target =
        declared && left.type === "VariableDeclaration" ? this.#declare(declared.id, left.kind) : this.#changed(left);
      return [this.#nested(node.body)];
    });
    const over = node.type === "ForOfStatement" ? list : operate("globalThis.Object.keys", list);
    return { kind: "loop", each: { target, over, names }, body: sequence(nodes) };
  }

  #import({ source, specifiers, importKind }: Babel.ImportDeclaration): Node {
    if (importKind === "type") return NOTHING;
    const values = specifiers.filter((one) => one.type !== "ImportSpecifier" || one.importKind !== "type");
    const taken = values.map((one) =>
      one.type === "ImportSpecifier"
        ? nameOf(one.imported)
        : one.type === "ImportDefaultSpecifier"
          ? "default"
          : undefined,
    );
    const module = variable("imported module");
    const words = [source.value, ...taken.filter((name) => name !== undefined)];
    const loaded: Node = {
      kind: "call",
      callee: variable("import"),
      args: words.map((word) => ({ value: literal(text(word)) })),
    };
    const bindings = values.map((one, at) => {
      const name = taken[at];
      return assign(
        this.#declare(one.local),
        name === undefined
          ? module
          : name === "default"
            ? operate("default", module)
            : { kind: "member", object: module, name },
      );
    });
    return sequence([assign(module, loaded), ...bindings], [module.name]);
  }

  #export(node: Babel.ExportNamedDeclaration): Node {
    const { declaration, specifiers, source, exportKind } = node;
    if (exportKind === "type") return NOTHING;
    if (source)
      return sequence([
        this.#node({ type: "ImportDeclaration", source, specifiers: [] }),
        other("exports from another module"),
      ]);
    const declared = this.#node(declaration);
    const patterns = declaration?.type === "VariableDeclaration" ? declaration.declarations.map(({ id }) => id) : [];
    if (declaration && "id" in declaration && declaration.id && /^(?:Function|Class)/.test(declaration.type))
      patterns.push(declaration.id as Babel.Identifier);
    for (const name of patterns.flatMap((pattern) => namesIn(this.#target(pattern)))) this.#exported.set(name, name);
    for (const one of specifiers)
      if (one.type === "ExportSpecifier" && one.exportKind !== "type")
        this.#exported.set(nameOf(one.exported) ?? "", one.local.name);
    return declared;
  }

  /** Importers would see later changes of a variable, so one that is ever assigned to is outside the subset. */
  #exports(): Node[] {
    return Array.from(this.#exported, ([name, local]) =>
      this.#assigned.has(local)
        ? other("exports a variable that changes")
        : assign({ kind: "member", object: EXPORTS, name }, variable(local)),
    );
  }

  #changed(node: Babel.Node): Target {
    const target = this.#target(node);
    for (const name of namesIn(target)) this.#assigned.add(name);
    return target;
  }
}

function parseAs(source: string, plugins: ParserPlugin[]): Babel.File | undefined {
  try {
    return parse(source, {
      sourceType: "unambiguous",
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      attachComment: false,
      plugins,
    });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** `f<T>(x)` means one thing in each language. Node tries JavaScript first, where the file's name does not say. */
export function parseJavaScript(
  source: string,
  dialect: "javascript" | "typescript" | "either",
  isPrinted: boolean,
): Node {
  const file =
    (dialect === "typescript" ? undefined : parseAs(source, [])) ??
    (dialect === "javascript" ? undefined : parseAs(source, ["typescript"]));
  if (!file) throw new Unreadable("could not be parsed");
  // `<!--` begins a comment in a script, and is three operators in a module. There `await /a/` is no division either.
  const isAmbiguous =
    file.comments?.some(({ start = 0 }) => source[start] !== "/") ||
    (file.program.sourceType === "module" && source.includes("<!--")) ||
    /\bawait\s*\//.test(source);
  if (isAmbiguous) throw new Unreadable("has syntax that could be read in two ways");
  if (isPrinted && file.program.body.at(-1)?.type !== "ExpressionStatement")
    throw new Unreadable("prints the value of a statement");
  return new Translator().program(file.program);
}
