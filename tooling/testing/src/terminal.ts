import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";

export interface TerminalOptions {
  readonly command: readonly string[];
  readonly cwd: string;
  /** The whole environment, but for what describes the terminal. */
  readonly env: Readonly<Record<string, string>>;
  readonly columns?: number;
  readonly rows?: number;
}

/** A program in a pseudo-terminal. */
export interface Terminal {
  /** Keys by tmux's names, such as `Enter`, `Down` and `M-m`. */
  readonly press: (...keys: string[]) => Promise<unknown>;
  readonly type: (text: string) => Promise<unknown>;
  readonly paste: (text: string) => Promise<unknown>;
  /** Gives the screen once it shows all of these. Rejects, with the screen, if it does not. */
  readonly waitFor: (...expected: (string | RegExp)[]) => Promise<string>;
  /** Runs a tmux command on the program's window. */
  readonly tmux: (...args: string[]) => Promise<string>;
  readonly close: () => Promise<void>;
}

export const hasTmux = (): boolean => spawnSync("tmux", ["-V"]).status === 0;

const CONFIG = "set -g status off\nset -g remain-on-exit on\nset -g extended-keys on\nset -s escape-time 0\n";
const TERMINAL = { TERM: "xterm-256color", COLORTERM: "truecolor", LANG: "C.UTF-8" };
const PATIENCE_MS = 60_000;
const POLL_MS = 50;

/** Starts a tmux server of its own, which `close` ends. */
export async function openTerminal(options: TerminalOptions): Promise<Terminal> {
  const { command, cwd, env, columns = 80, rows = 24 } = options;
  const folder = mkdtempSync(join(tmpdir(), "piexis-tmux-"));
  writeFileSync(join(folder, "config"), CONFIG);
  const server = ["-u", "-S", join(folder, "socket"), "-f", join(folder, "config")];
  const tmux = async (...args: string[]) =>
    (await promisify(execFile)("tmux", [...server, ...args], { env: { PATH: process.env.PATH, ...TERMINAL } })).stdout;

  const variables = Object.entries({ ...TERMINAL, ...env }).map(([name, value]) => `${name}=${value}`);
  await tmux(
    "new-session",
    "-d",
    "-x",
    `${columns}`,
    "-y",
    `${rows}`,
    "-c",
    cwd,
    "env",
    "-i",
    ...variables,
    ...command,
  );
  return {
    tmux,
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", "--", text),
    paste: (text) => tmux("set-buffer", "--", text, ";", "paste-buffer", "-p"),
    async waitFor(...expected) {
      for (const deadline = Date.now() + PATIENCE_MS; ; await pause(POLL_MS)) {
        const screen = await tmux("capture-pane", "-p");
        const missing = expected.find((one) => !(typeof one === "string" ? screen.includes(one) : one.test(screen)));
        if (missing === undefined) return screen;
        if (Date.now() > deadline) throw new Error(`The screen does not show ${String(missing)}:\n${screen}`);
      }
    },
    async close() {
      const pid = Number(await tmux("display-message", "-p", "#{pane_pid}"));
      await tmux("kill-server");
      rmSync(folder, { recursive: true, force: true });
      // The program may still be writing to folders that the caller is about to remove.
      for (const deadline = Date.now() + 5000; isRunning(pid) && Date.now() < deadline;) await pause(POLL_MS);
    },
  };
}

const isRunning = (pid: number) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).stdout ?? "");
