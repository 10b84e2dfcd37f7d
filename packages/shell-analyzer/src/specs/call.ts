import { isCredentialName } from "@piexis/shared";
import { blur, concat, type Content, LABEL, NOTHING, textContent, TOKEN, UNKNOWN } from "../model/content.ts";
import { scanInline, withPlaceholders } from "./hints.ts";
import { afterEarlierSteps, doubtScript, noteGitChange } from "./git-order.ts";
import { posix } from "node:path";
import { Overlay } from "../model/disk.ts";
import type { Action, Command, Selection, Target, WriteMode } from "../model/effect.ts";
import { noteSecret } from "../bash/private-text.ts";
import { UNKNOWN_STREAM } from "../bash/state.ts";
import { type AnalysisRun, Step } from "../bash/step.ts";
import { isSecretVariable, loadedValues, withVariable } from "../bash/variables.ts";
import type { Behaviour, Call, Container, Shorthand, Disk, Launch, Role, Runtime, Word, WordLike } from "./spec.ts";
import {
  commonOrigin,
  computedValue,
  literalWord,
  makeWord,
  type ShellWord,
  sliceWord,
  valueOf,
} from "../model/word.ts";
import { loadFile } from "./loading.ts";
import { actionOf } from "./shorthands.ts";
import { findOption, type GivenOption, type OptionTable } from "./options.ts";
import { namesInput, type Paths, type PrintedNames } from "./paths.ts";
import {
  interpretFile,
  interpretInline,
  runShell,
  runTask,
  shellTextOfFile,
  shellTextOfWord,
  type Start,
} from "./scripts.ts";
import { Program } from "../languages/programs.ts";
import { LazyModule } from "../model/lazy-module.ts";
import { addDownload, addMissing, addUnknown } from "./unknown.ts";

const MAX_MADE = 64;
const NO_OPTIONS: readonly GivenOption[] = [];
const installs = new LazyModule("its reader of lock files", () => import("../projects/installs.ts"));

/** One use of a catalogued program. `applySpec` fills in the fields as it reads the words. */
export class SpecCall implements Call {
  readonly program: string;
  subcommands: readonly string[] = [];
  words: readonly ShellWord[];
  operands: readonly ShellWord[] = [];
  dashes: number | undefined;
  options: readonly GivenOption[] = [];
  tables: readonly OptionTable[] = [];
  readonly #step: Step;
  readonly #paths: Paths;
  readonly #arguments: readonly ShellWord[];
  readonly #name: ShellWord;
  #printed: Content | undefined;

  constructor(step: Step, paths: Paths, program: string, name: ShellWord, words: readonly ShellWord[]) {
    this.#step = step;
    this.#paths = paths;
    this.#name = name;
    this.#arguments = words;
    this.program = program;
    this.words = words;
  }

  get cwd(): string | undefined {
    return this.#paths.cwd;
  }

  get home(): string | undefined {
    return this.#step.run.home;
  }

  get stdin(): Content {
    return this.#step.frame.stdin;
  }

  get discardsOutput(): boolean {
    return this.#step.command.output.kind === "discarded";
  }

