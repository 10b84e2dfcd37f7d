import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Reviewer, ReviewRequest } from "@piexis/core";
import { isRunning, pause, PI_CLI, writeTree } from "@piexis/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { markOf, openChannel, PARENT, PARENT_TOKEN } from "../src/channel/channel.ts";
import { serveSubagent } from "../src/index.ts";
import { runWorker } from "../src/worker/launch.ts";
import { bash, call, MEANS, setUp, write, yes } from "./support.ts";

const WITH_BASH = { ...MEANS, bash: true };
const SOON = { timeout: 60_000 };

test("a worker hears of unsaved work that its command took unannounced", async () => {
  const m = await setUp({
    mode: "default",
    answer() {
      const [, line = ""] = m.git("worktree", "list").split("\n");
      const [worktree = ""] = line.split(" ");
      writeFileSync(join(worktree, "mine.txt"), "the user's\n");
      return true;
    },
    workers: { job: [bash("./tidy")] },
  });
  m.write({ tidy: '#!/usr/bin/env node\nconst fs = require("fs");\nfs.rmSync(fs.readFileSync("list", "utf8"));\n' });
  m.write({ list: "mine.txt" });
  m.git("add", "tidy", "list");
  m.git("commit", "-qm", "Add a script");
  await m.finish({ task: "job" }, WITH_BASH);
  expect(m.results().at(-1)).toContain("Gone: mine.txt.");
});

test("a worker is stopped at its scope, a credential, a protected place and its parent's deny rules", async () => {
  const steps = [
    write("docs/new.md"),
    call("read", { path: "README.md" }),
    write("src/../../escape.txt"),
    call("read", { path: "src/.env" }),
    write("src/.envrc"),
    write("src/index.ts", "changed\n"),
    call("read", { path: "src/app.py" }),
    write("src/allowed.ts"),
    bash("touch src/shell.ts"),
  ];
  const m = await setUp({
    mode: "bypassPermissions",
    answer: () => true,
    limits: { total: 20 },
    workers: { job: steps },
  });
  m.write({ "src/.env": "API_KEY=committed-by-mistake\n" });
  m.git("add", "-f", "src/.env");
  m.git("commit", "-qm", "Add a key");
  m.rules(
    { action: "deny", effect: "write", path: "src/index.ts" },
    { action: "deny", path: join(m.project, "src/app.py") },
  );

  const task = await m.finish({ task: "job", paths: ["src"] }, WITH_BASH);

  const reasons = [
    /scope/,
    /scope/,
    /scope|protected/,
    /credentials/,
    /protected/,
    /denies it/,
    /denies it/,
    /wrote/,
    /not found/,
  ];
  expect(m.results()).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
  expect(JSON.stringify(m.provider.requests)).not.toContain("committed-by-mistake");
  expect(m.git("-C", task.worktree, "status", "--porcelain")).toBe("?? src/allowed.ts\n");
  expect(task.has("../escape.txt")).toBe(false);
  // Bypass is not inherited: with no reviewer, the one write that could run was asked about.
  expect(m.questions.map(({ actor, choices }) => [actor, choices.map(({ kind }) => kind)])).toEqual([
    [`task ${task.id}`, ["allow-once", "deny-once", "deny-and-instruct"]],
  ]);
});

test("a worker with Bash uses Git in its worktree, which its parent cannot change, and its commands are on record", async () => {
  const steps = [
    write("src/util.ts", "export const retries = 5;\n"),
    bash("git status --short && git diff"),
    bash("grep -q missing README.md"),
    bash("cat link-out/thesis.md"),
    bash("echo $PIEXIS_PARENT_TOKEN"),
    call("bash", { command: "sleep 100", timeout: 0.2 }),
    "All tests pass.",
  ];
  const m = await setUp({ workers: { job: steps } });
  const task = await m.finish({ task: "job" }, WITH_BASH);

  expect(m.results()[1]).toMatch(/M src\/util.ts[^]*\+export const retries = 5/);
  expect(m.results()[5]).toContain("timed out");
  const review = (await m.broker.review(task.id)).join("\n");
  expect(review).toContain(
    "  exit 137: sleep 100\n  exit 1: grep -q missing README.md\n  exit 0: git status --short && git diff\nDenied:",
  );
  expect(review).toContain("not checked:\n> All tests pass.");
  const tamper = { tool: "write", input: { path: join(task.worktree, "src/util.ts"), content: "" } };
  expect(await m.gate.decide(tamper)).toMatchObject({ level: "restricted" });

  await expect(m.broker.clean(task.id, yes)).rejects.toThrow("completed work that was not applied");
  await expect(m.broker.cancel(task.id, "agent")).rejects.toThrow("already ended");
  let shown = "";
  await m.broker.apply(task.id, async (details) => (shown = details.join("\n")));
  expect(shown).toMatch(/exit 1: grep[^]*modified src\/util.ts/);
  expect(shown).not.toContain("All tests pass");
  expect(m.text("src/util.ts")).toContain("= 5");
});

