import { type Content, UNKNOWN } from "../model/content.ts";
import type { Overlay } from "../model/disk.ts";
import type { WriteRecord } from "../model/writes.ts";
import type {
  Action,
  Command,
  Effect,
  Input,
  Reading,
  Script,
  Secret,
  Span,
  Target,
  Trait,
  Via,
} from "../model/effect.ts";
import type { LazyModule, UseModule } from "../model/lazy-module.ts";
import type { Budget } from "../model/limits.ts";
import type { UnquotedText } from "../model/unquoted.ts";
import type { Spec } from "../specs/spec.ts";
import type { CommandArgument, CompoundList, ParsedScript, PipelineNode, Redirection } from "./syntax/tree.ts";
import type { ShellWord, Value } from "../model/word.ts";
import { type Flow, type Loaded, type State, UNKNOWN_STREAM } from "./state.ts";

/** The ways back into the walk, for the parts of it that hold more shell. */
export interface Walker {
  node(frame: Frame, state: State, node: PipelineNode | CompoundList | ParsedScript): Flow;
  /** Parses and walks text in the current shell. Faults are blamed on `step`. */
  text(step: Step, frame: Frame, state: State, text: string): Flow;
  /** Walks text in a new shell, from its start-up. Gives what it prints. */
  shell(step: Step, frame: Frame, state: State, text: string): Content;
  /** Walks in a child shell, whose changes are lost. Gives what it prints. */
  child(frame: Frame, state: State, walk: (frame: Frame, state: State) => Flow): Content;
  /** Starts a program, as a wrapper does. Gives what it prints. */
  program(step: Step, words: readonly ShellWord[]): Content;
}

/** One analysis. */
export interface AnalysisRun {
  readonly text: string;
  readonly unquoted: () => UnquotedText;
  readonly openInput: boolean;
  /** What the name `grep` means in the first shell. */
  grep: "ugrep" | "either" | undefined;
  readonly home: string | undefined;
  readonly env: Readonly<Record<string, string | undefined>> | undefined;
  readonly disk: Overlay;
  readonly budget: Budget;
  readonly walker: Walker;
  readonly use: UseModule;
  readonly missing: ReadonlySet<LazyModule<unknown>>;
  readonly findSpec: (name: string) => Spec | undefined;
  /** The steps whose commands the analysis lists. */
  readonly steps: Step[];
  readonly effects: Effect[];
  readonly scripts: Script[];
  /** The files that are handed to an interpreter of another language. */
  readonly interpreted: Set<string>;
  readonly secrets: Secret[];
  readonly writes: WriteRecord[];
  /** Heredocs and here-strings, each with the input that it is, if a command has it as that. */
  readonly inlineInput: { readonly spans: readonly Span[]; readonly input: Input | undefined }[];
  /** The texts that the second parser must accept, and the step to blame if it does not. */
  readonly parsed: Map<string, { readonly script: ParsedScript; readonly step: Step }>;
  /** Scripts that run beside later steps, which could still change them. */
  readonly racing: { readonly file: string; readonly step: Step; readonly isChanged?: () => boolean }[];
  readonly reading: Reading | undefined;
  /** How many steps there have been, which numbers their commands. */
  stepCount: number;
  /** Whether any part was walked more than once. */
  repeated: boolean;
}

/** Collects the states that leave by `exit`, `return`, `break` or `continue`. */
type Exit = State[];

/** Where in the text the walk is. */
export interface Frame {
  readonly run: AnalysisRun;
  readonly stdin: Content;
  readonly via: readonly Via[];
  /** The text that is being walked. */
  readonly text: string;
  /** Set where positions no longer point into the analysed text. */
  readonly span: Span | undefined;
  /** The script in which this text was written. */
  readonly origin: string | undefined;
  /** `$0`. */
  readonly zero: Value | undefined;
  /** `$BASH_SOURCE`. */
  readonly source: Value | undefined;
  readonly depth: number;
  /** `sh` may be Bash or a plainer shell. The other two read some of Bash's syntax in another way. */
  readonly shell: "bash" | "sh" | "zsh";
  /** The redirections of the pipeline's stage that this is, or is in. */
  readonly stageRedirects?: readonly Redirection[] | undefined;
  /** The command whose output `eval` will run, by its arguments, and the files which that output loads. */
  readonly evaluated?: { readonly args: readonly CommandArgument[]; readonly loads: Loaded[] };
  /** The result is being tested, so `set -e` does not apply. */
  readonly tested: boolean;
  /** This part may not run, or what it prints may not be passed on as it is. */
  readonly uncertain: boolean;
  /** Something reads what is printed. */
  readonly captured: boolean;
  /** The output is redirected, so a state holds only what was printed since. */
  readonly diverted: boolean;
  /** It runs beside the command that started it. */
  readonly forked: boolean;
  /** Nothing waits for it. */
  readonly background?: true | undefined;
  /** How many calls deep the walk was when it last went on in two processes at once. */
  readonly doubledAt: number;
  /** The functions being called, outermost first. */
  readonly calls: readonly string[];
  readonly exits: Exit;
  readonly returns: Exit | undefined;
  /** Outermost first. */
  readonly loops: readonly { readonly breaks: Exit; readonly continues: Exit }[];
}

