import { UNKNOWN } from "../model/content.ts";
import { computedValue, makeWord, valueOf } from "../model/word.ts";
import { requireNumber } from "./arithmetic.ts";
import type { Argument } from "./builtins/builtin.ts";
import { expandValue, expandWord } from "./expand.ts";
import { anyOf } from "./state.ts";
import { spanOf, type Step } from "./step.ts";
import type { ArrayValue, Assignment } from "./syntax/tree.ts";
import { assign, lookUp, NOT_A_NUMBER } from "./variables.ts";

/** Carries out `name=value`, `name+=value`, `name[i]=value` and `name=(...)`. */
export function runAssignment(step: Step, node: Assignment, exported: boolean): void {
  const changes = exported ? { exported } : {};
  if (node.index) requireNumber(step, expandValue(step, node.index));
  if (node.value.type === "ArrayValue") {
    const { value, elements } = expandArray(step, node, node.value);
    return assign(step, node.name, value, { ...changes, elements, array: true });
  }
  const value = expandValue(step, node.value);
  if (node.index) return assign(step, node.name, computedValue(UNKNOWN), { ...changes, array: true });
  assign(step, node.name, node.append ? [...(lookUp(step, node.name) ?? []), ...value] : value, changes);
}

/** An assignment as the argument of `export` and its kin. */
export function assignmentArgument(step: Step, node: Assignment): Argument {
  const span = spanOf(step.frame, node);
  if (node.index) expandValue(step, node.index);
  const head = {
    text: `${node.name}${node.index ? `[${node.index.text}]` : ""}${node.append ? "+=" : "="}`,
    origin: step.frame.origin,
  };
  if (node.value.type === "Word") return makeWord([head, ...expandValue(step, node.value)], span);
  return { ...makeWord([head, { text: "(…)" }], span), array: expandArray(step, node, node.value) };
}

function expandArray(step: Step, { name, append }: Assignment, node: ArrayValue): NonNullable<Argument["array"]> {
  const keyed = node.elements.filter((word) => word.text.startsWith("["));
  if (keyed.some((word) => !/^\[\d+\]=/.test(word.text))) step.opaque(NOT_A_NUMBER);
  const words = node.elements.flatMap((word) => expandWord(step, word));
  const before = step.state.variables.get(name);
  const kept = append ? (before?.elements ?? [before?.value ?? computedValue(UNKNOWN)]) : [];
  const elements = [...kept, ...words.map(valueOf)];
  step.run.budget.spend("words", elements.length);
  if (keyed.length > 0) return { value: computedValue(UNKNOWN), elements: undefined };
  const counted = !words.some((word) => word.splits) && (!append || before?.elements !== undefined);
  return counted ? { value: elements[0] ?? [], elements } : { value: anyOf(elements), elements: undefined };
}
