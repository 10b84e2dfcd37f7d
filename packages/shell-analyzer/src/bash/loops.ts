import { ENTRY, UNKNOWN, withoutIds } from "../model/content.ts";
import { checkLimit } from "../model/limits.ts";
import { computedValue, type ShellWord, type Value, valueOf } from "../model/word.ts";
import { Paths } from "../specs/paths.ts";
import { arithmetic } from "./arithmetic.ts";
import { expander, expandWord } from "./expand.ts";
import { type Flow, merge, outcomes, type State, union } from "./state.ts";
import { type Frame, spanOf, Step, uncertain } from "./step.ts";
import type { ArithmeticFor, CompoundList, For, Select, While } from "./syntax/tree.ts";
import { assign } from "./variables.ts";

type Loop = Frame["loops"][number];

const ended = (states: readonly State[]): Flow => ({ ok: merge(states), fail: merge(states) });

/** The states after one round of a loop's body. */
function round(frame: Frame, loop: Loop, states: readonly State[], body: CompoundList): readonly State[] {
  const inner = { ...frame, loops: [...frame.loops, loop] };
  const after = states.flatMap((state) => outcomes(frame.run.walker.node(inner, state, body)));
  return merge([...after, ...loop.continues.splice(0)]);
}

/** Repeats until a further round would find nothing new. Joins only ever lose knowledge, so that comes soon. */
function repeat(
  frame: Frame,
  start: readonly State[],
  once: (states: readonly State[]) => readonly State[],
): readonly State[] {
  let states = start;
  for (let count = 0; ; count += 1) {
    checkLimit("nesting", count);
    const { version } = frame.run.disk;
    const known = states;
    const next = merge([...known, ...once(known)]);
    if (next.every((state) => known.includes(state)) && (count > 0 || version === frame.run.disk.version)) return next;
    frame.run.repeated = true;
    states = next;
  }
}

export function whileLoop(frame: Frame, state: State, node: While): Flow {
  const loop: Loop = { breaks: [], continues: [] };
  const testing = { ...frame, tested: true, loops: [...frame.loops, loop] };
  repeat(frame, [state], (states) => {
    const { ok, fail } = union(states.map((start) => frame.run.walker.node(testing, start, node.clause)));
    const [stay, leave] = node.kind === "while" ? [ok, fail] : [fail, ok];
    loop.breaks.push(...leave);
    return round(frame, loop, stay.length > 0 ? stay : states, node.body);
  });
  return ended(loop.breaks);
}

/** What the variable holds in one round over a word. */
function itemOf(state: State, word: ShellWord): Value {
  const isEntries = word.content?.kind === "entries" && word.splits && !state.variables.has("IFS");
  if (isEntries) return computedValue(ENTRY, word.text);
  // Other separators may cut a number in two.
  if (!state.variables.has("IFS")) return valueOf(word);
  return valueOf(word).map((piece) => (piece.content ? { ...piece, content: withoutIds(piece.content) } : piece));
}

export function forLoop(frame: Frame, state: State, node: For | Select): Flow {
  const span = spanOf(frame, node);
  const step = new Step(frame, state, span);
  const words = node.wordlist?.flatMap((word) => expandWord(step, word));
  for (const path of new Set(words?.flatMap((word) => word.globbedIn ?? [])))
    new Paths(step).add({ kind: "list", path }, span);
  const anything = [{ value: computedValue(UNKNOWN), many: true }];
  const listed =
    words?.map((word) => ({ value: itemOf(state, word), many: !word.literal })) ??
    state.positional?.map((value) => ({ value, many: false }));
  const items = node.type === "Select" ? anything : (listed ?? anything);
  const loop: Loop = { breaks: [], continues: [] };
  const isCounted = items.length > 0 && !items.some(({ many }) => many);
  const withItem = (starts: readonly State[], value: Value) => {
    const bound = starts.map((start) => {
      step.state = start;
      assign(step, node.name.value, value);
      return step.state;
    });
    return round(isCounted && bound.length === 1 ? frame : uncertain(frame), loop, bound, node.body);
  };

  let states: readonly State[] = [step.state];
  // The body of a loop over nothing is still read, since the disk may differ when it runs.
  if (items.length === 0) withItem(states, computedValue({ kind: "token" }));
  for (const { value, many } of items) {
    frame.run.repeated = true;
    states = many ? repeat(frame, states, (known) => withItem(known, value)) : withItem(states, value);
    if (states.length === 0) break;
  }
  return ended([...states, ...loop.breaks]);
}

export function arithmeticLoop(frame: Frame, state: State, node: ArithmeticFor): Flow {
  const step = new Step(frame, state, spanOf(frame, node));
  const evaluate = (start: State, expression: ArithmeticFor["test"]): State => {
    step.state = start;
    arithmetic(step, expression, expander);
    return step.state;
  };
  const loop: Loop = { breaks: [], continues: [] };
  repeat(frame, [evaluate(state, node.initialize)], (states) => {
    const tested = states.map((start) => evaluate(start, node.test));
    loop.breaks.push(...tested);
    const after = round(frame, loop, tested, node.body);
    return (after.length > 0 ? after : tested).map((start) => evaluate(start, node.update));
  });
  return ended(loop.breaks);
}