  get grep(): Call["grep"] {
    const { run, frame, state, isByName } = this.#step;
    if (!run.grep || !isByName || this.#name.text !== "grep") return undefined;
    // In a loop, an `unset` further on comes first. Another shell has the function only if it was exported.
    const isFirstShell = frame.via.length === 0;
    if (!isFirstShell) return state.options.includes("exported-functions") ? "either" : undefined;
    return frame.loops.length > 0 && /\bunset\b/.test(run.text) ? "either" : run.grep;
  }

  get hasLoaded(): boolean {
    return this.#step.state.loaded.length > 0;
  }

  get printed(): Content | undefined {
    return this.#printed;
  }

  get disk(): Disk {
    return this.#step.run.disk;
  }

  has(...options: string[]): boolean {
    for (const spelling of options) if (this.#given(spelling).length > 0) return true;
    return false;
  }

  value(option: string): Word | undefined {
    return this.values(option).at(-1);
  }

  values(option: string): readonly Word[] {
    return this.#given(option).flatMap((given) => given.values);
  }

  variable(name: string): Word | undefined {
    const variable = this.#step.state.variables.get(name);
    return variable?.exported && variable.value ? makeWord(variable.value, this.#step.command.span) : undefined;
  }

  hasChanged(name: string): boolean {
    return this.#step.state.variables.has(name);
  }

  inherited(name: string): Word | undefined {
    const { state, run } = this.#step;
    const left = state.variables.get(name)?.inherited ?? !state.variables.has(name);
    if (left && loadedValues(state, name).length > 0) return this.computed(UNKNOWN);
    const text = left ? run.env?.[name] : undefined;
    return text === undefined ? undefined : this.computed(isCredentialName(name) ? UNKNOWN : textContent(text));
  }

  isSecretVariable(name: string): boolean {
    return isSecretVariable(this.#step.state, name);
  }

  resolve(word: WordLike): Target {
    return this.#paths.resolve(this.#word(word));
  }

  slice(word: Word, start: number, end?: number): Word {
    return sliceWord(word, start, end);
  }

  computed(content: Content): Word {
    const { span } = this.#step.command;
    return content.kind === "text"
      ? literalWord(content.text, span)
      : makeWord(computedValue(content), span, content.kind === "names");
  }

  chdir(folder: WordLike): void {
    this.#paths.cwd = this.resolve(folder);
    this.#step.command.cwd = this.#paths.cwd;
  }

  use(word: WordLike, role: Role): void {
    switch (role) {
      case "text":
        return;
      case "secret":
        return this.secret(word);
      case "list":
        return this.list(word);
      case "read":
        return this.read(word);
      case "load":
        return this.load(word);
      case "delete":
        return this.delete(word);
      case "checked":
        return this.#paths.check(this.#word(word));
      case "code":
        return this.#runCode(this.#word(word));
      case "shell":
        return this.shell(word);
      case "chdir":
        return this.chdir(word);
      default:
        return this.write(word, role);
    }
  }

  secret(word: WordLike): void {
    const secret = this.#word(word);
    noteSecret(this.#step, valueOf(secret), secret.span);
  }

  shows(files: readonly Word[], lines = Infinity): void {
    const paths = files.filter((file) => !namesInput(file)).map((file) => this.resolve(file));
    if (!paths.every((path): path is string => path !== undefined && !this.disk.changed(path))) return;
    this.#step.copies = { files: paths, input: files.length === 0 || files.some(namesInput), lines };
  }

  list(word: WordLike, recursive?: Selection): void {
    this.#paths.look("list", this.#word(word), recursive);
  }

  describe(word: WordLike, recursive?: Selection): void {
    this.#paths.describe(this.#word(word), recursive);
  }

  read(word: WordLike, recursive?: Selection): void {
    const file = this.#word(word);
    if (!namesInput(file)) this.#paths.look("read", file, recursive);
  }

  load(word: WordLike, overrides = false): void {
    loadFile(this.#step, this.#paths, this.#word(word), { overrides });
  }

  write(word: WordLike, mode: WriteMode, recursive?: Selection): void {
    const file = this.#word(word);
    if (this.program === "mkdir" && mode === "create") return this.makeFolder(file, this.has("-p"));
    if (file.text !== "-") this.#paths.write(file, mode, recursive);
  }

  delete(word: WordLike, recursive?: Selection): void {
    this.#paths.delete(this.#word(word), recursive);
  }

  makeFolder(word: WordLike, parents = false): void {
    const path = this.resolve(word);
    const { state, run } = this.#step;
    if (path !== undefined && run.disk.kind(path) !== "file") {
      const parent = posix.dirname(path);
      const sure = parents || parent === "/tmp" || state.made.includes(parent) || run.disk.untouched(parent);
      if (sure) this.#step.state = { ...state, made: [...state.made.slice(-MAX_MADE), path] };
    }
    this.#paths.write(this.#word(word), "create", undefined, NOTHING);
  }

  checkOut(word: WordLike, root: Target): void {
    const path = this.resolve(word);
    const { disk } = this.#step.run;
    const isNew = path !== undefined && root !== undefined && !disk.exists(path);
    this.#paths.write(this.#word(word), "create", {}, isNew ? NOTHING : undefined);
    if (isNew) disk.mirror(path, root);
  }

  copy(from: WordLike, to: WordLike, how: Parameters<Call["copy"]>[2] = {}): void {
    this.#paths.transfer("copy", this.#word(from), this.#word(to), how);
  }

  move(from: WordLike, to: WordLike, how: Parameters<Call["move"]>[2] = {}): void {
    this.#paths.transfer("move", this.#word(from), this.#word(to), how);
  }

  link(target: WordLike, at: WordLike, how: Parameters<Call["link"]>[2]): void {
    this.#step.addTrait("links");
    this.#paths.link(this.#word(target), this.#word(at), how);
  }

  save(word: WordLike, mode: WriteMode, content: Content): void {
    const file = this.#word(word);
    if (content === this.stdin && !/^\/dev\/|^-$/.test(file.text)) this.#step.saves.push(this.resolve(file));
    // A process substitution may do anything with what it is given.
    if (file.stream) this.#step.copies = undefined;
    if (file.text !== "-") this.#paths.write(file, mode, undefined, content.kind === "nothing" ? UNKNOWN : content);
  }

  emit(action: Action, at?: Word): void {
    const step = this.#step;
    if (action.kind === "list" || action.kind === "read" || action.kind === "write" || action.kind === "delete") {
      return this.#paths.add(action, at?.span ?? step.command.span);
    }
    if (action.kind === "install" && action.scope === "locked")
      return step.add(
        step.run.use(installs)?.compareWithLock(this, step.command.argv.slice(1), action) ?? action,
        at?.span,
      );
    for (const widened of afterEarlierSteps(step, action)) step.add(widened, at?.span);
    if (action.kind === "git") noteGitChange(step, action);
    const lost =
      ("path" in action && action.path === undefined) || ("repository" in action && action.repository === undefined);
    if (lost) step.opaque("uses a path that is computed", at?.span);
  }

  does(shorthand: Shorthand, note?: string): void {
    const action = actionOf(shorthand, this);
    if (action) this.emit(note === undefined ? action : { ...action, note });
  }

  unknown(note: string, at?: Word): void {
    addUnknown(this.#step, note, at);
  }

  opaque(note: string, at?: Word): void {
    if (at?.content?.kind === "download") addDownload(this.#step, at);
    else this.#step.opaque(note, at?.span);
  }

  prints(content: Content): void {
    const printed: PrintedNames = content.kind === "names" ? { printedIn: this.cwd, ...content } : content;
    this.#printed = printed;
  }

  activates(): boolean {
    const { frame, node, state, command } = this.#step;
    const isDirect = command.output.kind === "captured" && frame.via.length === node?.wrappers;
    if (!isDirect || frame.evaluated?.args !== node.args) return false;
    frame.evaluated.loads.push(...state.loaded);
    if (this.hasLoaded && state.options.includes("xtrace")) this.does("secret", "prints the variables that it loads");
    this.prints(textContent(":\n"));
    return true;
  }

  /** What the command prints, once its spec has had its say. */
  output(declared: Behaviour["prints"]): Content {
    if (this.#printed) return this.#printed;
    if (declared === "token") return TOKEN;
    if (declared === "label") return LABEL;
    if (declared !== "lines" && !this.#step.frame.captured) return UNKNOWN;
    const files = this.#step.actions.filter((action) => action.kind === "read");
    if (declared === "lines" && files.length === 0 && this.stdin.kind !== "file") return blur(this.stdin);
    if (!this.#step.frame.captured) return UNKNOWN;
    const saved = [...files, this.stdin].map((source) =>
      "path" in source && source.path !== undefined ? this.#step.run.disk.content(source.path) : undefined,
    );
    const inputs = [this.stdin, ...saved, ...this.#arguments.map((word) => word.stream ?? word.content)];
    return inputs.find((input) => input?.kind === "download") ?? UNKNOWN;
  }

  exec(words: readonly WordLike[], launch: Launch = {}): void {
    if (words.length === 0) return;
    const { state, stdin } = this.#start(launch);
    const inner = this.#step.inner(state, stdin);
    inner.prefixed = [...inner.prefixed, ...Object.keys(launch.environment ?? {})];
    this.#alsoPrints(
      this.#step.run.walker.program(
        inner,
        words.map((word) => this.#word(word)),
      ),
    );
  }

  elsewhere(command: readonly Word[] | Word): void {
    const step = this.#step;
    const { run } = step;
    const disk = new Overlay(undefined, run.budget);
    const apart: AnalysisRun = {
      ...run,
      disk,
      steps: [],
      effects: [],
      scripts: [],
      inlineInput: [],
      racing: [],
      parsed: new Map(),
    };
    const there = new Step({ ...step.frame, run: apart }, step.state, step.command.span);
    there.node = step.node;
    if (!("text" in command)) run.walker.program(there, command);
    else {
      const source = shellTextOfWord(there, command) ?? withPlaceholders(command);
      if (source) runShell(there, source, { state: step.state, stdin: this.stdin });
    }
    const obeys = ({ command: { traits, input } }: Step) =>
      traits.includes("obeys-input") && input === step.state.input;
    if (apart.steps.some(obeys)) step.addTrait("obeys-input");
  }

  contained(words: readonly WordLike[], container: Container, keep: Parameters<Call["contained"]>[2]): Command[] {
    const step = this.#step;
    const { effects, steps, walker } = step.run;
    const { file, variables: values } = container;
    const [firstEffect, firstStep] = [effects.length, steps.length];
    const { state, stdin } = this.#start(container);
    const loaded = Object.keys(values).length === 0 ? [] : [{ file, values, overrides: true, unexported: [] }];
    const inner = new Step(step.innerFrame(stdin, file), { ...state, loaded }, step.command.span);
    inner.prefixed = Object.keys(container.environment ?? {});
    walker.program(
      inner,
      words.map((word) => this.#word(word)),
    );
    effects.push(...effects.splice(firstEffect).flatMap((effect) => keep(effect) ?? []));
    return steps.slice(firstStep).map(({ command }) => command);
  }

  shell(code: WordLike, launch: Parameters<Call["shell"]>[1] = {}): void {
    const word = this.#word(code);
    const source = shellTextOfWord(this.#step, word) ?? withPlaceholders(word);
    if (source) this.#alsoPrints(runShell(this.#step, source, this.#start(launch), launch.args));
  }

  script(file: string, body: string, launch: Parameters<Call["script"]>[2] = {}): void {
    this.emit({ kind: "run", path: posix.dirname(file) });
    const source = { text: body, origin: file, file, append: launch.append };
    this.#alsoPrints(runShell(this.#step, source, this.#start(launch), launch.args));
  }

  scriptFile(file: WordLike, args: readonly Word[], launch: Launch = {}): void {
    const word = this.#word(file);
    if (word.literal && /^(?:\.\/)?(?:gradlew|mvnw)$/.test(word.text) && !this.disk.changed(this.resolve(word) ?? "/"))
      return this.exec([{ ...word, text: `./${posix.basename(word.text)}` }, ...args], launch);
    const start = this.#start(launch);
    const source = shellTextOfFile(this.#step, this.#paths, word, start.stdin);
    // A script that comes on the standard input leaves the rest of itself there.
    const stdin = namesInput(word) ? UNKNOWN : start.stdin;
    if (source) this.#alsoPrints(runShell(this.#step, source, { ...start, stdin }, [word, ...args]));
    else this.#checkAll(args);
  }

  interpret(file: WordLike, args: readonly Word[], runtime?: Runtime): void {
    const word = this.#word(file);
    if (runtime && namesInput(word)) return this.inline(undefined, args, runtime);
    const path = word.stream ? undefined : this.resolve(word);
    if (path !== undefined) this.#step.run.interpreted.add(path);
    if (path !== undefined && this.#program(runtime, args)?.script(path)) return;
    interpretFile(this.#step, this.#paths, word, this.stdin);
    this.#checkAll(args);
  }

  inline(code: Word | undefined, args: readonly Word[], runtime?: Runtime): void {
    if (this.hasLoaded) this.does("secret", "gives the variables of an environment file to inline code");
    const text = code?.text ?? (this.stdin.kind === "text" ? this.stdin.text : undefined);
    if (!code) this.#step.addTrait("obeys-input");
    // Code that is partly computed is held, and read as it is written for what would raise its level.
    const isRead = text !== undefined && this.#program(runtime, args)?.inline(text, code);
    if (isRead && code?.literal !== false) return;
    interpretInline(this.#step, this.#paths, code, this.stdin);
    if (text !== undefined && !runtime) scanInline(this, text);
    this.#checkAll(args);
  }

  task(name: WordLike, args: readonly Word[], definedIn?: string): void {
    const replaced = definedIn !== undefined && this.disk.changed(definedIn);
    runTask(this.#step, this.#word(name), definedIn === undefined ? this.cwd : posix.dirname(definedIn), replaced);
    this.#checkAll(args);
  }

  missing(name: WordLike, args: readonly Word[], manifest: string): void {
    const word = this.#word(name);
    addMissing(this.#step, word.text, manifest, word);
    doubtScript(this.#step, manifest);
    this.#checkAll(args);
  }

  #given(spelling: string): readonly GivenOption[] {
    // Most questions are about an option that was not given, which its spellings show at once.
    if (!this.#step.command.options.includes(spelling)) return NO_OPTIONS;
    const listed = findOption(this.tables, spelling);
    return this.options.filter(({ name, option }) =>
      listed ? option === listed : (option?.spellings ?? [name]).includes(spelling),
    );
  }

  /** Text that a spec supplies may be taken from any of the words, so it has an origin only if they share one. */
  #word(word: WordLike): ShellWord {
    return typeof word === "string"
      ? literalWord(word, this.#step.command.span, commonOrigin([this.#name, ...this.#arguments]))
      : word;
  }

  #program(runtime: Runtime | undefined, args: readonly Word[]): Program | undefined {
    return runtime && new Program(this.#step, this.#paths, this, runtime, args);
  }

  #checkAll(words: readonly Word[]): void {
    for (const word of words) this.#paths.check(word);
  }

  #alsoPrints(content: Content): void {
    this.#printed = concat(this.#printed ?? NOTHING, content);
  }

  #runCode(word: ShellWord): void {
    if (word.stream) return interpretFile(this.#step, this.#paths, word, this.stdin);
    for (const { path } of this.#paths.places(word)) {
      if (path !== undefined && this.#step.run.disk.content(path)?.kind === "download") addDownload(this.#step, word);
      this.emit({ kind: "run", path }, word);
    }
  }

  #start({ cwd, environment = {}, unset = [], stdin = this.stdin }: Launch): Start {
    let state = {
      ...this.#step.state,
      cwd: cwd === undefined ? this.cwd : cwd === null ? undefined : this.resolve(cwd),
    };
    if (stdin !== this.stdin) state.input = stdin.kind === "nothing" ? { kind: "none" } : UNKNOWN_STREAM;
    for (const name of unset === "all" ? ["HOME", "TMPDIR", "USER", ...state.variables.keys()] : unset) {
      state = withVariable(
        state,
        name,
        name === "PATH" && unset === "all" ? undefined : { value: undefined, exported: true },
      );
    }
    for (const [name, word] of Object.entries(environment)) {
      state = withVariable(state, name, { value: valueOf(this.#word(word)), exported: true });
    }
    return { state, stdin };
  }
}
