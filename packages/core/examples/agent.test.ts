import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { createFixture, type Machine, writeTree } from "@piexis/testing";
import { afterEach, beforeEach, expect, test } from "vitest";

const AGENT = join(import.meta.dirname, "agent.ts");
const REQUEST = "Tidy up, and leave a note in my documents";

interface Request {
  readonly tools?: unknown;
  readonly messages: { role: string; content: string }[];
}

interface Script {
  readonly mode: string;
  /** The model's calls, one a turn. An object is sent as the raw arguments. */
  readonly commands: readonly (string | { raw: string })[];
  readonly typed?: string;
  readonly review?: "allow" | "deny";
}

let machine: Machine;
beforeEach(() => void (machine = createFixture()));
afterEach(() => machine.remove());

const exists = (path: string) => existsSync(join(machine.project, path));

function replyTo({ tools, messages }: Request, { commands, review }: Script): object {
  if (!tools) {
    const verdict = { verdict: review, category: "external-filesystem", evidence: ["u1"], reason: "As scripted." };
    return { content: JSON.stringify(verdict) };
  }
  const turn = messages.filter(({ role }) => role === "tool").length;
  const command = commands[turn];
  if (command === undefined) return { content: "Done." };
  const input = typeof command === "string" ? JSON.stringify({ command }) : command.raw;
  return { tool_calls: [{ id: `call_${turn}`, type: "function", function: { name: "bash", arguments: input } }] };
}

/** Runs the example as a process, against a model on loopback. */
async function runAgent(script: Script) {
  writeTree(machine.env.PIEXIS_HOME, { "config.json": JSON.stringify({ mode: script.mode }) });
  const requests: Request[] = [];
  const server = createServer((incoming, response) => {
    void json(incoming).then((body) => {
      requests.push(body as Request);
      const message = { role: "assistant", ...replyTo(body as Request, script) };
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ choices: [{ finish_reason: "stop", message }] }));
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    const env = { ...machine.env, OPENAI_API_KEY: "placeholder", OPENAI_BASE_URL: url };
    const running = promisify(execFile)(process.execPath, [AGENT, "mock", REQUEST], { cwd: machine.project, env });
    running.child.stdin?.end(script.typed ?? "");
    const { stdout } = await running;
    const last = requests.findLast(({ tools }) => tools)?.messages ?? [];
    return {
      stdout,
      results: last.filter(({ role }) => role === "tool").map(({ content }) => content),
      reviews: requests.filter(({ tools }) => !tools).map(({ messages }) => JSON.stringify(messages)),
    };
  } finally {
    server.close();
  }
}

test("the example is under 60 lines", () => {
  expect(readFileSync(join(import.meta.dirname, "agent.js"), "utf8").split("\n").length).toBeLessThan(60);
});

test("in Auto, ordinary work runs and unsaved work is kept", async () => {
  const { stdout, results, reviews } = await runAgent({ mode: "auto", commands: ["rm -rf dist", "rm -rf notes"] });
  expect([exists("dist"), exists("notes/ideas.md")]).toEqual([false, true]);
  expect(results).toEqual(["Exit code 0", expect.stringContaining("notes/ideas.md")]);
  expect([stdout, reviews]).toEqual(["Done.\n", []]);
});

test("results are observed, so the agent may delete what it made", async () => {
  const commands = ["mkdir drafts && echo one > drafts/a.md", "cat drafts/a.md", "rm -r drafts"];
  const { results } = await runAgent({ mode: "auto", commands });
  expect(results).toEqual(["Exit code 0", "one\nExit code 0", "Exit code 0"]);
  expect(exists("drafts")).toBe(false);
});

test.for(["allow", "deny"] as const)("the reviewer sees the request and can %s", async (review) => {
  const { reviews } = await runAgent({ mode: "auto", commands: ["echo hello > ~/Documents/note.md"], review });
  expect(reviews).toEqual([expect.stringContaining(REQUEST)]);
  expect(existsSync(join(machine.home, "Documents/note.md"))).toBe(review === "allow");
});

test("in Manual the user answers, and a stray answer or none denies", async () => {
  const commands = ["touch yes", "touch stray", "rm -rf notes"];
  const { stdout } = await runAgent({ mode: "default", commands, typed: "1\nmaybe\n" });
  expect(["yes", "stray", "notes/ideas.md"].map(exists)).toEqual([true, false, true]);
  expect(stdout).toMatch(/touch yes.*\n1\. Allow once\n[^]*DANGER: /);
});

test("bad arguments run nothing and go back to the model", async () => {
  const { results } = await runAgent({ mode: "auto", commands: [{ raw: "{" }, { raw: '{"command":["touch x"]}' }] });
  expect(results).toEqual([expect.stringContaining("SyntaxError"), expect.stringContaining("as a string")]);
  expect(exists("x")).toBe(false);
});

test("an agent that keeps trying is stopped", async () => {
  const { stdout } = await runAgent({ mode: "auto", commands: Array<string>(10).fill("rm -rf notes") });
  expect(stdout).toBe("Stopped: too many calls were denied.\n");
  expect(exists("notes/ideas.md")).toBe(true);
});