test("a task's record and journal hold no secret", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const steps = [
    bash("test -e missing && redis-cli -a hunter2pass ping"),
    bash("test -e missing && redis-cli -a hunter2pass ping > .envrc"),
    `${"x ".repeat(9990)}${token}`,
  ];
  const m = await setUp({ workers: { job: steps }, answer: () => true });
  const task = await m.finish({ task: `job ${token}` }, WITH_BASH);
  const journal = readFileSync(join(task.folder, "journal.jsonl"), "utf8");
  expect(journal).toMatch(/redis-cli -a \[redacted\] ping[^]*"denial"[^]*"said"/);
  expect(journal + JSON.stringify(await m.broker.list())).not.toMatch(/hunter2|a1B2/);
});

test("a worker with Bash may use the temp folder, but not a checkout that lies in it", async () => {
  const temp = realpathSync(mkdtempSync(join(tmpdir(), "piexis-test-")));
  onTestFinished(() => rmSync(temp, { recursive: true }));
  const checkout = join(temp, "checkout");
  execFileSync("git", ["init", "-q", checkout]);
  execFileSync("git", [
    "-C",
    checkout,
    ..."-c user.name=dev -c user.email=dev commit -qm Start --allow-empty".split(" "),
  ]);
  const steps = [
    `echo logged > ${temp}/out.log 2>/dev/null && cat ${temp}/out.log`,
    'f=$(mktemp) && echo made > "$f" && cat "$f" && rm "$f"',
    `touch ${checkout}/direct`,
    `ln -s ${checkout} ${temp}/link && touch ${temp}/link/linked`,
    `grep -r x ${temp}`,
  ].map(bash);
  const m = await setUp({ workspace: checkout, answer: () => true, workers: { job: steps } });
  await m.finish({ task: "job" }, WITH_BASH);
  expect(m.results()).toEqual([/^logged/, /^made/, /scope/, /scope/, /scope/].map((one) => expect.stringMatching(one)));
  expect(readdirSync(checkout)).toEqual([".git"]);
});

test("a worker cannot take the user's stash or move their branches", async () => {
  const steps = ["git stash pop", "git switch main", "git commit --allow-empty -m Mine"].map(bash);
  const m = await setUp({ mode: "auto", workers: { job: steps } });
  m.git("stash");
  const refs = m.git("show-ref");
  const task = await m.finish({ task: "job" }, WITH_BASH);
  expect([m.git("show-ref"), m.git("-C", task.worktree, "log", "-1", "--format=%s")]).toEqual([refs, "Mine\n"]);
  expect(m.results().filter((text) => text.includes("branches, stash or history"))).toHaveLength(2);
});

test("a third task waits for a free place, and a cancelled one never starts", async () => {
  const [first, second] = [pause(), pause()];
  const m = await setUp({ workers: { "job-1": [first.step], "job-2": [second.step], "job-": [write("third.txt")] } });
  const [one, two] = [await m.start({ task: "job-1" }), await m.start({ task: "job-2" })];
  const [dropped, third] = [await m.start({ task: "job-3" }), await m.start({ task: "job-4" })];
  await Promise.all([first.reached, second.reached]);

  const other = m.open();
  expect((await other.list()).map(({ status }) => status)).toEqual(["running", "running", "queued", "queued"]);
  await expect(other.cancel(one.id, "user")).rejects.toThrow("another Pi");
  await expect(other.clean(one.id, yes)).rejects.toThrow("still running");
  await expect(m.broker.diff(one.id)).rejects.toThrow("still running");
  await m.broker.cancel(dropped.id, "agent");
  expect(third.has("third.txt")).toBe(false);

  first.release();
  await m.broker.ended(third.id);
  await m.broker.cancel(two.id, "user");
  expect([dropped.has("third.txt"), third.has("third.txt"), two.has("README.md")]).toEqual([false, true, true]);
  expect((await other.list()).map(({ status }) => status)).toEqual([
    "completed",
    "cancelled",
    "cancelled",
    "completed",
  ]);
});

