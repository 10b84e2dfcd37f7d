import { memoise } from "@piexis/shared";
import { concat, spoilt, UNKNOWN } from "../model/content.ts";
import { computedValue, literalWord, makeWord } from "../model/word.ts";
import { withLoaded } from "../specs/loading.ts";
import { runProgram } from "../specs/program.ts";
import { toPositional } from "../specs/scripts.ts";
import { assignmentArgument, runAssignment } from "./assignment.ts";
import { type Argument, type Builtin, splitFlags } from "./builtins/builtin.ts";
import { controlBuiltins } from "./builtins/control.ts";
import { folderBuiltins } from "./builtins/folders.ts";
import { settingBuiltins } from "./builtins/settings.ts";
import { storesResult, variableBuiltins } from "./builtins/variables.ts";
import { expandWord } from "./expand.ts";
import { type CommandParts, evaluatedBy, loadsListedFile } from "./loading.ts";
import { redirect, withStreams } from "./redirect.ts";
import { type Definition, type Flow, type Loaded, mapFlow, mayFail, type State, succeeds, union } from "./state.ts";
import { type Frame, maySkip, spanOf, Step, uncertain } from "./step.ts";
import type { Command as CommandNode } from "./syntax/tree.ts";
import { restore } from "./variables.ts";
import { differsInZsh } from "./zsh/builtins.ts";

const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    ...controlBuiltins,
    ...folderBuiltins,
    ...settingBuiltins,
    ...variableBuiltins,
    command,
    builtin: command,
    exec,
  }),
);

const MAX_AWAITED = 32;
const MAX_FUNCTION_NAMES = 500;
const STARTS_COMMANDS = /^(?:eval|exec|command|builtin|source|\.)$/;

export function simpleCommand(frame: Frame, state: State, node: CommandNode): Flow {
  const step = new Step(frame, state, spanOf(frame, node));
  step.node = { pos: node.pos, end: node.end, args: node.args, wrappers: frame.via.length };
  if (!loadsListedFile(step, node)) return runCommand(step, node);
  const { name, args, prefix, redirects } = node;
  if (name?.text === "export") {
    step.begin("export", [
      literalWord("export", step.command.span),
      makeWord(computedValue(UNKNOWN, args[0]?.text), step.command.span),
    ]);
    return mayFail(step.state);
  }
  // What `env` is given ends with its command.
  const flow = runCommand(step, { name, args: args.slice(1), prefix, redirects });
  return mapFlow(flow, (after) => ({ ...after, loaded: state.loaded, variables: state.variables }));
}

