import { concat, type Content, NOTHING, NUMBER, spoilt, textContent, UNKNOWN } from "../model/content.ts";
import type { Input, Output, Target } from "../model/effect.ts";
import { computedValue, contentOf, type ShellWord, valueOf } from "../model/word.ts";
import type { WriteRecord } from "../model/writes.ts";
import { namesInput, Paths } from "../specs/paths.ts";
import { expandHereDoc, expandValue, expandWord } from "./expand.ts";
import { spansOfInput } from "./private-text.ts";
import { type Flow, mapFlow, type State, union, UNKNOWN_STREAM } from "./state.ts";
import type { Step } from "./step.ts";
import { markEmptied } from "./streams.ts";
import type { Redirect, Redirection } from "./syntax/tree.ts";
import { assign } from "./variables.ts";

/** Where a command's input comes from and its output goes. */
interface Streams {
  /** The shell as it stood before them. */
  readonly before: State;
  stdin: Content;
  input?: Input;
  output?: Output;
  /** The output goes on as before, goes where it may come back from, or goes away. */
  stdout: "kept" | "mixed" | "gone";
  /** Another stream has been joined to the output. */
  shared: boolean;
  /** A file may not open, and the command then does not run. */
  mayFail: boolean;
  file?:
    | { readonly path: string; readonly mode: "replace" | "append"; readonly writes: readonly WriteRecord[] }
    | undefined;
}

const SOCKET = /^\/dev\/(?:tcp|udp)\/(?:([^/]+)\/)?/;

/** Adds the effects of redirections. */
export function redirect(step: Step, redirections: readonly Redirection[]): Streams {
  const streams: Streams = {
    before: step.state,
    stdin: step.frame.stdin,
    stdout: "kept",
    shared: false,
    mayFail: false,
  };
  for (const node of redirections) {
    const { descriptor } = node;
    if (descriptor?.type === "FileDescriptorVariable") assign(step, descriptor.name, computedValue(NUMBER));
    const number = numberOf(node);
    if (node.type === "Redirect") {
      for (const word of node.target ? expandWord(step, node.target) : [])
        redirectFile(step, streams, node, number, word);
      continue;
    }
    const value =
      node.type === "HereDoc" ? expandHereDoc(step, node) : node.target ? expandValue(step, node.target) : [];
    const content = contentOf(value);
    const stdin = node.type === "HereString" && content.kind === "text" ? textContent(`${content.text}\n`) : content;
    const input: Input = stdin.kind === "text" ? { ...stdin } : { kind: "text" };
    step.run.inlineInput.push({ spans: spansOfInput(step.frame, node), input });
    if (number === 0) [streams.stdin, streams.input] = [stdin, input];
  }
  if (step.frame.shell === "zsh") joinStreams(step, streams, redirections);
  return { ...streams, before: step.state };
}

function numberOf({ descriptor, operator }: Redirection): number {
  if (descriptor) return descriptor.type === "FileDescriptor" ? descriptor.value : -1;
  return operator.startsWith("<") ? 0 : 1;
}

/** Where Bash lets the last redirection of a stream win, zsh uses them all, and the command's own pipe too. */
function joinStreams({ frame, state }: Step, streams: Streams, redirections: readonly Redirection[]): void {
  const isStage = frame.stageRedirects === redirections;
  const count = (number: number, { kind }: Input | Output) =>
    redirections.filter((node) => numberOf(node) === number).length + (isStage && kind === "pipe" ? 1 : 0);
  if (count(0, state.input) > 1) [streams.stdin, streams.input] = [spoilt(frame.stdin), UNKNOWN_STREAM];
  if (count(1, state.output) > 1) [streams.stdout, streams.output] = ["mixed", UNKNOWN_STREAM];
}

/** After `>&`, Bash takes any other word for the name of a file. */
function namesDescriptor(word: ShellWord): boolean {
  const digits = valueOf(word).map(({ text, content }) =>
    content ? (content.kind === "token" && content.digits ? "0" : "?") : text,
  );
  return /^(?:\d+-?|-)$/.test(digits.join(""));
}