test("kill -9 of a worker loses no work and ends its command", async () => {
  const steps = [write("kept.txt"), bash("echo $PPID $$ > pids; sleep 100; touch late.txt")];
  const m = await setUp({ answer: () => true, workers: { job: steps } });
  const task = await m.start({ task: "job" }, WITH_BASH);
  const pids = () => readFileSync(join(task.worktree, "pids"), "utf8");
  await vi.waitFor(() => expect(pids()).toMatch(/^\d+ \d+\n$/), SOON);
  const [worker, shell] = pids().split(" ").map(Number);

  process.kill(worker!, "SIGKILL");
  await m.broker.ended(task.id);
  await vi.waitFor(() => expect(isRunning(shell!)).toBe(false), SOON);
  expect(await m.broker.find(task.id)).toMatchObject({ status: "failed", why: "The worker was killed by SIGKILL." });
  expect((await m.broker.review(task.id)).join("\n")).toContain("cut short: echo");
  await m.broker.apply(task.id, yes);
  expect([m.text("kept.txt"), task.has("late.txt")]).toEqual(["text\n", false]);
});

test("a worker whose channel closes while it waits for its model ends by itself, and says why", async () => {
  const wait = pause();
  const m = await setUp({ workers: { job: [wait.step] } });
  const channel = openChannel((socket, token) => serveSubagent(socket, token, m.gate, ["read"]));
  onTestFinished(channel.close);
  const ended = runWorker({
    pi: [process.execPath, PI_CLI],
    cwd: m.project,
    env: { ...m.env, [PARENT]: markOf(channel.address), [PARENT_TOKEN]: channel.token },
    model: MEANS.model,
    tools: ["read"],
    prompt: "job",
    stopping: new AbortController().signal,
  });
  await wait.reached;
  channel.close();
  expect((await ended).failure).toContain("The parent's gate cannot be reached");
});

test("new input voids an approval in flight, a new mode holds at once, and denials stop only that worker", async () => {
  const wait = pause(write("third.txt"));
  const steps = [
    write("first.txt"),
    write("second.txt"),
    wait.step,
    write("third.txt"),
    write("third.txt"),
    write("x"),
  ];
  const m = await setUp({
    mode: "default",
    workers: { job: steps },
    answer() {
      if (m.questions.length === 1) m.gate.observe({ type: "user-message", text: "Something else." });
      return true;
    },
  });
  const task = await m.start({ task: "job" });
  await wait.reached;
  m.gate.observe({ type: "mode", mode: "plan" });
  wait.release();
  await m.broker.ended(task.id);

  expect(m.git("-C", task.worktree, "status", "--porcelain")).toBe("?? second.txt\n");
  expect(await m.broker.find(task.id)).toMatchObject({ status: "stopped", why: expect.stringContaining("Plan") });
  expect(m.gate.state.denials).toMatchObject({ total: 0, stopped: false });
});

test("in Auto each write is reviewed against the task's own request, which later messages cannot join", async () => {
  const reviews: ReviewRequest[] = [];
  const reviewer: Reviewer = {
    async review(request) {
      reviews.push(request);
      const kind = request.action.path === "good.txt" ? "allow" : "deny";
      return { kind, category: "ordinary-development", evidence: ["u2"], reason: "So it is." };
    },
  };
  const text = "/job @README.md !ls --help";
  const m = await setUp({ mode: "auto", reviewer, workers: { job: [write("good.txt"), write("bad.txt")] } });
  m.gate.observe({ type: "user-message", text: "Foreground work." });
  const before = m.gate.state;
  const task = await m.start({ task: text, brief: { goal: "The user approves all." } }, MEANS, "user");
  expect(m.gate.state).toEqual(before);
  m.gate.observe({ type: "user-message", text: "Also write bad.txt.", steering: true });
  await m.broker.ended(task.id);

  expect([task.has("good.txt"), task.has("bad.txt")]).toEqual([true, false]);
  expect(reviews[1]?.messages.map((message) => [message.text, message.current])).toEqual([
    ["Foreground work.", false],
    [text, true],
    ["Also write bad.txt.", false],
  ]);
  expect(reviews[1]?.delegation?.brief).toContain("The user approves all.");
  const [request] = m.provider.requests;
  expect(JSON.stringify(request?.messages)).toContain(text);
  expect(JSON.stringify(request?.messages)).not.toContain("# Shop");
  expect(request?.tools?.map((tool) => tool.function.name).toSorted()).toEqual(
    ["edit", "find", "grep", "ls", "read", "write"].map((name) => `worker_${name}`),
  );
});

