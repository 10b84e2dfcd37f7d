import { posix } from "node:path";
import { isNormal, lazy, messageOf, shorten } from "@piexis/shared";
import { familiesNamedIn, specFinder } from "./catalogue/index.ts";
import { NOTHING, UNKNOWN } from "./model/content.ts";
import { Overlay } from "./model/disk.ts";
import type { Action, Analysis, Command, Reading } from "./model/effect.ts";
import type { Files } from "./model/files.ts";
import { Budget, LimitReached } from "./model/limits.ts";
import { UnquotedText } from "./model/unquoted.ts";
import { writesOf } from "./model/writes.ts";
import type { LazyModule, UseModule } from "./model/lazy-module.ts";
import { contentsOf, possibleContents } from "./bash/private-text.ts";
import { markLeftInShell } from "./bash/loading.ts";
import { markShown, Plumbing } from "./bash/streams.ts";
import type { State } from "./bash/state.ts";
import { type Frame, type AnalysisRun, Step } from "./bash/step.ts";
import { walker } from "./bash/walk.ts";
import type { Spec } from "./specs/spec.ts";
import { INVALID } from "./bash/syntax/guard.ts";
import { secondParserAccepts } from "./bash/syntax/veto.ts";

export interface AnalyzeOptions {
  /** The absolute path of the folder in which the shell starts. */
  readonly cwd: string;
  /** What `~` stands for. The default is `env.HOME`. */
  readonly home?: string | undefined;
  /** The environment that the shell inherits. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Without it, globs match nothing, any `cd` may fail, and no script can be read. */
  readonly files?: Files | undefined;
  /** Further programs. One replaces a built-in spec of the same name. Keep the array: its index is cached. */
  readonly specs?: readonly Spec[] | undefined;
  /** Whether anything may yet be typed into the standard input. By default it is empty. */
  readonly openInput?: boolean | undefined;
  /** Whether the caller goes on without waiting for the text to end. */
  readonly background?: boolean | undefined;
  /** Which scripts to read. By default only inline code is, and what the text itself writes. */
  readonly reading?: Reading | undefined;
  /** The shell that is given the text. The default is `bash`. */
  readonly shell?: "bash" | "zsh" | undefined;
  /** Set if that shell has, or may have, Claude Code's function `grep`, which runs `ugrep --ignore-files`. */
  readonly grep?: "ugrep" | "either" | undefined;
}

let firstLoad: Promise<unknown> | undefined;

/** Says what Bash text would run and what that would do, without running it. It never rejects: a fault is `opaque`. */
export async function analyze(text: string, options: AnalyzeOptions): Promise<Analysis> {
  let whole = begin(text, options);
  try {
    // The first text would nearly always be walked twice. After it, a walk seldom finds anything missing.
    await (firstLoad ??= Promise.allSettled(familiesNamedIn(text).map((family) => family.load())));
    for (walk(whole, text); whole.run.missing.size > 0; walk(whole, text)) {
      await Promise.all([...whole.run.missing].map((module) => module.load()));
      whole = begin(text, options);
    }
    for (const [source, { script, step }] of whole.run.parsed) {
      if (!(await secondParserAccepts(source, script))) step.add({ kind: "opaque", cause: "syntax", note: INVALID });
    }
    return finish(whole.run, true);
  } catch (error) {
    const { command } = whole;
    whole.run.effects.push({ ...faultOf(error), command, span: command.span });
    return finish(whole.run, false);
  }
}

function faultOf(error: unknown): Action {
  if (error instanceof LimitReached) return { kind: "opaque", cause: "limit", note: error.message };
  if (error instanceof RangeError && error.message.includes("call stack"))
    return { kind: "opaque", cause: "limit", note: "is nested too deeply to read" };
  return { kind: "opaque", note: `could not be analysed (${shorten(messageOf(error), 200)})` };
}

const NONE = new Map<string, never>();

