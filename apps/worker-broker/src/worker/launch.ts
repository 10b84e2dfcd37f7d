import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { messageOf, words } from "@piexis/shared";
import type { Env } from "../channel/channel.ts";

export interface Launch {
  /** The program and first arguments that start Pi. */
  readonly pi: readonly [string, ...string[]];
  readonly cwd: string;
  readonly env: Env;
  readonly model: string;
  readonly tools: readonly string[];
  readonly prompt: string;
  /** Fires when the worker's channel has been cut, on which it exits by itself. */
  readonly stopping: AbortSignal;
}

const BARE = `--print --no-session --no-extensions --no-skills --no-prompt-templates --no-themes --no-context-files
  --no-approve --offline --no-builtin-tools`;

const GRACE_MS = 3000;
const MAX_OUTPUT = 100_000;

/** The frames of a stack, and what Node adds to a crash, would crowd out the error itself. */
const NOISE = /^(?:\s+at .*|\s*\d+: 0x.*|-+ Native stack trace -+|Node\.js v.*)$/gm;

function failureOf(errors: string, code: number | null, signal: NodeJS.Signals | null): string {
  const cause = errors.replace(NOISE, "").replace(/\s+/g, " ").trim();
  if (signal) return `${cause} The worker was killed by ${signal}.`.trim();
  return cause || `The worker's Pi exited with ${code}, and printed no error.`;
}

/** Runs a worker to its end. Gives its last message, and why it failed if it did. Never rejects. */
export function runWorker({ pi, cwd, env, model, tools, prompt, stopping }: Launch) {
  const [program, ...first] = pi;
  let [said, errors] = ["", ""];
  const ended = new Promise<string | undefined>((resolve, reject) => {
    stopping.throwIfAborted();
    // By name, so that it is found from the sources, from the built package and from a bundle that depends on it.
    const guard = createRequire(import.meta.url).resolve("@piexis/worker-broker/guard");
    const names = tools.map((tool) => `worker_${tool}`).join(",");
    const args = [...first, ...words(BARE), "--tools", names, "--model", model, "-e", guard];
    const child = spawn(program, args, { cwd, env }).on("error", reject);
    stopping.addEventListener("abort", () => setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref());
    child.stdout.setEncoding("utf8").on("data", (text: string) => (said = (said + text).slice(0, MAX_OUTPUT)));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (errors = (errors + text).slice(-MAX_OUTPUT)));
    // Among the arguments, `@file` would be expanded. Here it stays text.
    child.stdin.on("error", () => {}).end(prompt);
    child.on("close", (code, signal) => resolve(code === 0 ? undefined : failureOf(errors, code, signal)));
  });
  return ended
    .catch((error: unknown) => `The worker could not start: ${messageOf(error)}`)
    .then((failure) => ({ said: said.trim(), failure }));
}
