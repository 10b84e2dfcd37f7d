/** Reads the program that an interpreter is given, and adds the effects of its shell twin. */
import { posix } from "node:path";
import { isWithin } from "@piexis/shared";
import type { Step } from "../bash/step.ts";
import { NOTHING, UNKNOWN } from "../model/content.ts";
import { LazyModule } from "../model/lazy-module.ts";
import { literalWord, type ShellWord } from "../model/word.ts";
import type { Paths } from "../specs/paths.ts";
import type { Call, Runtime } from "../specs/spec.ts";
import { addUnknown } from "../specs/unknown.ts";
import { newOperations } from "./edits.ts";
import type { Operation, Place, Reader } from "./operations.ts";

const MAX_SOURCE = 256 * 1024;
const MAX_MODULES = 20;

const READERS = {
  python: new LazyModule("its Python reader", async () => (await import("./python/index.ts")).read),
  javascript: new LazyModule("its JavaScript reader", async () => (await import("./javascript/index.ts")).read),
};

/** Of the variables by which an interpreter is steered, all but those that only tune. */
const STEERS =
  /^(?!PYTHON(?:PATH|UNBUFFERED|DONTWRITEBYTECODE|IOENCODING|UTF8|HASHSEED)$|NODE_(?:ENV|NO_WARNINGS|OPTIONS)$)(?:_*PYTHON|NODE_|BUN_|DENO_|TSX?_|ESBUILD_)/;
const BUN_LOADS = [".env", ".env.local", ".env.development", ".env.production", ".env.test"];

/** One start of an interpreter. */
export class Program {
  readonly #step: Step;
  readonly #paths: Paths;
  readonly #call: Call;
  readonly #runtime: Runtime;
  readonly #args: readonly ShellWord[];
  /** The files that were read. */
  readonly #files = new Set<string>();
  readonly #compared = new Set<string>();
  readonly #writesBefore: number;
  /** Inline code. If a script spells it, what is unknown of it is put down to that script. */
  #code: ShellWord | undefined;
  #isUnderstood = true;
  #isEditedEntry = false;

  constructor(step: Step, paths: Paths, call: Call, runtime: Runtime, args: readonly ShellWord[]) {
    this.#step = step;
    this.#paths = paths;
    this.#call = call;
    this.#runtime = runtime;
    this.#args = args;
    this.#writesBefore = step.run.writes.length;
  }

  /** Says whether it has dealt with the code. */
  inline(source: string, code: ShellWord | undefined): boolean {
    const read = source.length <= MAX_SOURCE && this.#reader();
    if (!read) return false;
    this.#code = code;
    // Only `python -c` ends the interpreter's options, and only `node -e` is known to count its arguments as we do.
    const { language, host } = this.#runtime;
    const isOption = ({ literal, text }: ShellWord) => !literal || text.startsWith("-") || host !== "node" || !code;
    if (language === "javascript" && this.#args.some(isOption))
      this.#unknown("has arguments that may be meant for the interpreter");
    this.#run(this.#operations(read, source, undefined));
    return true;
  }

  /** The same for a script. The project's own is left unread. */
  script(file: string): boolean {
    const { run, frame, command } = this.#step;
    const isWritten = run.disk.changed(file);
    const reading = isWritten ? {} : run.reading?.(file, { command, isImport: false });
    const sources = reading && (isWritten ? this.#writtenTexts(file) : [run.disk.readText(file, MAX_SOURCE)]);
    const read = sources?.every((source) => source !== undefined) && this.#reader();
    if (!read || !sources) return false;
    const script = frame.via.findLast((via) => via.kind === "script")?.file;
    if (reading.saved !== undefined && script !== undefined) {
      addUnknown(this.#step, `runs ${posix.basename(file)}`, undefined, script);
      this.#isUnderstood = false;
      this.#isEditedEntry = true;
      this.#run(this.#edits(read, file, reading.saved, false));
    } else {
      this.#files.add(file);
      this.#run(sources.flatMap((source) => this.#operations(read, source, file)));
    }
    return true;
  }

  #reader(): Reader | undefined {
    return this.#call.cwd === undefined ? undefined : this.#step.run.use(READERS[this.#runtime.language]);
  }

  #writesTo(file: string, since = 0) {
    const { writes, disk } = this.#step.run;
    const real = disk.physical(file);
    const makesFolder = ({ action, from }: (typeof writes)[number]) =>
      action.mode === "create" && !action.recursive && from === undefined;
    return writes
      .slice(since)
      .filter((write) => isWithin(real, disk.physical(write.path)) && (write.path === file || !makesFolder(write)));
  }

  /** What a file may hold that one earlier step writes. That step may fail, and leave the old text. */
  #writtenTexts(file: string): (string | undefined)[] {
    const { disk } = this.#step.run;
    const isPlain = this.#writesTo(file).length === 1 && disk.sources(file).length === 0;
    const texts = [
      isPlain ? disk.readText(file) : undefined,
      ...(disk.existed(file) ? [disk.textBefore(file, MAX_SOURCE)] : []),
    ];
    return texts.map((text) => (text !== undefined && text.length <= MAX_SOURCE ? text : undefined));
  }

