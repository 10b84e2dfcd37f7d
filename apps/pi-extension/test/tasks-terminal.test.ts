import { expect, test } from "vitest";
import { pause, scriptedWorker } from "@piexis/testing";
import { setUp } from "./support.ts";
import { needTmux, openPi } from "./terminal.ts";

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

test("a Pi in a terminal that inherited a dead session's mark says how to go on", async () => {
  const machine = setUp();
  const PIEXIS_PARENT = JSON.stringify({ address: `${machine.root}/gone`, pid: 1, clamps: [] });
  const env = { ...machine.env, PIEXIS_PARENT, PIEXIS_PARENT_TOKEN: "token" };
  const pi = await openPi({ ...machine, env });
  expect(await pi.waitFor("cannot be reached")).toContain("\n env -u PIEXIS_PARENT -u PIEXIS_PARENT_TOKEN pi");
});
