import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { BashOperations } from "@earendil-works/pi-coding-agent";

// Standard input is a lifeline. It closes when the command ends or the worker dies, even by SIGKILL, and a watcher
// then kills the whole process group. The watcher is forked twice so that the command cannot wait for it.
const ON_A_LIFELINE = `exec 3<&0 </dev/null; ( (read _ <&3; kill -s KILL 0) & ) >/dev/null 2>&1; exec "$@" 3<&-`;

/** How long output may go on after the shell has ended. Only a process that has left the group can delay it. */
const DRAIN_MS = 1000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Runs commands that cannot outlive the worker. The errors are those that Pi's `bash` expects. */
export const tetheredShell = (shell: string, onExit: (exitCode: number) => void): BashOperations => ({
  async exec(command, cwd, { onData, signal, timeout, env }) {
    if (signal?.aborted) throw new Error("aborted");
    const child = spawn("/bin/sh", ["-c", ON_A_LIFELINE, "sh", shell, "-c", command], { cwd, env, detached: true });
    const drained = new Promise((done) => child.on("close", done));
    const late = timeout ? AbortSignal.timeout(Math.min(Math.ceil(timeout * 1000), MAX_TIMER_MS)) : undefined;
    const cut = () => child.stdin.destroy();
    for (const one of [signal, late]) one?.addEventListener("abort", cut);
    for (const stream of [child.stdout, child.stderr]) stream.on("data", onData);
    try {
      const [code, killedBy] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
      const exitCode = code ?? 128 + constants.signals[killedBy];
      onExit(exitCode);
      if (signal?.aborted) throw new Error("aborted");
      if (late?.aborted) throw new Error(`timeout:${timeout}`);
      return { exitCode };
    } finally {
      cut();
      for (const one of [signal, late]) one?.removeEventListener("abort", cut);
      await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
    }
  },
});
