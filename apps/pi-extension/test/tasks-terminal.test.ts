import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { isRunning, pause, REPOSITORY, scriptedWorker } from "@piexis/testing";
import { setUp } from "./support.ts";
import { commitTests, killerAt } from "./tasks.ts";
import { needTmux, openPi, READY } from "./terminal.ts";

needTmux();

test("in a terminal a task shows in the footer, asks by name, and its cancellation outlives the session", async () => {
  const machine = setUp();
  const worker = scriptedWorker({
    job: [{ name: "worker_write", args: { path: "new.txt", content: "" } }, pause().step],
  });
  const pi = await openPi(machine, { script: [worker, worker] });
  await pi.waitFor("Ready");
  await pi.type("/task job");
  await pi.press("Enter");
  await pi.waitFor("Start this background task?", "Model: scripted/agent", "→ Yes");
  await pi.choose("Yes");
  await pi.waitFor(/Allow this write call from task \w{6}/);
  await pi.choose("Allow once");
  await pi.waitFor(/tasks: \w{6} running/);
  await pi.type("/new");
  await pi.press("Enter");
  expect(await pi.waitFor("Cancelled 1 background task")).not.toContain("running");
});

type Pi = Awaited<ReturnType<typeof openPi>>;

async function send(pi: Pi, line: string): Promise<void> {
  await pi.paste(`${line} `);
  await pi.press("Enter");
}

async function start(pi: Pi): Promise<void> {
  await pi.waitFor("Ready");
  await send(pi, "/task job");
  await pi.choose("Yes");
}

test("in a terminal, key 2 allows npm test for the task, and a failure shows its cause", async () => {
  const machine = setUp();
  commitTests(machine);
  const run = { name: "worker_bash", args: { command: "npm test" } };
  const worker = scriptedWorker({ job: [run, run, run, { status: 400 }] });
  const pi = await openPi(machine, { script: Array(4).fill(worker), args: ["--background-bash"] });
  await start(pi);
  await pi.waitFor(/2.* Allow for this task: .*npm test/, READY);
  await pi.press("2");
  expect(await pi.waitFor("failed")).toContain("failed: job (400");
});

test("in a terminal an apply shows its diff in colour, and after kill -9 the next Pi offers to roll it back", async () => {
  const machine = setUp();
  const writes = ["a.txt", "src/util.ts"].map((path) => ({ name: "worker_write", args: { path, content: "fresh\n" } }));
  const pi = await openPi(machine, {
    script: Array(3).fill(scriptedWorker({ job: writes })),
    args: ["--permission-mode", "acceptEdits"],
    extensions: [REPOSITORY, machine.extension("killer", killerAt(join(machine.project, "a.txt")))],
  });
  await start(pi);
  const ended = await pi.waitFor("completed", "could not run the tests");
  const id = /Task (\w{6}) completed/.exec(ended)?.[1];
  await send(pi, "/arm");
  await pi.type("/task apply ");
  await pi.waitFor(new RegExp(`→ ${id} +completed: job`));
  await pi.press("Tab");
  await pi.waitFor(`/task apply ${id}`);
  await pi.press("Enter");
  expect(await pi.waitFor(`Apply task ${id} to your checkout?`, "-export const retries = 3;")).not.toContain('"id"');
  const painted = await pi.tmux("capture-pane", "-p", "-e");
  const colourOf = (text: string) =>
    painted
      .slice(0, painted.indexOf(text))
      .match(/\[38;[\d;]+m/g)
      ?.at(-1);
  expect(new Set(["+fresh", "-export const", "@@ "].map(colourOf)).size).toBe(3);
  const pid = Number(await pi.tmux("display-message", "-p", "#{pane_pid}"));
  await pi.choose("Allow once");
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), { timeout: 60_000 });
  expect(machine.has("a.txt")).toBe(true);

  const next = await openPi(machine);
  await next.waitFor("was cut short. Finish it, or roll it back?", "Applied (1 file): a.txt", "→ Decide later");
  await next.choose("Roll back");
  await next.waitFor("Rolled back the apply");
  expect(machine.git("status", "--porcelain")).toBe(" M src/wip.ts\n?? notes/\n");
});

test("a Pi in a terminal that inherited a dead session's mark says how to go on", async () => {
  const machine = setUp();
  const PIEXIS_PARENT = JSON.stringify({ address: `${machine.root}/gone`, pid: 1, clamps: [] });
  const env = { ...machine.env, PIEXIS_PARENT, PIEXIS_PARENT_TOKEN: "token" };
  const pi = await openPi({ ...machine, env });
  expect(await pi.waitFor("cannot be reached")).toContain("\n env -u PIEXIS_PARENT -u PIEXIS_PARENT_TOKEN pi");
});