/** The step that stands for the text as a whole. */
function begin(
  text: string,
  {
    cwd,
    env,
    home = env?.["HOME"],
    files,
    specs,
    reading,
    openInput,
    background,
    shell = "bash",
    grep,
  }: AnalyzeOptions,
): Step {
  const budget = new Budget();
  const disk = new Overlay(files, budget);
  const missing = new Set<LazyModule<unknown>>();
  const use: UseModule = (module) => {
    if (module.value === undefined) missing.add(module);
    return module.value;
  };
  const run: AnalysisRun = {
    home,
    env,
    disk,
    budget,
    walker,
    findSpec: specFinder(specs, use),
    use,
    missing,
    text,
    unquoted: lazy(() => new UnquotedText(text)),
    openInput: openInput === true,
    grep,
    steps: [],
    inlineInput: [],
    effects: [],
    scripts: [],
    secrets: [],
    writes: [],
    parsed: new Map(),
    racing: [],
    interpreted: new Set(),
    reading,
    stepCount: 0,
    repeated: false,
  };
  const frame: Frame = {
    run,
    stdin: openInput ? UNKNOWN : NOTHING,
    via: [],
    text,
    span: undefined,
    uncertain: false,
    origin: undefined,
    zero: undefined,
    source: undefined,
    depth: 0,
    tested: false,
    captured: false,
    diverted: false,
    shell,
    forked: false,
    background: background ? true : undefined,
    doubledAt: 0,
    calls: [],
    exits: [],
    returns: undefined,
    loops: [],
  };
  const folder = isNormal(cwd) ? cwd : posix.isAbsolute(cwd) ? posix.resolve(cwd) : undefined;
  const state: State = {
    cwd: folder,
    variables: NONE,
    functions: NONE,
    positional: undefined,
    options: [],
    folders: [],
    made: [],
    absent: [],
    loaded: [],
    traps: [],
    out: NOTHING,
    input: { kind: openInput ? "open" : "none" },
    output: { kind: "caller" },
  };
  return new Step(frame, state, { start: 0, end: text.length });
}

function walk(whole: Step, text: string): void {
  try {
    walker.shell(whole, whole.frame, whole.state, text);
  } catch (error) {
    if (whole.run.missing.size === 0) throw error;
  }
  const { racing, disk } = whole.run;
  for (const { file, step, isChanged } of racing) {
    if (isChanged ? isChanged() : disk.changed(file))
      step.add({ kind: "unknown", note: `runs ${posix.basename(file)} while another step changes it` });
  }
}

function finish(run: AnalysisRun, isComplete: boolean): Analysis {
  const { text, steps, scripts, secrets } = run;
  const plumbing = lazy(() => new Plumbing(steps));
  const commands = steps.map((step) => step.command);
  const texts = secrets.length > 0 ? [...new Set(secrets.map((secret) => secret.text))] : [];
  for (const command of texts.length > 0 ? commands : []) {
    const words = [...command.argv, ...command.environment, ...command.via.flatMap((via) => via.words)];
    command.secrets = texts.filter((secret) => words.some((word) => word.includes(secret)));
  }
  const found = { commands, effects: isComplete ? markLeftInShell(markShown(run, plumbing), commands) : run.effects };
  const contents = isComplete ? contentsOf(run, plumbing) : possibleContents(text);
  return {
    ...(run.repeated ? withoutRepeats(found) : found),
    scripts,
    contents,
    secrets,
    writes: run.writes.flatMap(writesOf),
  };
}

type Found = Pick<Analysis, "commands" | "effects">;

/** Drops what the rounds of a loop found twice. */
function withoutRepeats({ commands, effects }: Found): Found {
  const first = new Map<string, { command: Command; seen: Set<string> }>();
  const entries = new Map<Command, { command: Command; seen: Set<string> }>();
  const entryOf = (command: Command) => {
    const known = entries.get(command);
    if (known) return known;
    const key = JSON.stringify({ ...command, id: undefined });
    const entry = first.get(key) ?? { command, seen: new Set<string>() };
    first.set(key, entry);
    entries.set(command, entry);
    return entry;
  };
  return {
    commands: commands.filter((command) => entryOf(command).command === command),
    effects: effects.flatMap((effect) => {
      const { command, seen } = entryOf(effect.command);
      const key = JSON.stringify({ ...effect, command: undefined });
      if (seen.has(key)) return [];
      seen.add(key);
      return [{ ...effect, command }];
    }),
  };
}
