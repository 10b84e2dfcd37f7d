import { shorten } from "@piexis/shared";
import { concat, type Content, either, NOTHING, partlyRead, spoilt, UNKNOWN } from "../model/content.ts";
import { checkLimit } from "../model/limits.ts";
import { knownText } from "../model/word.ts";
import { runProgram } from "../specs/program.ts";
import { arithmetic } from "./arithmetic.ts";
import { expander, expandPattern, expandValue } from "./expand.ts";
import { arithmeticLoop, forLoop, whileLoop } from "./loops.ts";
import { matcher } from "./pattern.ts";
import { noteUnwalkedInput } from "./private-text.ts";
import { redirect, withStreams } from "./redirect.ts";
import { simpleCommand } from "./simple.ts";
import { startUp } from "./start-up.ts";
import { type Flow, keptApart, mayFail, merge, outcomes, type State, succeeds, union } from "./state.ts";
import { type Frame, jump, maySkip, spanOf, Step, uncertain, type Walker } from "./step.ts";
import { markEmptied } from "./streams.ts";
import { checkNesting, checkSize, guard, hasOnlyUsualStrings, INVALID, isPlain } from "./syntax/guard.ts";
import {
  type AndOr,
  type Case,
  type Function as FunctionNode,
  type If,
  parse,
  type Pipeline,
  type Redirected,
  type Statement,
} from "./syntax/tree.ts";
import { testCommand } from "./tests.ts";
import { zshSyntaxIn } from "./zsh/syntax.ts";

type Node = Parameters<Walker["node"]>[2] | AndOr;

export const walker: Walker = { node: walk, text: walkText, shell, child, program: runProgram };

function walkText(step: Step, outer: Frame, state: State, text: string): Flow {
  const frame = { ...outer, text };
  const { run } = frame;
  checkLimit("text", text.length);
  run.budget.spend("expansion", text.length);
  checkNesting(text);
  checkSize(text);
  const script = parse(text);
  if (script.errors?.some(({ message }) => message.includes("nesting depth"))) checkLimit("nesting", Infinity);
  const inSh = frame.shell === "sh";
  const plain = isPlain(text) && !(inSh && text.includes("&>"));
  const fault = script.errors?.length || text.includes("\0") ? INVALID : plain ? undefined : guard(script, inSh);
  if (fault) step.add({ kind: "opaque", cause: "syntax", note: fault });
  else if (!plain && !hasOnlyUsualStrings(text)) run.parsed.set(text, { script, step });
  const foreign = frame.shell === "zsh" && !fault ? zshSyntaxIn(script, text) : undefined;
  if (foreign !== undefined) step.opaque(`has ${shorten(foreign, 40)}, which zsh reads in another way than Bash`);
  return walk(frame, state, script);
}

function shell(step: Step, frame: Frame, state: State, text: string): Content {
  return child(frame, state, (inner, start) =>
    union(startUp(step, inner, start).map((ready) => walkText(step, inner, ready, text))),
  );
}

function child(frame: Frame, state: State, body: (frame: Frame, state: State) => Flow): Content {
  const returns = frame.returns && [];
  const inner: Frame = { ...frame, uncertain: maySkip(frame), exits: [], loops: [], diverted: false, returns };
  const { ok, fail } = body(
    inner,
    state.out === NOTHING && state.traps.length === 0 ? state : { ...state, out: NOTHING, traps: [] },
  );
  const ends = [...ok, ...fail, ...inner.exits, ...(inner.returns ?? [])];
  const trapped = ends.filter((end) => end.traps.length > 0);
  for (const end of merge(trapped)) runTraps(inner, end);
  if (!frame.captured || ends.length === 0) return NOTHING;
  const printed = ends.map((end) => end.out).reduce(either);
  return trapped.length > 0 || ends.some((end) => end.options.includes("redirected"))
    ? either(printed, UNKNOWN)
    : printed;
}

function runTraps(frame: Frame, state: State): void {
  frame.run.repeated = true;
  for (const { text, span, origin } of state.traps) {
    const inner = { ...frame, span, origin, uncertain: true, depth: frame.depth + 1 };
    child(inner, state, (trapFrame, start) => walkText(new Step(trapFrame, start, span), trapFrame, start, text));
  }
}