function redirectFile(step: Step, streams: Streams, { operator }: Redirect, number: number, word: ShellWord): void {
  streams.mayFail ||= !/^(?:\/dev\/null|[12])$/.test(word.text);
  if (number === 0) [streams.stdin, streams.input] = [UNKNOWN, UNKNOWN_STREAM];
  if (number === 1) [streams.stdout, streams.file, streams.output] = ["mixed", undefined, UNKNOWN_STREAM];
  if (operator.endsWith("&") && namesDescriptor(word)) {
    streams.shared ||= /^1-?$/.test(word.text) && streams.stdout !== "gone";
    return;
  }
  const socket = SOCKET.exec(word.prefix);
  if (socket) return step.add({ kind: "send", host: socket[1], note: "opens a network connection" }, word.span, true);

  streams.shared ||= /^\/dev\/(?:stdout|fd\/1)$/.test(word.text);
  const paths = new Paths(step, true);
  const path = paths.resolve(word);
  const end = word.stream
    ? ({ kind: "pipe" } as const)
    : isDevice(path)
      ? UNKNOWN_STREAM
      : ({ kind: "file", path } as const);
  if (operator.startsWith("<")) {
    paths.look("read", word);
    // `/dev/stdout` would open such a file again, for writing.
    if (number === 1 || number === 2) step.opaque("opens a file for reading as its output", word.span);
    if (operator === "<>") paths.write(word, "edit");
    if (number !== 0) return;
    streams.stdin = word.stream ?? inputFrom(step, word, path);
    streams.input = path === "/dev/null" ? { kind: "none" } : end;
    return;
  }
  const mode = operator.endsWith(">>") ? "append" : "replace";
  const earlier = step.run.writes.length;
  paths.write(word, mode);
  if (number === 1) streams.output = path === "/dev/null" ? { kind: "discarded" } : end;
  if (number !== 1 || path === undefined || word.stream) return;
  if (!path.startsWith("/dev/")) streams.file = { path, mode, writes: step.run.writes.slice(earlier) };
  if (streams.file ?? path === "/dev/null") streams.stdout = "gone";
}

const isDevice = (path: Target): boolean => path !== undefined && /^\/(?:dev|proc)\//.test(path);

function inputFrom(step: Step, word: ShellWord, path: string | undefined): Content {
  if (path === undefined) return UNKNOWN;
  if (path === "/dev/null") return NOTHING;
  return word.text !== "-" && namesInput(word) ? step.frame.stdin : { kind: "file", path };
}

/** Walks a command with its redirections in force. */
export function withStreams(step: Step, streams: Streams, walk: () => Flow): Flow {
  const { frame, state } = step;
  const { before, stdin, input = state.input, output = state.output } = streams;
  step.frame = { ...frame, stdin, diverted: true, captured: frame.captured || streams.file !== undefined };
  step.state = { ...state, out: NOTHING, input, output };
  const inner = walk();
  step.frame = frame;
  markEmptied(step.run, step.firstEffect, (read) => read.command === step.command || step.beside?.has(read) === true);
  // With no command, `exec` leaves its redirections in force.
  const stays = step.command.name === "exec" && !step.launches;
  const undone = stays
    ? {}
    : { ...(streams.input && { input: state.input }), ...(streams.output && { output: state.output }) };
  const flow = mapFlow(inner, (after) => ({ ...deliver(step, streams, state.out, after), ...undone }));
  return streams.mayFail ? union([flow, { ok: [], fail: [stays ? { ...before, output } : before] }]) : flow;
}

/** Sends what a command printed where its redirections say. `earlier` is what had been printed before it. */
function deliver(step: Step, { stdout, shared, file }: Streams, earlier: Content, state: State): State {
  const printed = state.out;
  const { disk } = step.run;
  const saved = printed.kind === "file" ? (disk.content(printed.path) ?? UNKNOWN) : printed;
  const isWhole = !shared && step.command.name !== "exec";
  for (const { contents } of file?.writes ?? []) contents.push(isWhole ? printed : UNKNOWN);
  if (file && (saved.kind === "download" || (saved.kind === "text" && file.mode === "replace")))
    disk.wrote(file.path, file.mode, "file", saved);
  if (!step.frame.captured || (stdout === "gone" && !shared)) return { ...state, out: earlier };
  return { ...state, out: concat(earlier, stdout === "mixed" || shared ? spoilt(printed) : printed) };
}
