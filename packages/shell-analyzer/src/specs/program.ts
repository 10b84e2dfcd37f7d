import { type Content, UNKNOWN } from "../model/content.ts";
import { followPossibleWrapper, noticePiexis } from "./hints.ts";
import { posix } from "node:path";
import { checkLimit } from "../model/limits.ts";
import { noteIfCredential } from "../bash/private-text.ts";
import { markEmptied } from "../bash/streams.ts";
import type { Step } from "../bash/step.ts";
import { type ShellWord, sliceWord, valueOf } from "../model/word.ts";
import { applySpec } from "./apply.ts";
import { runsBuilt } from "./built.ts";
import { SpecCall } from "./call.ts";
import { checkEnvironment } from "./environment.ts";
import {
  declaringManifest,
  isLauncher,
  isManagerProgram,
  isOwnProgram,
  isProgramFolder,
  projectOfTools,
} from "./local-tools.ts";
import { markLabelledPasswords } from "./passwords.ts";
import { Paths } from "./paths.ts";
import { interpretFile, isShellScript } from "./scripts.ts";
import { addTraitsOfUse } from "./traits.ts";
import { addDownload, addUnknown } from "./unknown.ts";

/** The shell runs these itself, so the environment does not reach them. */
const BUILT_IN = /^(?:echo|printf|pwd|type|kill|jobs|wait)$/;
/** These put the project's installed tools on the `PATH` of what they start. */
const FINDS_LOCAL_TOOLS = /^(?:npm|npx|pnpm|yarn|bun|bunx|uv|poetry|pdm|pipenv|composer)$/;
const TOOL_FOLDERS = ["node_modules/.bin", ".venv/bin", "vendor/bin"];

/** An argument such as those of `env`, `make` and `docker run -e`. */
const SETS_VARIABLE = /^(?:--env=|-e(?=[A-Z]))?(\w+)=/;

/** Adds the effects of starting a program, and gives what it prints. */
export function runProgram(step: Step, words: readonly ShellWord[]): Content {
  const { loaded, variables } = step.state;
  const output = startProgram(step, words);
  step.noteLoaded();
  // What a program loads ends with it.
  if (step.state.loaded !== loaded) step.state = { ...step.state, loaded, variables };
  return output;
}

