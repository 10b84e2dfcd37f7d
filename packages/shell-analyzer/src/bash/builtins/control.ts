import { posix } from "node:path";
import { UNKNOWN } from "../../model/content.ts";
import { joinWords, valueOf } from "../../model/word.ts";
import { checkActivation } from "../../specs/environment.ts";
import { withPlaceholders } from "../../specs/hints.ts";
import { isManagerScript, projectOfTools } from "../../specs/local-tools.ts";
import { Paths } from "../../specs/paths.ts";
import { frameFor, shellTextOfFile, shellTextOfWord, toPositional } from "../../specs/scripts.ts";
import { sourcesAssignments } from "../loading.ts";
import { mapFlow, mayFail, NEVER, outcomes, type State, succeeds, union } from "../state.ts";
import { jump } from "../step.ts";
import { testBuiltin } from "../tests.ts";
import { type Builtin, splitFlags } from "./builtin.ts";

const exit: Builtin = ({ frame, state }, args) => {
  jump(frame, frame.exits, state);
  // With too many arguments, some shells go on.
  return args.length > 1 ? mayFail(state) : NEVER;
};

const returnBuiltin: Builtin = ({ frame, state }) => {
  if (frame.returns) jump(frame, frame.returns, state);
  return frame.returns ? NEVER : mayFail(state);
};

const leaveLoop: Builtin = ({ frame, state, command }, args) => {
  // With a count, any of the loops around it may be meant.
  const loops = args.length > 0 ? frame.loops : frame.loops.slice(-1);
  for (const loop of loops) jump(frame, command.name === "break" ? loop.breaks : loop.continues, state);
  return loops.length > 0 && args.length === 0 ? NEVER : mayFail(state);
};

const evalBuiltin: Builtin = (step, args) => {
  const words = args[0]?.text === "--" ? args.slice(1) : args;
  const code = joinWords(words, step.command.span);
  if (step.frame.evaluated && code.literal) checkActivation(step);
  const source = shellTextOfWord(step, code) ?? withPlaceholders(code);
  return source
    ? step.run.walker.text(step, frameFor(step, source, step.frame.stdin), step.state, source.text)
    : mayFail(step.state);
};

const source: Builtin = (step, args) => {
  const [file, ...rest] = args[0]?.text === "--" ? args.slice(1) : args;
  const { state, run, frame } = step;
  if (!file) return mayFail(state);
  if (step.frame.evaluated && file.stream?.kind === "text") checkActivation(step);
  const paths = new Paths(step);
  const path = paths.resolve(file);
  // A virtual environment's script only puts its tools on the `PATH`.
  const project =
    path?.endsWith("/activate") && !run.disk.changed(path) ? projectOfTools(run.disk, posix.dirname(path)) : undefined;
  if (project !== undefined) {
    step.add({ kind: "run", path: project });
    return mayFail(state);
  }
  const onlyChooses = rest.every(({ literal, text }) => literal && /^(?:--no-use|\w[\w.-]*)$/.test(text));
  if (path !== undefined && onlyChooses && isManagerScript(path, run.home) && !run.disk.changed(path)) {
    step.add({ kind: "load", path, toolchain: true }, file.span);
    checkActivation(step);
    return mayFail(state);
  }
  if (sourcesAssignments(step, paths, file)) return mayFail(step.state);
  const script = shellTextOfFile(step, paths, file, frame.stdin);
  if (!script) {
    // Whoever vouches for the file, it may have changed anything about this shell.
    if (!step.actions.some(({ kind }) => kind === "opaque"))
      step.add({ kind: "unknown", note: `loads ${file.text} into the shell` }, file.span);
    return mayFail({ ...state, out: UNKNOWN });
  }
  const returns: State[] = [];
  const inner = {
    ...frameFor(step, script, frame.stdin),
    source: valueOf(file),
    returns,
    ...(frame.shell === "zsh" && { zero: valueOf(file) }),
  };
  const flow = run.walker.text(
    step,
    inner,
    rest.length > 0 ? { ...state, positional: toPositional(rest) } : state,
    script.text,
  );
  const ended = union([flow, { ok: returns, fail: returns }]);
  return rest.length > 0 ? mapFlow(ended, (after) => ({ ...after, positional: state.positional })) : ended;
};

const trap: Builtin = (step, args) => {
  const { flags, operands } = splitFlags(args);
  const [code, ...signals] = operands;
  if (flags !== "" || !code) return succeeds({ ...step.state, out: UNKNOWN });
  if (code.literal && (signals.length === 0 || code.text === "-" || code.text === "")) return succeeds(step.state);
  if (signals.some((word) => !word.literal || /DEBUG|RETURN/i.test(word.text)))
    step.opaque("runs a trap between any two commands");
  if (!shellTextOfWord(step, code)) return succeeds(step.state);
  // Any signal but the end of the shell may come at once, and the shell then goes on.
  const now = signals.some((word) => !/^(?:EXIT|0)$/i.test(word.text)) ? outcomes(evalBuiltin(step, [code])) : [];
  if (
    now.some(
      ({ cwd, variables, functions }) =>
        cwd !== step.state.cwd || variables !== step.state.variables || functions !== step.state.functions,
    )
  ) {
    step.opaque("sets a trap that changes the shell at an unknown time");
  }
  const { traps } = step.state;
  return succeeds(
    traps.some(({ text }) => text === code.text) ? step.state : { ...step.state, traps: [...traps, code] },
  );
};

const always: Builtin = ({ state }) => succeeds(state);

export const controlBuiltins: Readonly<Record<string, Builtin>> = {
  ":": always,
  true: always,
  false: ({ state }) => ({ ok: [], fail: [state] }),
  test: testBuiltin,
  "[": testBuiltin,
  exit,
  return: returnBuiltin,
  break: leaveLoop,
  continue: leaveLoop,
  eval: evalBuiltin,
  source,
  ".": source,
  trap,
};
