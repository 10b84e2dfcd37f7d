import { known, type Value } from "./values.ts";

/** The small language into which Python and JavaScript are both put. Every node has a value. */
export type Node =
  | { readonly kind: "value"; readonly value: Value }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "member"; readonly object: Node; readonly name: string }
  | { readonly kind: "index"; readonly object: Node; readonly key: Node }
  | { readonly kind: "call"; readonly callee: Node; readonly args: readonly Item[] }
  | { readonly kind: "container"; readonly shape: "list" | "dictionary" | "object"; readonly items: readonly Item[] }
  | { readonly kind: "not"; readonly operand: Node }
  /** `mixed` is any mixture of the other two. */
  | { readonly kind: "logic"; readonly operator: "and" | "or" | "mixed"; readonly operands: readonly Node[] }
  | FunctionNode
  | { readonly kind: "assign"; readonly target: Target; readonly value: Node }
  /** With `names`, it is a scope that declares them. */
  | { readonly kind: "sequence"; readonly nodes: readonly Node[]; readonly names?: readonly string[] }
  | { readonly kind: "branch"; readonly test: Node; readonly yes: Node; readonly no?: Node | undefined }
  /** Any part of it may run, from its start. */
  | { readonly kind: "maybe"; readonly body: Node }
  | { readonly kind: "loop"; readonly body: Node; readonly each?: Iteration }
  /** `yield` adds to what a generator gives, and goes on. `jump` leaves in any other way. */
  | { readonly kind: "return" | "yield"; readonly value: Node }
  | { readonly kind: "jump" }
  /** Syntax outside the subset. `does` finishes "The code ...". */
  | { readonly kind: "other"; readonly does: string; readonly parts: readonly Node[] };

interface Iteration {
  readonly target: Target;
  readonly over: Node;
  /** The variables that each round has for itself. */
  readonly names?: readonly string[];
}

export interface FunctionNode {
  readonly kind: "function";
  readonly parameters: readonly Parameter[];
  readonly names: readonly string[];
  readonly body: Node;
  /** `later` goes on at an unknown time, as `async` does. A `generator` runs whenever it is iterated. */
  readonly runs: "now" | "later" | "generator";
}

export interface Parameter {
  readonly target: Target;
  /** A default that is worked out when the function is made. */
  readonly preset?: Node | undefined;
  readonly isNamedOnly?: boolean;
  readonly collects?: "list" | "dictionary" | undefined;
}

/** An argument, or an entry of a container. */
export interface Item {
  readonly value: Node;
  readonly key?: Node | undefined;
  readonly spreads?: "items" | "entries" | undefined;
}

export type Target =
  | Extract<Node, { kind: "name" | "member" | "index" | "other" }>
  /** Takes a value apart, by position unless a part has a key. A `rest` takes what is left. */
  | { readonly kind: "pattern"; readonly parts: readonly { target: Target; key?: Node; isRest?: boolean }[] }
  | { readonly kind: "default"; readonly target: Target; readonly fallback: Node };

/** Thrown for text that the real interpreter might read in another way than its parser here. */
export class Unreadable extends Error {}

export const literal = (value: Value): Node => ({ kind: "value", value });
export const variable = (name: string) => ({ kind: "name", name }) as const;
export const sequence = (nodes: readonly Node[], names?: readonly string[]): Node => ({
  kind: "sequence",
  nodes,
  names,
});
export const maybe = (body: Node): Node => ({ kind: "maybe", body });
export const assign = (target: Target, value: Node): Node => ({ kind: "assign", target, value });
export const other = (does: string, parts: readonly Node[] = []) => ({ kind: "other", does, parts }) as const;

/** An operator, or other syntax that the library gives a meaning. */
export const operate = (name: string, ...operands: readonly Node[]): Node => ({
  kind: "call",
  callee: literal(known(name)),
  args: operands.map((value) => ({ value })),
});

/** The variables that a target assigns to. */
export function namesIn(target: Target): string[] {
  if (target.kind === "pattern") return target.parts.flatMap((part) => namesIn(part.target));
  if (target.kind === "default") return namesIn(target.target);
  return target.kind === "name" ? [target.name] : [];
}
