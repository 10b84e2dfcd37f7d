import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { Readable } from "node:stream";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { type Options, query } from "@anthropic-ai/claude-agent-sdk";
import { asList, fieldsOf } from "@piexis/shared";
import { createFixture, type Machine, openTerminal, writeTree } from "@piexis/testing";
import { textIn } from "../../src/hosts/events.ts";
import { piexis } from "./machine.ts";
import { startModel, type Use } from "./model.ts";

const KEY = "dummy-key-for-the-scripted-server";
const READING_MS = 2000;
const PATIENCE_MS = 60_000;
const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1", DISABLE_TELEMETRY: "1" };

export const bash = (command: string): Use => ["Bash", { command }];

/** A machine on which Claude Code has these settings and our hooks, and asks nothing as it starts. */
export function installed(t: TestContext, settings: object = {}): Machine {
  const machine = createFixture();
  t.after(machine.remove);
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: { [machine.project]: { hasTrustDialogAccepted: true } },
  };
  writeTree(machine.home, { ".claude/settings.json": JSON.stringify(settings), ".claude.json": JSON.stringify(state) });
  assert.equal(piexis(machine, "install", "claude").status, 0);
  return machine;
}

const envOf = ({ env, root }: Machine, url: string) => ({
  SHELL: "/bin/bash",
  ...env,
  ...QUIET,
  CLAUDE_CODE_TMPDIR: root,
  GIT_ALLOW_PROTOCOL: "file",
  ANTHROPIC_API_KEY: KEY,
  ANTHROPIC_BASE_URL: url,
});

/** What the model was told of each call, and its whole last request. */
function toldIn(requests: readonly string[]) {
  const request = requests.at(-1) ?? "{}";
  const results = asList(fieldsOf(JSON.parse(request)).messages)
    .flatMap((message) => asList(fieldsOf(message).content).map(fieldsOf))
    .flatMap(({ type, content }) => (type === "tool_result" ? textIn(content) : []));
  return { results, request };
}

interface Launch {
  readonly mode?: string;
  readonly prompt?: string;
  readonly more?: readonly string[];
}

const wordsOf = ({ mode = "default", prompt = "Tidy up.", more = [] }: Launch) => [
  prompt,
  "--permission-mode",
  mode,
  ...more,
];

/** Runs it in print mode, to its end. */
export async function print(machine: Machine, uses: readonly Use[], launch: Launch = {}) {
  const model = await startModel(uses);
  try {
    const options = { cwd: machine.project, env: envOf(machine, model.url), timeout: 180_000 };
    const running = promisify(execFile)("claude", ["-p", ...wordsOf(launch)], options);
    running.child.stdin?.end();
    const { stdout } = await running;
    return { ...toldIn(model.requests), stdout };
  } finally {
    model.close();
  }
}

/** Runs it under its SDK, and refuses each question. Gives the reasons that came with them. */
export async function embed(machine: Machine, uses: readonly Use[]): Promise<unknown[]> {
  const model = await startModel(uses);
  const reasons: unknown[] = [];
  const options: Options = {
    cwd: machine.project,
    env: envOf(machine, model.url),
    pathToClaudeCodeExecutable: execFileSync("sh", ["-c", "command -v claude"], { encoding: "utf8" }).trim(),
    permissionMode: "default",
    canUseTool(_tool, _input, { decisionReason }) {
      reasons.push(decisionReason);
      return Promise.resolve({ behavior: "deny", message: "No." });
    },
  };
  try {
    await Readable.from(query({ prompt: "Tidy up.", options })).toArray();
    return reasons;
  } finally {
    model.close();
  }
}

type Terminal = Awaited<ReturnType<typeof openTerminal>>;

/** Answers the prompt that shows this text, after `meanwhile`. Gives the screen as it was. */
type Answer = (shown: string | RegExp, key: string, meanwhile?: () => void) => Promise<string>;

/** Runs it in a terminal, for as long as `act` takes. */
export async function attend(
  machine: Machine,
  uses: readonly Use[],
  act: (answer: Answer, terminal: Terminal) => Promise<unknown>,
) {
  const model = await startModel(uses);
  const command = ["claude", ...wordsOf({})];
  const env = envOf(machine, model.url);
  const terminal = await openTerminal({ command, cwd: machine.project, env, columns: 400, rows: 50 });
  const answer: Answer = async (shown, key, meanwhile) => {
    const screen = await terminal.waitFor(shown, /Do you want to/);
    // It ignores keys for a moment, and a person needs one too.
    await setTimeout(READING_MS);
    meanwhile?.();
    await terminal.press(key);
    return screen;
  };
  try {
    await act(answer, terminal);
    return toldIn(model.requests);
  } finally {
    await terminal.close();
    model.close();
  }
}

/** Waits for the hooks to have logged this. */
export async function logged(machine: Machine, expected: RegExp): Promise<string> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(READING_MS)) {
    const log = piexis(machine, "log").stdout;
    if (expected.test(log) || Date.now() > deadline) {
      assert.match(log, expected);
      return log;
    }
  }
}
