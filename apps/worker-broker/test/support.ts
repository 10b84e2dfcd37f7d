import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { createGate, type GateOptions, type Question } from "@piexis/core";
import { piCall } from "@piexis/core/hosts/pi";
import {
  createFixture,
  PI_CLI,
  prepareHome,
  scriptedWorker,
  startProvider,
  type Step,
  writeTree,
} from "@piexis/testing";
import { onTestFinished } from "vitest";
import { worktreeOf } from "../src/git/worktree.ts";
import { type BrokerOptions, createBroker } from "../src/index.ts";

export const call = (tool: string, args: object) => ({ name: `worker_${tool}`, args });
export const write = (path: string, content = "text\n") => call("write", { path, content });
export const bash = (command: string) => call("bash", { command });
export const yes = async () => {};
export const MEANS = { model: "scripted/worker", tools: ["read", "bash", "edit", "write"], bash: false };

/** The mode and content of each file, and the target of each link, by its path from `folder`. */
export function snapshot(folder: string, below = ""): Record<string, string> {
  const entries = readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const [path, full] = [join(below, entry.name), join(folder, below, entry.name)];
    if (entry.isDirectory()) return Object.entries(snapshot(folder, path));
    return [[path, entry.isFile() ? `${lstatSync(full).mode} ${readFileSync(full, "latin1")}` : readlinkSync(full)]];
  });
  return Object.fromEntries(entries);
}

interface Options extends Partial<GateOptions> {
  /** The steps of each worker, by the text of its task. Without them no Pi starts, and the test edits the worktree. */
  readonly workers?: Readonly<Record<string, readonly Step[]>>;
  /** Another program in the place of Pi. */
  readonly pi?: BrokerOptions["pi"];
  readonly answer?: (question: Question) => boolean | Promise<boolean>;
}

/** A repository, a real gate and a broker, all removed when the test ends. */
export async function setUp({ workers, answer, pi: other, ...options }: Options = {}) {
  const machine = createFixture();
  const provider = await startProvider({ models: { worker: scriptedWorker(workers ?? {}) } });
  const home = prepareHome(join(machine.root, "pi"), { provider });
  const env = { ...home.env, ...machine.env };
  const questions: Question[] = [];
  const ask: GateOptions["ask"] = async (question) => {
    questions.push(question);
    const kind = (await answer?.(question)) ? "allow-once" : "deny-once";
    return { choice: question.choices.find((choice) => choice.kind === kind) as Question["choices"][0] };
  };
  const gate = await createGate({
    host: { adapter: piCall },
    workspace: machine.project,
    mode: "acceptEdits",
    env,
    ask: answer && ask,
    ...options,
  });
  const pi: BrokerOptions["pi"] = other ?? (workers ? [process.execPath, PI_CLI] : ["true"]);
  const open = () => createBroker({ gate, agentDir: home.agentDir, env, pi });
  const broker = open();
  onTestFinished(async () => {
    await broker.interrupt("the test is over");
    provider.close();
    machine.remove();
  });

  async function start(request: object, means = MEANS, author: "user" | "agent" = "agent") {
    const task = await broker.start(await broker.propose(request, means), author);
    const worktree = worktreeOf(task);
    return { ...task, worktree, has: (path: string) => existsSync(join(worktree, path)) };
  }
  async function finish(request: object = { task: "edit" }, means = MEANS) {
    const task = await start(request, means);
    await broker.ended(task.id);
    return { ...task, ...(await broker.find(task.id)) };
  }
  return {
    ...machine,
    env,
    agentDir: home.agentDir,
    gate,
    broker,
    open,
    provider,
    questions,
    start,
    finish,
    text: (path: string) => readFileSync(join(machine.project, path), "utf8"),
    has: (path: string) => existsSync(join(machine.project, path)),
    rules: (...rules: object[]) =>
      writeTree(machine.home, { ".piexis/rules.jsonl": rules.map((rule) => JSON.stringify(rule)).join("\n") }),
    /** The tool results that the last worker has been given. */
    results: () =>
      (provider.requests.at(-1)?.messages ?? [])
        .filter(({ role }) => role === "tool")
        .map(({ content }) => String(content)),
  };
}
