import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { PI_CLI, prepareHome, REPOSITORY } from "./pi-home.ts";
import { type ModelRequest, type Script, startProvider } from "./pi-provider.ts";

/** One JSON line to or from Pi. */
export interface PiRecord {
  readonly type: string;
  readonly [field: string]: unknown;
}

export interface PiResponse extends PiRecord {
  readonly success: boolean;
  readonly data?: Readonly<Record<string, unknown>>;
}

export interface Dialog {
  readonly method: "select" | "confirm" | "input" | "editor";
  readonly title: string;
  readonly message?: string;
  readonly options?: readonly string[];
}

/** Text for `select`, `input` and `editor`, a boolean for `confirm`, or `undefined` to dismiss. */
export type DialogAnswer = string | boolean | undefined;

export interface ToolResult {
  readonly id: string;
  readonly name: string;
  readonly isError: boolean;
  readonly text: string;
  readonly parentId?: string;
}

/** What Pi has said so far. */
export interface Transcript {
  readonly events: PiRecord[];
  readonly toolResults: ToolResult[];
  readonly dialogs: Dialog[];
  /** The text of each `ctx.ui.notify`. */
  readonly notices: string[];
  /** The present text of each `ctx.ui.setStatus` key. */
  readonly statuses: Record<string, string | undefined>;
  /** The responses to the prompts and raw commands of `prompt`. */
  readonly responses: PiResponse[];
}

export interface RunningPi extends Transcript {
  /** Sends an RPC command. Like `next`, it gives `undefined` once Pi has exited. */
  readonly send: (command: PiRecord) => Promise<PiResponse | undefined>;
  readonly next: (matches: (record: PiRecord) => boolean) => Promise<PiRecord | undefined>;
}

/** A prompt, a raw RPC command, or anything else that the test does in between. */
export type UserStep = string | PiRecord | ((pi: RunningPi) => unknown);

export interface PiOptions extends Script {
  readonly cwd: string;
  readonly cli?: string;
  /** Files or package folders, loaded in this order. The default is Piexis alone. */
  readonly extensions?: readonly string[];
  readonly args?: readonly string[];
  /** Print and JSON get the prompt on standard input, unless it is empty. */
  readonly mode?: "rpc" | "json" | "print";
  /** Over RPC, a list of steps: each finishes before the next starts. */
  readonly prompt?: string | readonly UserStep[];
  readonly onDialog?: (dialog: Dialog, pi: RunningPi) => DialogAnswer | Promise<DialogAnswer>;
  readonly onEvent?: (record: PiRecord, pi: RunningPi) => unknown;
  /** Merged into the user's settings. */
  readonly settings?: object;
  /** Added to the environment, such as a fixture's `env`. */
  readonly env?: Readonly<Record<string, string>>;
  /** A folder for Pi's home, kept so that a later run can resume. The default is a throw-away one. */
  readonly root?: string;
  /** After this Pi is stopped and `timedOut` is true. */
  readonly timeoutMs?: number;
}

export interface PiResult extends Transcript {
  readonly requests: readonly ModelRequest[];
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  /** From launch to the first RPC response. */
  readonly readyMs: number | undefined;
}

const DIALOG_METHODS = new Set<unknown>(["select", "confirm", "input", "editor"]);

/** Runs the real Pi to its end, against a scripted model. */
export async function runPi(options: PiOptions): Promise<PiResult> {
  const root = options.root ?? mkdtempSync(join(tmpdir(), "piexis-pi-"));
  const provider = await startProvider(options);
  try {
    const { env } = prepareHome(root, { provider, settings: options.settings });
    const child = spawn(process.execPath, argumentsOf(options), { cwd: options.cwd, env: { ...env, ...options.env } });
    const result = await drive(child, options);
    if (provider.errors.length > 0) throw provider.errors[0];
    return { ...result, requests: provider.requests };
  } finally {
    provider.close();
    if (!options.root) rmSync(root, { recursive: true, force: true });
  }
}

const argumentsOf = ({ cli = PI_CLI, mode = "rpc", extensions = [REPOSITORY], args = [] }: PiOptions) => [
  resolve(cli),
  ...(mode === "print" ? ["--print"] : ["--mode", mode]),
  ...extensions.flatMap((path) => ["-e", path.startsWith("builtin:") ? path : resolve(path)]),
  ...args,
];