function walk(outer: Frame, state: State, node: Node): Flow {
  if (node.type === "Command") return errexit(outer, simpleCommand(outer, state, node));
  const nests = node.type === "CompoundList" || node.type === "Script";
  const frame = nests ? { ...outer, depth: outer.depth + 1, stdin: partlyRead(outer.stdin) } : outer;
  checkLimit("nesting", frame.depth);
  frame.run.budget.spend("words");
  switch (node.type) {
    case "Script":
    case "CompoundList":
      return list(frame, state, node.commands);
    case "AndOr":
      return andOr(frame, state, node);
    case "Pipeline":
      return pipeline(frame, state, node);
    case "BraceGroup":
      return walk(frame, state, node.body);
    case "Subshell":
      return errexit(
        frame,
        mayFail(
          printing(
            frame,
            state,
            child(frame, state, (inner, start) => walk(inner, start, node.body)),
          ),
        ),
      );
    case "Coproc": {
      const inner = { ...frame, stdin: UNKNOWN, forked: true };
      if (node.name) new Step(frame, state, spanOf(frame, node)).opaque("names a coprocess, which sets variables");
      const piped: State = { ...state, input: { kind: "pipe" }, output: { kind: "pipe" } };
      child(inner, piped, (coprocess, start) => walk(coprocess, start, node.body));
      return succeeds(state);
    }
    case "Redirected":
      return redirected(frame, state, node);
    case "If":
      return conditional(uncertain(frame), state, node);
    case "Case":
      return choose(uncertain(frame), state, node);
    case "While":
      return whileLoop(uncertain(frame), state, node);
    case "For":
    case "Select":
      return forLoop(frame, state, node);
    case "ArithmeticFor":
      return arithmeticLoop(uncertain(frame), state, node);
    case "Function":
      return define(frame, state, node);
    case "TestCommand":
    case "ArithmeticCommand": {
      const step = new Step(frame, state, spanOf(frame, node));
      if (node.type === "TestCommand") return testCommand(step, node.expression);
      arithmetic(step, node.expression, expander);
      return mayFail(step.state);
    }
  }
}

const printing = (frame: Frame, state: State, printed: Content): State =>
  frame.captured ? { ...state, out: concat(state.out, printed) } : state;

/** Under `set -e`, a failure ends the shell. */
function errexit(frame: Frame, flow: Flow): Flow {
  const stops = (state: State) => state.options.includes("errexit");
  if (frame.tested || !flow.fail.some(stops)) return flow;
  for (const state of flow.fail.filter(stops)) jump(frame, frame.exits, state);
  return { ok: flow.ok, fail: flow.fail.filter((state) => !stops(state)) };
}

/** Walks from each state. What looks unreachable is read too, from `fallback`, but leads nowhere. */
function from(states: readonly State[], fallback: State, next: (state: State) => Flow): Flow {
  if (states.length === 0) next(fallback);
  return union(states.map(next));
}

function list(frame: Frame, state: State, statements: readonly Statement[]): Flow {
  let flow = succeeds(state);
  let last = state;
  for (const { command, background } of statements) {
    const states = outcomes(flow);
    last = states[0] ?? last;
    if (states.length > 1) frame.run.repeated = true;
    flow = from(states, last, (start) => {
      if (!background) return walk(states.length === 1 ? frame : uncertain(frame), start, command);
      const beside: Frame = {
        ...frame,
        uncertain: true,
        forked: true,
        background: true,
        doubledAt: frame.calls.length,
      };
      const printed = child(beside, start, (inner, begun) => walk(inner, begun, command));
      return succeeds(printing(frame, start, either(printed, UNKNOWN)));
    });
  }
  return flow;
}

function andOr(frame: Frame, state: State, { commands, operators }: AndOr): Flow {
  const { steps } = frame.run;
  let flow = succeeds(state);
  let sure = true;
  for (const [index, command] of commands.entries()) {
    const onFailure = operators[index - 1] === "||";
    const [taken, passed] = onFailure ? [flow.fail, flow.ok] : [flow.ok, flow.fail];
    sure &&= !onFailure && taken.length === 1;
    const inner = {
      ...frame,
      tested: frame.tested || index < commands.length - 1,
      uncertain: frame.uncertain || !sure,
    };
    const first = steps.length;
    const next = from(taken, flow.ok[0] ?? flow.fail[0] ?? state, (start) =>
      (isAssignment(command) ? walkBranch : walk)(inner, start, command),
    );
    if (taken.length > 1) frame.run.repeated = true;
    sure &&= next.fail.length === 0 || (isSimple(command) && onlyPrint(steps.slice(first)));
    flow = union(onFailure ? [{ ok: passed, fail: [] }, next] : [next, { ok: [], fail: passed }]);
  }
  return flow;
}

/** In a loop, values must be joined for it to end. */
function walkBranch(frame: Frame, state: State, node: Node): Flow {
  const flow = walk(frame, state, node);
  return frame.loops.length > 0 ? flow : keptApart(state, flow);
}

const isAssignment = (node: Node): boolean => node.type === "Command" && !node.name;

const isSimple = (node: Node): boolean =>
  node.type === "Pipeline" ? node.prefixes.length === 0 && node.commands.every(isSimple) : node.type === "Command";

/** Printing words, or files that are there, does not fail. */
const onlyPrint = (steps: readonly Step[]): boolean =>
  steps.length > 0 &&
  steps.every(
    ({ command, copies, run }) =>
      command.output.kind !== "file" &&
      command.input.kind !== "file" &&
      (command.traits.includes("prints-arguments") || copies?.files.every((file) => run.disk.kind(file) === "file")),
  );