function startProgram(step: Step, words: readonly ShellWord[]): Content {
  const [name, args] = [words[0], words.slice(1)];
  if (!name) return UNKNOWN;
  const { run, frame } = step;
  checkLimit("nesting", frame.depth);
  run.budget.spend("commands");
  const byPath = name.text.includes("/");
  const program = byPath && name.literal ? posix.basename(name.text) : name.text;
  step.begin(program, words);
  if (!name.literal) {
    if (name.content?.kind === "download") addDownload(step, name);
    else step.opaque("runs a program whose name is computed", name.span);
    return UNKNOWN;
  }

  const paths = new Paths(step);
  const call = new SpecCall(step, paths, program, name, args);
  const listed = run.findSpec(program);
  const spec = listed?.onlyTraits ? undefined : listed;
  step.command.traits = listed?.traits ?? [];
  for (const word of args) {
    const [lead, variable] = (word.prefix.includes("=") && SETS_VARIABLE.exec(word.prefix)) || [];
    if (!lead || !variable) continue;
    // The word may be code, as in `sh -c 'TOKEN=a rm b'`, which a mask must not hide from the reviewer.
    const end = word.text.search(/[\s;&|()`]|$/);
    noteIfCredential(step, variable, valueOf(sliceWord(word, lead.length, end)), word.span);
  }
  const installed = !byPath || isInstalled(step, paths.resolve(name));
  if (!installed && followsScript(step, call, name)) {
    checkEnvironment(step, paths, call);
    addTraitsOfUse(step);
    return call.output(undefined);
  }
  if (!installed) runFile(step, paths, call, name, spec !== undefined && isLauncher(name.text));
  else if (!spec) runUnfamiliar(step, paths, name, args);
  const tool = byPath || run.disk.version === 0 ? undefined : localTool(step, paths, name);
  if (tool !== undefined && run.disk.content(tool))
    step.add({ kind: "unknown", note: `runs ${program}, which an earlier step replaces` }, name.span);
  if (!spec) for (const word of args) paths.check(word);
  const output = spec ? applySpec(step, call, spec) : call.output(undefined);
  if (byPath || !BUILT_IN.test(program)) checkEnvironment(step, paths, call, spec);
  followPossibleWrapper(step, call, args);
  noticePiexis(step, call);
  markLabelledPasswords(step, call, args);
  checkAddresses(step, args);
  addTraitsOfUse(step);
  if (step.command.traits.includes("writes-as-it-reads"))
    markEmptied(run, step.firstEffect, (read) => read.command === step.command);
  return output;
}

const SHEBANG = /^#!(?:\/usr\/bin\/env +|\/usr(?:\/local)?\/bin\/)(python3?|node)\n/;

function runFile(step: Step, paths: Paths, call: SpecCall, name: ShellWord, launcher: boolean): void {
  const { disk } = step.run;
  const path = paths.resolve(name);
  if (launcher && path !== undefined && !disk.changed(path)) {
    if (step.frame.forked) step.run.racing.push({ file: path, step });
    const note = `runs ${posix.basename(path)}`;
    if (disk.kind(path) || !disk.kind(posix.dirname(path)))
      step.add({ kind: "unknown", note, origin: { kind: "file", file: path }, given: [] }, name.span);
  } else if (!runsBuilt(step, path, name)) {
    const [, interpreter] = SHEBANG.exec((path && disk.readText(path)) ?? "") ?? [];
    if (interpreter === undefined) return interpretFile(step, paths, name, step.frame.stdin);
    call.interpret(
      name,
      call.words,
      interpreter === "node" ? { language: "javascript", host: "node" } : { language: "python" },
    );
  }
}

const ADDRESS = /^(?:[\w.-]+=)*(?!file:)([a-z][a-z+]*:\/\/\S+)$/;

/** The project's code is local work only while the caller does not aim it at another machine. */
function checkAddresses(step: Step, args: readonly ShellWord[]): void {
  if (step.launches || !step.actions.some((action) => action.kind === "run" || "origin" in action)) return;
  for (const { text, origin, span } of args) {
    const address = origin === undefined && text.includes("://") ? ADDRESS.exec(text)?.[1] : undefined;
    if (address) step.add({ kind: "fetch", source: "web", host: URL.parse(address)?.hostname }, span);
  }
}

/** Whether a path leads to a program as its makers ship it. One that a project installed is that project's code too. */
function isInstalled(step: Step, path: string | undefined): boolean {
  const { disk } = step.run;
  if (path === undefined || disk.changed(path)) return false;
  const folder = posix.dirname(path);
  if (isProgramFolder(folder, step.run.home)) return true;
  if (isManagerProgram(path, step.run.home)) {
    step.add({ kind: "load", path, toolchain: true });
    return true;
  }
  const project = projectOfTools(disk, folder);
  if (project !== undefined) step.add({ kind: "run", path: project });
  return project !== undefined;
}

function followsScript(step: Step, call: SpecCall, name: ShellWord): boolean {
  const path = call.resolve(name);
  const text = path === undefined ? undefined : step.run.disk.readText(path);
  if (path === undefined || text === undefined || !isShellScript(path, text)) return false;
  // A launcher such as `./gradlew` is judged by its spec, which knows more than its text tells.
  if (isLauncher(name.text) && path.endsWith("w")) return false;
  call.scriptFile(name, call.words);
  return true;
}

/** The project's own copy of a tool, if a wrapper on the way puts it on the `PATH`. */
function localTool({ run, frame }: Step, paths: Paths, name: ShellWord): string | undefined {
  if (paths.cwd === undefined || !frame.via.some(({ words }) => FINDS_LOCAL_TOOLS.test(words[0] ?? "")))
    return undefined;
  const places = TOOL_FOLDERS.map((folder) => `${folder}/${name.text}`);
  return run.disk.findUp(paths.cwd, places);
}

/** A program that has no spec comes from a dependency, from the project itself, or from who knows where. */
function runUnfamiliar(step: Step, paths: Paths, name: ShellWord, args: readonly ShellWord[]): void {
  const { disk } = step.run;
  const { name: program } = step.command;
  const note = `runs ${program}, which is not in the catalogue`;
  const tool = name.text.includes("/") ? paths.resolve(name) : localTool(step, paths, name);
  const file = (tool && declaringManifest(disk, tool)) ?? name.declaredIn;
  if (file === undefined || disk.changed(file) || isOwnProgram(disk, file, program, tool))
    return addUnknown(step, note, name, file);
  const onDisk = args.filter(
    (word) => !word.text.startsWith("-") && disk.kind(paths.resolve(word) ?? "") !== undefined,
  );
  // A script that only names the program leaves its subcommand to the caller.
  const isOption = (at: number) => args[at]?.text.startsWith("-");
  const subcommand = args.find((word, at) => !isOption(at) && !isOption(at - 1) && !onDisk.includes(word));
  const isCallers = subcommand !== undefined && subcommand.origin === undefined;
  const writtenIn = isCallers || disk.changed(name.origin ?? file) ? undefined : name.origin;
  const origin = { kind: "dependency", file, writtenIn, paths: onDisk.map(({ text }) => text) } as const;
  step.add({ kind: "unknown", note, origin }, name.span);
}