function runCommand(step: Step, node: CommandParts): Flow {
  const { frame, state } = step;
  const words = expandEvaluated(step, node);
  const streams = node.redirects.length > 0 ? redirect(step, node.redirects) : undefined;
  const before = step.state;
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  for (const assignment of assignments) runAssignment(step, assignment, words.length > 0);
  if (words.length === 0) {
    frame.run.budget.spend("commands");
    // `$(<file)` is the file's contents.
    const file = streams?.stdin.kind === "file" ? streams.stdin : undefined;
    // Zsh runs `cat` for redirections that have no command.
    const printed = file ?? (streams && frame.shell === "zsh" ? spoilt(streams.stdin) : undefined);
    const out = printed && frame.captured ? concat(state.out, printed) : state.out;
    const certain = !streams && !assignments.some(({ text }) => /\$\(|`/.test(text));
    return (certain ? succeeds : mayFail)({ ...step.state, out });
  }

  step.prefixed = assignments.map(({ name }) => name);
  const start = (): Flow => {
    if (state.options.includes("redirected") && step.frame.stdin === frame.stdin)
      step.frame = { ...step.frame, stdin: UNKNOWN };
    return dispatch(step, words);
  };
  const ran = streams ? withStreams(step, streams, start) : start();
  const flow = step.mayAbort ? union([ran, { ok: [], fail: [before] }]) : ran;
  return assignments.length > 0 ? mapFlow(flow, (after) => restore(after, before, step.prefixed)) : flow;
}

/** A tool whose output is evaluated may load files into this shell. */
function expandEvaluated(step: Step, node: CommandParts): Argument[] {
  const args = evaluatedBy(step, node);
  if (!args) return expandArguments(step, node);
  const loads: Loaded[] = [];
  step.frame = { ...step.frame, evaluated: { args, loads } };
  const words = expandArguments(step, node);
  step.state = loads.reduce(withLoaded, step.state);
  return words;
}

function expandArguments(step: Step, { name, args }: CommandParts): Argument[] {
  if (!name) return [];
  const words: Argument[] = expandWord(step, name);
  const tests = name.text === "[" || name.text === "test";
  for (const [index, node] of args.entries()) {
    if (node.type === "Assignment") words.push(assignmentArgument(step, node));
    else {
      const presenceOnly =
        tests && (/^-[nz]$/.test(args[index - 1]?.text ?? "") || args.length === (name.text === "[" ? 2 : 1));
      for (const word of expandWord(step, node, presenceOnly && node.text.startsWith('"'))) words.push(word);
    }
  }
  return words;
}

/** A name means a function first, then a builtin, then a program. */
function dispatch(step: Step, words: readonly Argument[]): Flow {
  const [name] = words;
  const meanings = name?.literal
    ? (step.state.functions.get(name.text) ?? inheritedFunction(step, name.text))
    : undefined;
  step.isByName = true;
  if (!name || !meanings) return builtinOrProgram(step, words);
  const { state } = step;
  if (meanings.length > 1) step.frame = uncertain(step.frame);
  const flows = meanings.flatMap((definition) => (definition ? [callFunction(step, state, definition, words)] : []));
  return union(meanings.includes(undefined) ? [...flows, builtinOrProgram(step, words)] : flows);
}

/** Looking up a name that was just put together is slow. */
const variableOfFunction = memoise((name) => `BASH_FUNC_${name}%%`, MAX_FUNCTION_NAMES);

/** Bash takes functions from its environment. */
function inheritedFunction(step: Step, name: string): readonly (Definition | undefined)[] | undefined {
  const { run, frame, state, command } = step;
  const body = run.env?.[variableOfFunction(name)];
  if (body === undefined || frame.shell === "zsh") return undefined;
  const defined = run.walker.text(step, { ...frame, span: command.span, origin: undefined }, state, `${name} ${body}`);
  return defined.ok[0]?.functions.get(name);
}

function builtinOrProgram(step: Step, words: readonly Argument[]): Flow {
  const [name, first] = words;
  const inZsh = step.frame.shell === "zsh";
  if (inZsh && name && differsInZsh(step, name.text, words.slice(1)))
    step.opaque(`uses ${name.text} in a way that zsh reads differently from Bash`);
  const stores =
    (name?.text === "printf" && first?.prefix.startsWith("-v")) ||
    (name?.text === "wait" && first?.prefix.startsWith("-p"));
  const builtin = stores ? storesResult : name?.literal ? BUILTINS.get(name.text) : undefined;
  if (name && builtin && !(inZsh && name.text === "shopt")) {
    step.run.budget.spend("commands");
    step.begin(name.text, words);
    if (STARTS_COMMANDS.test(name.text)) step.command.traits = ["wrapper", "transparent"];
    return builtin(step, words.slice(1));
  }
  const printed = runProgram(step, words);
  const { state, frame } = step;
  const after = frame.captured ? { ...state, out: concat(state.out, printed) } : state;
  if (!step.isAwaited) return mayFail(after);
  return {
    ok: [{ ...after, succeeded: [...(after.succeeded ?? []).slice(-MAX_AWAITED), step.command.id] }],
    fail: [after],
  };
}

function callFunction(
  step: Step,
  state: State,
  { node, origin, placed, text }: Definition,
  words: readonly Argument[],
): Flow {
  const { frame, run } = step;
  const name = node.name.value;
  run.budget.spend("commands");
  if (frame.calls.includes(name)) {
    if (frame.doubledAt > frame.calls.indexOf(name))
      step.add({ kind: "process", target: "fork-bomb", note: "starts copies of itself without end" });
    else step.opaque("calls a function that calls itself");
    return mayFail(state);
  }
  const returns: State[] = [];
  const calls = [...frame.calls, name];
  const zero = frame.shell === "zsh" ? [{ text: name }] : frame.zero;
  const span = placed ? undefined : step.command.span;
  const inner: Frame = { ...frame, calls, returns, origin, span, text, zero, loops: [], uncertain: maySkip(frame) };
  const flow = run.walker.node(inner, { ...state, positional: toPositional(words.slice(1)) }, node.body);
  return mapFlow(union([flow, { ok: returns, fail: returns }]), (after) => {
    const locals = [...after.variables].filter(([, { localTo }]) => localTo === calls.length).map(([local]) => local);
    return { ...restore(after, state, locals), positional: state.positional };
  });
}

/** `command` and `builtin` skip functions. */
function command(step: Step, args: readonly Argument[]): Flow {
  const { flags, operands } = splitFlags(args);
  if (/[vV]/.test(flags) || operands.length === 0) return mayFail({ ...step.state, out: UNKNOWN });
  // In zsh, `command` skips builtins too.
  if (step.frame.shell === "zsh" && step.command.name === "command" && BUILTINS.has(operands[0]?.text ?? ""))
    step.opaque("uses command for a builtin, which zsh would not run");
  const flow = builtinOrProgram(step.inner(), operands);
  return /[^-p]/.test(flags) || step.command.name === "builtin" ? union([flow, { ok: [], fail: [step.state] }]) : flow;
}

function exec(step: Step, args: readonly Argument[]): Flow {
  const { flags, operands } = splitFlags(args);
  const { state } = step;
  // With no command, its redirections stay for the rest of the shell.
  if (operands.length === 0)
    return succeeds({ ...state, options: [...new Set([...state.options, "redirected"])], out: UNKNOWN });
  if (flags !== "") step.add({ kind: "unknown", note: "starts a program under another name or environment" });
  // Zsh's `exec` runs functions and builtins too.
  if (step.frame.shell === "zsh") return union([dispatch(step.inner(), operands), mayFail(state)]);
  const printed = runProgram(step.inner(), flags.endsWith("a") ? operands.slice(1) : operands);
  return mayFail({ ...state, out: concat(state.out, printed) });
}