function note(record: PiRecord, transcript: Transcript): void {
  transcript.events.push(record);
  if (record.type === "tool_execution_end") {
    const { content = [] } = record.result as { content?: { text?: string }[] };
    transcript.toolResults.push({
      id: record.toolCallId as string,
      name: record.toolName as string,
      isError: record.isError as boolean,
      text: content.map(({ text }) => text ?? "").join(""),
      parentId: record.parentToolCallId as string | undefined,
    });
  }
  if (record.method === "notify") transcript.notices.push(record.message as string);
  if (record.method === "setStatus")
    transcript.statuses[record.statusKey as string] = record.statusText as string | undefined;
}

function connect(child: ChildProcessWithoutNullStreams, closed: Promise<unknown>, options: PiOptions) {
  const waiters = new Set<{ matches: (record: PiRecord) => boolean; done: (record: PiRecord) => void }>();
  const write = (record: PiRecord) => child.stdin.write(`${JSON.stringify(record)}\n`);
  let commands = 0;

  const pi: RunningPi = {
    events: [],
    toolResults: [],
    dialogs: [],
    notices: [],
    statuses: {},
    responses: [],
    next: (matches) =>
      Promise.race([new Promise<PiRecord>((done) => waiters.add({ matches, done })), closed.then(() => undefined)]),
    send(command) {
      const id = `driver-${++commands}`;
      write({ ...command, id });
      return pi.next((record) => record.type === "response" && record.id === id) as Promise<PiResponse | undefined>;
    },
  };

  async function answer(request: PiRecord): Promise<void> {
    const dialog = request as unknown as Dialog;
    pi.dialogs.push(dialog);
    const given = await options.onDialog?.(dialog, pi);
    const field = typeof given === "boolean" ? "confirmed" : "value";
    const reply = given === undefined ? { cancelled: true } : { [field]: given };
    write({ type: "extension_ui_response", id: request.id, ...reply });
  }

  async function receive(line: string): Promise<void> {
    const record = JSON.parse(line) as PiRecord;
    note(record, pi);
    for (const waiter of waiters) if (waiter.matches(record) && waiters.delete(waiter)) waiter.done(record);
    await Promise.all([DIALOG_METHODS.has(record.method) ? answer(record) : undefined, options.onEvent?.(record, pi)]);
  }
  return { pi, receive };
}

async function take(step: UserStep, pi: RunningPi): Promise<void> {
  if (typeof step === "function") {
    await step(pi);
    return;
  }
  const command = typeof step === "string" ? { type: "prompt", message: step } : step;
  const settled = pi.next((record) => record.type === "agent_settled");
  const response = await pi.send(command);
  if (response) pi.responses.push(response);
  // A slash command may or may not start a run, so ask.
  if (command.type === "prompt" && (await pi.send({ type: "get_state" }))?.data?.isStreaming) await settled;
}

async function drive(child: ChildProcessWithoutNullStreams, options: PiOptions): Promise<Omit<PiResult, "requests">> {
  const { mode = "rpc", prompt = "go", timeoutMs = 100_000 } = options;
  const started = performance.now();
  const closed = once(child, "close");
  const { pi, receive } = connect(child, closed, options);
  const run = { stdout: "", stderr: "", timedOut: false, readyMs: undefined as number | undefined };
  const failures: unknown[] = [];

  function stop(): void {
    child.kill("SIGTERM");
    setTimeout(() => child.kill("SIGKILL"), 3000).unref();
  }
  function fail(error: unknown): void {
    failures.push(error);
    stop();
  }
  async function converse(): Promise<void> {
    if (!(await pi.send({ type: "get_state" }))) return;
    run.readyMs = performance.now() - started;
    for (const step of [prompt].flat()) await take(step, pi);
    child.stdin.end();
  }

  let partial = "";
  child.stdin.on("error", () => {}); // An early exit shows in the exit code and on standard error.
  child.stderr.setEncoding("utf8").on("data", (text: string) => (run.stderr += text));
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    run.stdout += text;
    if (mode === "print") return;
    const lines = (partial + text).split("\n"); // Not readline, which also splits at U+2028 inside a record.
    partial = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) receive(line).catch(fail);
  });
  const timer = setTimeout(() => {
    run.timedOut = true;
    stop();
  }, timeoutMs);

  if (mode === "rpc") converse().catch(fail);
  else child.stdin.end(prompt);
  await closed.finally(() => clearTimeout(timer));
  if (failures.length > 0) throw failures[0];
  const { send: _send, next: _next, ...transcript } = pi;
  return { ...transcript, ...run, exitCode: child.exitCode };
}
