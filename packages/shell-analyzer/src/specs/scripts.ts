import { posix } from "node:path";
import type { State, Variable } from "../bash/state.ts";
import type { Frame, Step } from "../bash/step.ts";
import { type Content, NOTHING, UNKNOWN } from "../model/content.ts";
import { checkLimit } from "../model/limits.ts";
import { isManyNames, literalWord, type ShellWord, type Value, valueOf } from "../model/word.ts";
import { doubtScript } from "./git-order.ts";
import { namesInput, type Paths } from "./paths.ts";
import { addDownload, addMissing, addUnknown } from "./unknown.ts";

/** What a new shell or program starts with. */
export interface Start {
  readonly state: State;
  readonly stdin: Content;
}

/** Shell text that is to be run. */
export interface ShellText {
  readonly text: string;
  /** The script in which it was written. */
  readonly origin: string | undefined;
  /** Set if it is the body of this file. */
  readonly file?: string;
  /** Words that go after the text, as a package manager puts them. */
  readonly append?: readonly ShellWord[] | undefined;
}

const APPENDED = "piexis_appended";
const SHELL_SHEBANG =
  /^#!\s*(?:\/usr)?(?:\/local)?\/bin\/(?:env\s+(?:-S\s+)?)?(?:ba|da)?sh(?:\s+-[eux]+)?[ \t]*(?:\n|$)/;

export const isShellScript = (path: string, text: string): boolean =>
  text.startsWith("#!") ? SHELL_SHEBANG.test(text) : /\.(?:ba)?sh$/.test(path);

/** The frame for text that a command runs, whether in its own shell or a new one. */
export function frameFor(step: Step, source: ShellText, stdin: Content): Frame {
  const { frame, command, run } = step;
  const { file, origin, text } = source;
  if (file !== undefined) {
    checkLimit("scripts", frame.via.filter(({ kind }) => kind === "script").length + 1);
    if (!run.scripts.some((script) => script.file === file && script.body === text))
      run.scripts.push({ file, body: text });
    if (run.disk.changed(file))
      step.add({ kind: "unknown", note: `runs ${posix.basename(file)}, which an earlier step changes` });
    else if (frame.forked) run.racing.push({ file, step });
    doubtScript(step, file);
  }
  return { ...step.innerFrame(stdin, file), origin, span: command.span };
}