/** Leaves by `exit`, `return`, `break` or `continue`. */
export function jump(frame: Frame, exit: Exit, state: State): void {
  exit.push(frame.diverted ? { ...state, out: UNKNOWN, input: UNKNOWN_STREAM, output: UNKNOWN_STREAM } : state);
}

export const uncertain = (frame: Frame): Frame => (frame.uncertain ? frame : { ...frame, uncertain: true });

/** Whether the shell may not get here, since this is a branch or something before it may have jumped. */
export const maySkip = (frame: Frame): boolean =>
  frame.uncertain ||
  frame.exits.length > 0 ||
  Boolean(frame.returns?.length) ||
  frame.loops.some(({ breaks, continues }) => breaks.length + continues.length > 0);

export const spanOf = (frame: Frame, node: { readonly pos: number; readonly end: number }): Span =>
  frame.span ?? { start: node.pos, end: node.end };

/** One command while it is being read: the state that it changes, and the effects that are put down to it. */
export class Step {
  frame: Frame;
  state: State;
  readonly command: { -readonly [Field in keyof Command]: Command[Field] };
  /** The effects of this command alone. */
  readonly actions: Action[] = [];
  /** The variables that were set for this command alone. */
  prefixed: readonly string[] = [];
  /** It starts other commands, which answer for the environment themselves. */
  launches = false;
  /** Where its simple command stands in `frame.text`, and how long `via` was there. */
  node: { pos: number; end: number; args: readonly CommandArgument[]; wrappers: number } | undefined;
  /** Set if it prints these files, or its input, as they are: all of each, or at most so many `lines`. */
  copies: { readonly files: readonly string[]; readonly input: boolean; readonly lines: number } | undefined;
  /** The files to which it saves its input. */
  readonly saves: Target[] = [];
  /** How many effects there were before it. */
  readonly firstEffect: number;
  /** The effects of its process substitutions, which run beside it. */
  beside: Set<Effect> | undefined;
  /** One of its globs matches nothing, so zsh would not run it. */
  mayAbort = false;
  /** Later steps are told whether it has succeeded. */
  isAwaited = false;
  /** It is called by a name that the shell would take for a function, if it had one. */
  isByName = false;
  /** It is sure to run. */
  isCertain = false;
  #seen: Set<string> | undefined;

  constructor(frame: Frame, state: State, span: Span) {
    this.frame = frame;
    this.state = state;
    this.firstEffect = frame.run.effects.length;
    const { cwd, input, output } = state;
    this.command = {
      id: frame.run.stepCount++,
      argv: [],
      words: [],
      name: "",
      options: [],
      environment: [],
      literal: true,
      computed: [],
      secrets: [],
      traits: [],
      input,
      output,
      cwd,
      span,
      via: frame.via,
    };
  }

  get run(): AnalysisRun {
    return this.frame.run;
  }

  /** Lists the command in the analysis. */
  begin(program: string, words: readonly ShellWord[]): void {
    const { command } = this;
    command.argv = words.map((word) => word.text);
    command.words = command.argv.with(0, program);
    command.name = program;
    command.literal = words.every((word) => word.literal);
    command.computed = command.literal ? [] : words.filter((word) => !word.literal).map((word) => word.text);
    command.input = this.state.input;
    command.output = this.state.output;
    if (this.state.succeeded?.length) command.after = this.state.succeeded;
    if (this.frame.background) command.background = true;
    this.isCertain = !maySkip(this.frame);
    this.run.budget.spend("words", words.length);
    this.run.steps.push(this);
  }

  noteLoaded(): void {
    if (this.state.loaded.length > 0) this.command.loaded = this.state.loaded.map(({ file }) => file);
  }

  addTrait(trait: Trait): void {
    if (!this.command.traits.includes(trait)) this.command.traits = [...this.command.traits, trait];
  }

  add(action: Action, span: Span = this.command.span, redirect = false): void {
    this.noteLoaded();
    // Most commands have a few effects, each of another kind.
    if (this.#seen || this.actions.some(({ kind }) => kind === action.kind)) {
      this.#seen ??= new Set(this.actions.map((earlier) => JSON.stringify(earlier)));
      const key = JSON.stringify(action);
      if (this.#seen.has(key) && !redirect) return;
      if (!redirect) this.#seen.add(key);
    }
    this.run.budget.spend("words");
    if (!redirect) this.actions.push(action);
    const effect: Effect = { ...action, command: this.command, span };
    this.run.effects.push(redirect ? { ...effect, redirect } : effect);
  }

  opaque(note: string, span?: Span): void {
    this.add({ kind: "opaque", note }, span);
  }

  /** The frame for what this command starts. With `file`, that is the text of a script. */
  innerFrame(stdin: Content, file?: string): Frame {
    const { frame } = this;
    const { words, computed, traits } = this.command;
    const via: Via = {
      words,
      computed,
      traits,
      ...(file === undefined ? { kind: "wrapper" } : { kind: "script", file }),
    };
    this.launches = true;
    const mayAlter = maySkip(frame) || !traits.includes("transparent");
    return { ...frame, stdin, via: [...frame.via, via], depth: frame.depth + 1, uncertain: mayAlter };
  }

  /** A step for a command that this one starts. */
  inner(state: State = this.state, stdin: Content = this.frame.stdin): Step {
    const step = new Step(this.innerFrame(stdin), state, this.command.span);
    step.prefixed = this.prefixed;
    step.node = this.node;
    return step;
  }
}
