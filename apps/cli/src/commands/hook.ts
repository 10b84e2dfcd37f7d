import { EXIT, UsageError } from "@piexis/commands/usage";
import { attempt, messageOf, printable, shorten } from "@piexis/shared";
import { exitNow } from "../cli.ts";
import { type HookedHost, isGuard } from "../hosts/host.ts";
import { HOOKED_NAMES, hookedHost } from "../hosts/index.ts";

const DEADLINE_SECONDS = 30;
const LINGER_MS = 200;
/** The one exit code that every host takes for a block, given a reason on standard error. */
const BLOCK = 2;

export const USAGE = `Usage: piexis hook ${HOOKED_NAMES.join("|")} [--deadline SECONDS]

Answers one hook event of that agent, read from standard input. "piexis install" sets this up.

  --deadline SECONDS   Block if there is no answer by then (default ${DEADLINE_SECONDS}). Keep it below the agent's own timeout

Exit codes: ${EXIT.ok} answered, ${BLOCK} could not judge, which blocks the call.
`;

// The streams, and `parseArgs`, each take several milliseconds to load.
const { readFile, writeSync } = process.getBuiltinModule("node:fs");

const readInput = () =>
  new Promise<string>((resolve, reject) =>
    readFile(0, (error, bytes) => (error ? reject(error) : resolve(bytes.toString()))),
  );

function fail(cause: unknown, code = BLOCK): never {
  try {
    const line = shorten(printable(messageOf(cause)), 1000);
    writeSync(2, `Piexis could not do its check${code === BLOCK ? ", so this is blocked" : ""}: ${line}\n`);
  } finally {
    exitNow(code);
  }
}

function deadlineOf(options: string[]): number {
  if (options.length === 0) return DEADLINE_SECONDS * 1000;
  const seconds = Number(/^--deadline[ =]([\d.]+)$/.exec(options.join(" "))?.[1]);
  if (seconds > 0 && seconds <= 3600) return seconds * 1000;
  throw new UsageError('The only option of "hook" is --deadline SECONDS, up to 3600.');
}

/** `launch.sh` has found no snapshot that it could use, as after an upgrade. Without one, hooks are only slower. */
async function renewSnapshot(host: HookedHost): Promise<void> {
  const { canSnapshot, makeSnapshot } = await import("../snapshot/snapshot.ts");
  if (canSnapshot()) attempt(() => makeSnapshot(host));
}

export async function run(args: string[]): Promise<number> {
  const [name = "", ...options] = args;
  const host = hookedHost(name);
  const deadline = deadlineOf(options);

  let failure: number = BLOCK;
  process.on("uncaughtException", (error) => fail(error, failure));
  // One stray line before the answer would make a host ignore it.
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  const timer = setTimeout(() => fail(`There was no answer within ${deadline / 1000} seconds.`, failure), deadline);
  try {
    const [text, { answer, readEvent }] = await Promise.all([readInput(), import("../hook/answer.ts")]);
    const event = readEvent(host, text);
    // After a call there is nothing left to block, and a block would only hide its result.
    if (event && !isGuard(event.stage) && event.stage !== "prompt") failure = EXIT.failed;
    const output = event && (await answer(host, event, deadline));
    if (output) writeSync(1, `${JSON.stringify(output)}\n`);
    if (event?.stage === "start" && process.env.PIEXIS_SNAPSHOT) await renewSnapshot(host);
  } catch (error) {
    fail(error, failure);
  }
  clearTimeout(timer);
  // The host waits for the process to end, so nothing that is left over may hold it.
  setTimeout(() => exitNow(EXIT.ok), LINGER_MS).unref();
  return EXIT.ok;
}
