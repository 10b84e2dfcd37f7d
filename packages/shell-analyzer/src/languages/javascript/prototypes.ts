/**
 * Data leads to `Function` by way of `constructor`, and to every object's prototype by way of `__proto__`. Those names
 * are refused. A computed key could be either, so a program may have such keys, or stores by which their values could
 * come to be called or changed, but not both.
 */
import type { Language, Machine } from "../machine.ts";
import { type Atom, contentsOf, DATA, join, NONE, NUMBER, type Value } from "../values.ts";

const LEADS_OUT = /^(?:__\w+__|constructor|prototype|caller|callee|arguments)$/;
/** The language calls these by itself. */
const CALLED_UNSEEN = /^(?:toString|valueOf|toJSON|toLocaleString|then|next|return|inspect|exec)$/;

function note(machine: Machine, what: "computed key" | "store"): void {
  machine.notes.set(what, NONE);
  if (machine.notes.has("computed key") && machine.notes.has("store"))
    machine.unknown("reads and changes objects by names that are computed");
}

export const noteStore = (machine: Machine): void => note(machine, "store");

export function attribute(machine: Machine, of: Atom, name: string | undefined): Value | undefined {
  if (of.kind === "foreign") return [of];
  if (of.kind === "known") return machine.language.library.get(of.name)?.lookUp?.(machine, name);
  if (of.kind === "function" || LEADS_OUT.test(name ?? "")) return undefined;
  if (name === undefined) note(machine, "computed key");
  if (of.kind === "container") {
    if (name === "length" && of.shape === "list") return NUMBER;
    return join(name === undefined ? contentsOf(of) : of.others.value, DATA);
  }
  // The length of a credential shows nothing of it.
  return name === "length" && of.kind === "data" && of.type !== "any" ? NUMBER : machine.plain([of]);
}

export const stores: NonNullable<Language["stores"]> = (machine, into, key, value) => {
  if (typeof key === "number") return;
  const isFunction = value.some(({ kind }) => kind === "function" || kind === "known" || kind === "foreign");
  const isSpecial = key === undefined || CALLED_UNSEEN.test(key);
  if (LEADS_OUT.test(key ?? "") || (isFunction && isSpecial)) machine.unknown("changes how an object behaves", value);
  // Under `__proto__`, an object lends its methods.
  if (key === undefined && value.some((atom) => atom.kind === "container" && atom.shape === "object"))
    note(machine, "computed key");
  const mayBeFunction = isFunction || value.some((atom) => atom.kind === "data" && atom.type === "any");
  if (into.kind !== "container" || (mayBeFunction && (isSpecial || machine.language.library.has(`data.${key}`))))
    noteStore(machine);
};