function pipeline(outer: Frame, state: State, { commands, prefixes, operators }: Pipeline): Flow {
  const negations = prefixes.filter((prefix) => prefix.type === "Negation").length;
  const frame = negations > 0 ? { ...outer, tested: true } : outer;
  const [only] = commands;
  if (commands.length === 1 && only) {
    const flow = walk(frame, state, only);
    return negations % 2 === 1 ? { ok: flow.fail, fail: flow.ok } : flow;
  }
  const selfCalls = commands.filter(
    (stage) => stage.type === "Command" && frame.calls.includes(stage.name?.value ?? ""),
  );
  const doubledAt = selfCalls.length > 1 ? frame.calls.length : frame.doubledAt;
  const firstEffect = frame.run.effects.length;
  let stream = frame.stdin;
  let { input } = state;
  let ends: readonly State[] | undefined;
  for (const [index, stage] of commands.entries()) {
    const captured = frame.captured || index < commands.length - 1;
    const piped = index > 0 && state.options.includes("redirected");
    const options = piped ? state.options.filter((name) => name !== "redirected") : state.options;
    const pipe = { kind: "pipe" } as const;
    const start = { ...state, options, input, output: index < commands.length - 1 ? pipe : state.output };
    input = pipe;
    const stageRedirects = "redirects" in stage ? stage.redirects : undefined;
    const inner: Frame = { ...frame, stdin: stream, captured, forked: true, doubledAt, stageRedirects };
    if (frame.shell === "zsh" && index === commands.length - 1) {
      // Zsh runs the last stage in the shell itself.
      const after = outcomes(walk({ ...inner, tested: true }, start, stage));
      const redirected = piped ? ["redirected"] : [];
      ends = after.map((end) => ({ ...end, input: state.input, options: [...end.options, ...redirected] }));
    } else stream = child(inner, start, (forked, begun) => walk(forked, begun, stage));
    if (operators[index] === "|&") stream = spoilt(stream);
  }
  markEmptied(frame.run, firstEffect, () => true);
  ends ??= [printing(frame, state, stream)];
  return errexit(frame, { ok: ends, fail: ends });
}

function redirected(frame: Frame, state: State, node: Redirected): Flow {
  const step = new Step(frame, state, spanOf(frame, node));
  const streams = redirect(step, node.redirects);
  return withStreams(step, streams, () => walk(step.frame, step.state, node.command));
}

function conditional(frame: Frame, state: State, node: If): Flow {
  const testing = { ...frame, tested: true };
  const flows: Flow[] = [];
  let open: readonly State[] = [state];
  for (const branch of [node, ...node.elif]) {
    const { ok, fail } = from(open, state, (start) => walk(testing, start, branch.clause));
    flows.push(from(ok, fail[0] ?? state, (start) => walkBranch(frame, start, branch.then)));
    open = fail;
  }
  const otherwise = node.else;
  return union([
    ...flows,
    otherwise ? from(open, state, (start) => walkBranch(frame, start, otherwise)) : { ok: open, fail: [] },
  ]);
}

function choose(frame: Frame, state: State, node: Case): Flow {
  const step = new Step(frame, state, spanOf(frame, node));
  const subject = knownText(expandValue(step, node.word));
  const flows: Flow[] = [];
  let falling: readonly State[] = [];
  let settled = false;
  for (const item of node.items) {
    const matches = item.pattern.map((word) => {
      const pattern = expandPattern(step, word);
      if (pattern === "*") return true;
      return subject === undefined || pattern === undefined ? undefined : matcher(pattern)?.(subject);
    });
    const starts = merge(settled || matches.every((match) => match === false) ? falling : [...falling, step.state]);
    // A script's branches for other arguments are not what this call runs.
    const body = (start: State) => walkBranch(frame, start, item.body);
    const flow = frame.origin === undefined ? from(starts, step.state, body) : union(starts.map(body));
    const fallsOn = item.terminator === ";&" || item.terminator === ";;&";
    falling = fallsOn ? merge([...outcomes(flow), ...(item.terminator === ";;&" ? falling : [])]) : [];
    settled ||= !fallsOn && matches.includes(true);
    flows.push(flow);
    if (item.terminator === ";;&") step.state = merge([step.state, ...falling])[0] ?? step.state;
  }
  return union(settled ? flows : [...flows, succeeds(step.state)]);
}

function define(frame: Frame, state: State, node: FunctionNode): Flow {
  const name = node.name.value;
  if (name === "command_not_found_handle")
    new Step(frame, state, spanOf(frame, node)).opaque("defines what runs in place of a missing program");
  checkLimit("variables", state.functions.size + 1);
  const definition = state.functions.get(name)?.find((known) => known?.node === node) ?? {
    node,
    origin: frame.origin,
    placed: !frame.span,
    text: frame.text,
  };
  if (frame.text.includes("<<")) noteUnwalkedInput(frame, node);
  return succeeds({ ...state, functions: new Map(state.functions).set(name, [definition]) });
}