  #sourceOf(file: string): string | undefined {
    const { run, command } = this.#step;
    if (this.#code?.origin !== undefined || (this.#files.size >= MAX_MODULES && !this.#files.has(file)))
      return undefined;
    const isWritten = run.disk.changed(file);
    const reading = isWritten ? {} : run.reading?.(file, { command, isImport: true });
    if (!reading || reading.saved !== undefined) return undefined;
    const texts = isWritten ? this.#writtenTexts(file) : [run.disk.readText(file, MAX_SOURCE)];
    const source = texts.length === 1 ? texts[0] : undefined;
    if (source !== undefined) this.#files.add(file);
    return source;
  }

  #operations(read: Reader, source: string, file: string | undefined, isImported = false): Operation[] {
    const call = this.#call;
    const { cwd = "/" } = call;
    const { disk } = this.#step.run;
    this.#step.run.budget.spend("expansion", source.length);
    return read(source, {
      runtime: this.#runtime,
      disk,
      cwd,
      file,
      isImported,
      args: this.#args.map((word) => (word.literal ? word.text : undefined)),
      isSet: (name) => (call.variable(name) ?? call.inherited(name)) !== undefined,
      isSecret: (name) => this.#isSecret(name),
      sourceOf: (module) => this.#sourceOf(module),
      spend: (steps) => this.#step.run.budget.spend("evaluation", steps),
      variable(name) {
        const word = call.variable(name) ?? call.inherited(name);
        return word?.literal ? word.text : name === "HOME" && !call.hasChanged(name) ? call.home : undefined;
      },
    });
  }

  /** The project's own code may print the settings that it loads by itself, and so may an edit of it. */
  #isSecret(name: string): boolean {
    const call = this.#call;
    if (this.#isEditedEntry) return call.isSecretVariable(name);
    const loads = this.#runtime.host === "bun" && BUN_LOADS.some((file) => call.disk.kind(`${call.cwd}/${file}`));
    return call.isSecretVariable(name) || (loads && !call.variable(name) && !call.inherited(name));
  }

  /** What a file is recognised to do now, and was not as the project saved it. */
  #edits(read: Reader, file: string, saved: string, isImported: boolean): Operation[] {
    const source = this.#call.disk.readText(file, MAX_SOURCE);
    if (source === undefined || saved.length > MAX_SOURCE)
      return [{ kind: "unreadable", note: "is too long to follow" }];
    this.#compared.add(file);
    const operationsIn = (text: string) => this.#operations(read, text, file, isImported);
    return newOperations(operationsIn(saved), operationsIn(source), (steps) =>
      this.#step.run.budget.spend("evaluation", steps),
    );
  }

  #run(operations: readonly Operation[]): void {
    const step = this.#step;
    const call = this.#call;
    const { run, frame } = step;
    // What is loaded is judged against the disk as the program leaves it, and so is a command in a loop, once more.
    const isLate = ({ kind }: Operation) => kind === "import" || kind === "check";
    const isRepeated = (one: Operation) =>
      one.kind === "command" && one.repeats && run.writes.length > this.#writesBefore;
    for (const operation of operations.filter((one) => !isLate(one))) this.#perform(operation);
    for (const operation of operations.filter((one) => isLate(one) || isRepeated(one))) this.#perform(operation);

    const doubt = this.#doubt();
    if (doubt && !this.#isEditedEntry) this.#unknown(doubt);
    for (const file of [...this.#files, ...this.#compared]) {
      if (this.#files.has(file)) this.#paths.look("read", this.#word(file));
      const isChanged = () => this.#writesTo(file, this.#writesBefore).length > 0;
      if (isChanged()) step.add({ kind: "unknown", note: `runs ${posix.basename(file)}, which changes itself` });
      else if (frame.forked || frame.loops.length > 0) run.racing.push({ file, step, isChanged });
    }
    if (!this.#isUnderstood) for (const word of this.#args) this.#paths.check(word);
    if (call.printed) call.prints([call.printed, call.stdin].find(({ kind }) => kind === "download") ?? UNKNOWN);
  }

  /** Why the interpreter may do more than the code says. */
  #doubt(): string | undefined {
    for (const [name, { exported, inherited }] of this.#step.state.variables)
      if (exported && !inherited && STEERS.test(name)) return `is started with ${name} set`;
    if (this.#call.hasLoaded) return "is given the variables of an environment file";
    if (this.#call.variable("PYTHONPATH")?.literal === false) return "looks for modules in a folder that is computed";
    return this.#runtime.doubt;
  }

  #unknown(does: string): void {
    const [first] = this.#files;
    const what =
      this.#code || first === undefined ? `inline ${this.#call.program} code that` : `${posix.basename(first)}, which`;
    this.#isUnderstood = false;
    if (this.#code || first === undefined) addUnknown(this.#step, `runs ${what} ${does}`, this.#code);
    for (const file of this.#files) addUnknown(this.#step, `runs ${what} ${does}`, undefined, file);
  }

  #word(text: string): ShellWord {
    return literalWord(text, this.#code?.span ?? this.#step.command.span, this.#code?.origin);
  }

  #wordFor({ path, selection }: Place): ShellWord {
    const root = this.#call.resolve(this.#word(path));
    return selection && root !== undefined
      ? this.#call.computed({ kind: "names", roots: [root], selection })
      : this.#word(path);
  }

  #perform(operation: Operation): void {
    const [call, paths] = [this.#call, this.#paths];
    switch (operation.kind) {
      case "list":
      case "read":
        return paths.look(operation.kind, this.#wordFor(operation.place));
      case "delete":
        return paths.delete(this.#wordFor(operation.place), operation.isTree ? {} : undefined);
      case "folder":
        return paths.write(this.#wordFor(operation.place), "create", undefined, NOTHING);
      case "write": {
        const { place, mode, emptiesInput } = operation;
        const word = this.#wordFor(place);
        for (const { path, selection } of paths.places(word)) {
          const write = {
            kind: "write",
            path,
            mode,
            ...(selection && { recursive: selection }),
            ...(emptiesInput && { emptiesInput }),
          } as const;
          paths.add(write, word.span, call.stdin.kind === "download" ? call.stdin : UNKNOWN);
        }
        return;
      }
      case "copy":
      case "move": {
        const from = this.#wordFor(operation.from);
        const isFolder = call.disk.kind(call.resolve(from) ?? "/") === "directory";
        const recursive = operation.kind === "copy" && (isFolder || !from.literal) ? { follow: true } : undefined;
        return paths.transfer(operation.kind, from, this.#wordFor(operation.to), { into: operation.into, recursive });
      }
      case "command": {
        const { command, cwd, isFed } = operation;
        const launch = { cwd: this.#word(cwd), stdin: isFed || call.stdin.kind === "text" ? UNKNOWN : call.stdin };
        return typeof command === "string"
          ? call.shell(this.#word(command), launch)
          : call.exec(
              command.map((word) => this.#word(word)),
              launch,
            );
      }
      case "import":
        return this.#import(operation);
      case "check": {
        const doubt = operation.doubt();
        return doubt === undefined ? undefined : this.#unknown(doubt);
      }
      case "mention":
        return this.#code?.origin === undefined ? paths.check(this.#word(operation.text)) : undefined;
      case "secret":
        return call.does("secret", operation.note);
      case "unknown":
      case "danger":
      case "unreadable":
        if (this.#compared.size === 0 || operation.kind === "unknown") return this.#unknown(operation.note);
        return this.#step.add({ kind: "unknown", note: `runs edited code that ${operation.note}` });
    }
  }

  #import({ file, isPackage, names }: Extract<Operation, { kind: "import" }>): void {
    const step = this.#step;
    const { run, command, frame } = step;
    const note = `imports ${names[0] ?? posix.basename(file ?? "")}`;
    this.#isUnderstood = false;
    if (this.#code?.origin !== undefined) return this.#unknown(note);
    if (file === undefined) return step.add({ kind: "run", path: this.#call.cwd, note, given: names });
    if (run.disk.changed(file) || run.writes.some(({ path }) => isWithin(path, file)))
      return step.add({ kind: "unknown", note: `${note}, which this call changes` });
    if (frame.forked) run.racing.push({ file, step });
    const saved = isPackage ? undefined : run.reading?.(file, { command, isImport: true })?.saved;
    const read = this.#reader();
    if (saved === undefined || !read)
      return step.add({
        kind: "unknown",
        note,
        given: names,
        origin: { kind: "file", file, imported: isPackage ? "package" : "module" },
      });
    step.add({ kind: "run", path: file, note, given: names });
    if (!this.#compared.has(file))
      for (const operation of this.#edits(read, file, saved, true)) this.#perform(operation);
  }
}