/** Runs text in a new shell, and gives what that prints. `parameters` start at `$0`. */
export function runShell(
  step: Step,
  source: ShellText,
  { state, stdin }: Start,
  parameters: readonly ShellWord[] = [],
): Content {
  const [first, ...rest] = parameters;
  const args = first?.splits ? parameters : rest;
  const zero = first && valueOf(first);
  const frame: Frame = {
    ...frameFor(step, source, stdin),
    zero,
    source: source.file === undefined ? undefined : zero,
    tested: false,
    shell: shellFor(step, source),
  };
  const variables = new Map<string, Variable>(
    [...state.variables]
      .filter(([name, { exported }]) => exported && name !== "IFS")
      .map(([name, { value, inherited }]) => [name, { value, inherited, exported: true }]),
  );
  // Appended words travel in an array, so that each keeps its own origin and is not parsed again.
  const elements = source.append?.map(valueOf) ?? [];
  if (elements.length > 0) variables.set(APPENDED, { value: [], exported: false, elements });
  const text = elements.length > 0 ? `${source.text.trimEnd()} "\${${APPENDED}[@]}"` : source.text;
  // We do not follow which functions were exported, so each may or may not be there.
  const inherited = state.options.includes("exported-functions") ? [...state.functions] : [];
  const functions = new Map(inherited.map(([name, meanings]) => [name, [...new Set([...meanings, undefined])]]));
  const options: string[] = state.options.filter((name) => name === "exported-functions");
  if (step.command.options.includes("-x") || /^#!.* -\w*x/.test(source.text)) options.push("xtrace");
  if (step.command.options.includes("-v") || step.command.argv.includes("verbose")) options.push("verbose");
  if (step.command.argv.includes("xtrace")) options.push("xtrace");
  const start: State = { ...state, variables, functions, options, positional: toPositional(args), folders: [] };
  return step.run.walker.shell(step, frame, start, text);
}

function shellFor({ command }: Step, { text }: ShellText): Frame["shell"] {
  const [program = ""] = command.words;
  if (program === "bash" || program === "zsh") return program;
  return !/^(?:da|a)?sh$/.test(program) && /^#!.*bash/.test(text) ? "bash" : "sh";
}

/** Words as `$1` and onwards. A word that may split leaves their number unknown, unless it is the last and holds names. */
export function toPositional(words: readonly ShellWord[]): Value[] | undefined {
  const counted = words.every((word, index) => !word.splits || (isManyNames(word) && index === words.length - 1));
  return counted ? words.map(valueOf) : undefined;
}

/** The text of a word that is to be run as shell. If it is computed, the command is held. */
export function shellTextOfWord(step: Step, code: ShellWord): ShellText | undefined {
  if (code.literal) return { text: code.text, origin: code.origin };
  if (code.content?.kind === "download") addDownload(step, code);
  else step.opaque("runs shell text that is computed", code.span);
  return undefined;
}

/** The text of a file or stream that is to be run as shell. If it cannot be read, the command is held. */
export function shellTextOfFile(step: Step, paths: Paths, file: ShellWord, stdin: Content): ShellText | undefined {
  if (namesInput(file)) step.addTrait("obeys-input");
  const stream = file.stream ?? (namesInput(file) ? stdin : undefined);
  if (stream?.kind === "file") return shellTextOfFile(step, paths, literalWord(stream.path, file.span), NOTHING);
  if (stream?.kind === "text") return { text: stream.text, origin: undefined };
  const path = stream ? undefined : paths.resolve(file);
  if (path === undefined)
    return shellTextOfWord(step, { ...file, literal: false, content: stream ?? file.content ?? UNKNOWN });

  const { disk } = step.run;
  if (disk.content(path)?.kind === "download") {
    addDownload(step, file);
    return undefined;
  }
  const text = disk.readText(path);
  // Any file can be handed to a shell. One that is no script may be a credential, whose text must not be passed on.
  const isScript = text?.startsWith("#!") === true || /\.(?:ba|z|k)?sh$/.test(path) || disk.changed(path);
  if (!isScript) paths.look("read", file);
  if (text !== undefined && isScript) {
    step.add({ kind: "run", path }, file.span);
    return { text, origin: path, file: path };
  }
  const why = text === undefined ? "could not be read" : "does not look like a script";
  if (disk.kind(path) && !disk.changed(path))
    addUnknown(step, `runs ${posix.basename(path)}, which ${why}`, file, path);
  else if (isMissing(step, path)) addMissing(step, posix.basename(path), path, file);
  else runTask(step, { ...file, text: posix.basename(path) }, path, disk.changed(path));
  return undefined;
}

/** Steps that may make files of which the walk knows nothing, as a build does. */
const MAKES_FILES = /^(?:run|unknown|opaque|install|git)$/;

/** Runtimes try other endings too, so that `a.js` may be `a.ts`. */
function isMissing({ run: { disk, effects }, command, frame }: Step, path: string): boolean {
  const [, stem] = /([^/]+)\.(?:(?:ba)?sh|py|[cm]?[jt]sx?)$/.exec(path) ?? [];
  if (stem === undefined || disk.kind(path) || disk.changed(path)) return false;
  // What stands later in the text can come first, in a loop or beside a background job.
  if (command.background) return false;
  if (frame.loops.length > 0 || effects.some((one) => one.command !== command && MAKES_FILES.test(one.kind)))
    return false;
  const start = `${stem}.`.toLowerCase();
  return !disk.list(posix.dirname(path))?.some((name) => name.toLowerCase().startsWith(start));
}

/** Of a task whose body we cannot read, there is only the name to go by. */
export function runTask(step: Step, name: ShellWord, path: string | undefined, replaced: boolean): void {
  if (!name.literal) return step.opaque("runs a task whose name is computed", name.span);
  const note = `runs ${name.text}, whose definition ${replaced ? "an earlier step changes" : "could not be read"}`;
  step.add({ kind: "unknown", note, ...(!replaced && { origin: { kind: "task", name: name.text, path } }) }, name.span);
}

/** Hands code, or with no word the standard input, to an interpreter whose language we do not read. */
export function interpretInline(step: Step, paths: Paths, code: ShellWord | undefined, stdin: Content): void {
  const content = code ? code.content : stdin;
  if (!code) step.addTrait("obeys-input");
  if (content?.kind === "download") return addDownload(step, code);
  if (!code && stdin.kind === "file")
    return interpretFile(step, paths, literalWord(stdin.path, step.command.span), NOTHING);
  if (code ? !code.literal : stdin.kind !== "text" && stdin.kind !== "nothing")
    step.opaque("runs code that is computed", code?.span);
  else addUnknown(step, `runs inline ${step.command.words[0]} code`, code);
}

export function interpretFile(step: Step, paths: Paths, file: ShellWord, stdin: Content): void {
  if (file.stream ?? namesInput(file)) return interpretInline(step, paths, undefined, file.stream ?? stdin);
  const path = paths.resolve(file);
  if (path === undefined) return step.opaque("runs a file whose name is computed", file.span);
  step.run.interpreted.add(path);
  if (step.run.disk.content(path)?.kind === "download") return addDownload(step, file);
  if (step.frame.forked && !step.run.disk.changed(path)) step.run.racing.push({ file: path, step });
  if (isMissing(step, path)) addMissing(step, posix.basename(path), path, file);
  else addUnknown(step, `runs ${posix.basename(path)}`, file, path);
}