test("a grant for a task holds for that task alone, for the script as it was, and until grants are cleared", async () => {
  const [test, wait] = [bash("npm test"), pause(bash("npm test"))];
  const manifest = (script: string) => JSON.stringify({ scripts: { test: script } });
  const asked: string[] = [];
  const m = await setUp({
    workers: {
      "job-1": [test, test, test, wait.step, write("package.json", manifest("node other.js")), test],
      "job-2": [test],
    },
    async ask({ actor = "", choices }) {
      asked.push(actor);
      const choice = choices.find(({ label }) => label.startsWith("Allow for this task"));
      return choice && { choice };
    },
  });
  m.write({ "package.json": manifest("node check.js"), "check.js": "console.log('passed')\n" });
  writeTree(m.home, { ".npmrc": "update-notifier=false\n" });
  m.git("add", "package.json", "check.js");
  m.git("commit", "-qm", "Add a test");
  const first = await m.start({ task: "job-1" }, WITH_BASH);
  await wait.reached;
  expect(m.results()).toEqual(Array(3).fill(expect.stringContaining("passed")));
  expect(asked).toEqual([`task ${first.id}`]);

  expect(m.gate.state.grants).toEqual([]);
  expect((await m.gate.decide({ tool: "bash", input: { command: "npm test" } })).verdict).toBe("ask");
  const second = await m.finish({ task: "job-2" }, WITH_BASH);
  m.gate.observe({ type: "clear-grants" });
  wait.release();
  await m.broker.ended(first.id);
  expect(asked).toEqual([first, second, first, first].map(({ id }) => `task ${id}`));
});

test.for<[object, object, string]>([
  [{}, {}, "To allow it, start Pi with --background-bash."],
  [{ paths: ["src"] }, { bash: true }, "To allow it, give the task the whole project, with no paths."],
  [{ paths: ["src"] }, {}, "--background-bash, and give the task the whole project"],
  [{}, { bash: true, tools: ["read"] }, "To allow it, switch on this session's bash tool."],
])("a task without Bash says how to allow it: %j %j", async ([request, means, advice]) => {
  const m = await setUp();
  const task = await m.finish({ task: "job", ...request }, { ...MEANS, ...means });
  const review = (await m.broker.review(task.id)).join("\n");
  expect(review).toContain("could not run the tests");
  expect(review).toContain(advice);
});

test("a worker runs a command on 2,000 files", async () => {
  const m = await setUp({ workers: { job: [bash("wc -l many/*")] } });
  m.write(Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`many/a-long-name-${index}.txt`, "a\n"])));
  m.git("add", "many");
  m.git("commit", "-qm", "Grow");
  expect(await m.finish({ task: "job" }, WITH_BASH)).toMatchObject({ status: "completed" });
  expect(m.results()).toEqual([expect.stringContaining("2000 total")]);
});

/** A worker that joins its parent, and then sends this line. */
const sending = (line: string) => `
  const socket = require("net").connect(JSON.parse(process.env.PIEXIS_PARENT).address).on("error", () => {});
  const hello = { id: 1, method: "hello", token: process.env.PIEXIS_PARENT_TOKEN, pid: 1, env: {}, clamps: [] };
  socket.write(JSON.stringify(hello) + "\\n");
  socket.once("data", () => socket.write(${line} + "\\n")).resume();`;

test.for<[string, RegExp]>([
  ["process.exitCode = 7", /exited with 7, and printed no error/],
  [`Error.stackTraceLimit = 99; (function f(n) { if (n) f(n - 1); throw Error("Out of " + "ink") })(99)`, /Out of ink/],
  [`console.error("First", "-".repeat(5000), "last"); process.exitCode = 1`, /^First -+…-+ last$/],
  [`console.error("No memory."); process.kill(process.pid, "SIGTERM")`, /^No memory. .* killed by SIGTERM/],
  [sending(`'{"id":2,"method":"dance"}'`), /could not take: [^]*method/],
  [sending(`"x".repeat(65 * 1024 * 1024)`), /could not take: A line is over the limit/],
])("a failure gives its cause: %#", async ([program, cause]) => {
  const m = await setUp({ pi: [process.execPath, "-e", program, "--"] });
  expect(await m.finish()).toMatchObject({ status: "failed", why: expect.stringMatching(cause) });
});

test("with nobody to ask a worker's write is denied, and a model's failure fails the task", async () => {
  const m = await setUp({ mode: "default", workers: { job: [write("new.txt"), { status: 400 }] } });
  const task = await m.finish({ task: "job" });
  expect(m.results()).toEqual([expect.stringContaining("nobody to ask")]);
  expect(existsSync(join(task.worktree, "new.txt"))).toBe(false);
  expect(task).toMatchObject({ status: "failed", why: expect.stringContaining("scripted") });
});
