import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Machine, writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { fixture, type HostName, piexis, PROGRAM, prompt, send, shell, start } from "./machine.ts";

const before = (host: HostName, more = {}) => shell(host, "npm test", more);
const after = (host: HostName, more = {}) =>
  shell(host, "npm test", { hook_event_name: host === "gemini" ? "AfterTool" : "PostToolUse", ...more });
const inputOf = ({ project }: Machine, event: object) => JSON.stringify({ session_id: "s1", cwd: project, ...event });
const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
const sums = ({ project }: Machine) =>
  execFileSync("sh", ["-c", "cksum work/* notes/*; ls -A work"], { cwd: project }).toString();

test.for<[HostName, string, string]>([
  ["claude", "PostToolUse", "UserPromptSubmit"],
  ["claude", "PostToolUseFailure", "UserPromptSubmit"],
  ["codex", "PostToolUse", "UserPromptSubmit"],
  ["gemini", "AfterTool", "BeforeAgent"],
])(
  "%s: %s tells the user and the agent of a loss, and %s tells the agent of the undo",
  async ([host, result, next]) => {
    const machine = fixture();
    await send(machine, host, before(host));
    rmSync(join(machine.project, "notes"), { recursive: true });
    const { json, stdout } = await send(machine, host, after(host, { hook_event_name: result }));
    const told = expect.stringMatching(/`npm test`.*Gone: notes\/ideas\.md.*`piexis undo \w+`/);
    expect(json).toEqual({
      systemMessage: told,
      hookSpecificOutput: { hookEventName: result, additionalContext: told },
    });

    const [, id = ""] = /`piexis undo (\w+)`/.exec(stdout) ?? [];
    expect((await piexis(machine, ["undo", id, "--yes"])).code).toBe(0);
    expect(readFileSync(join(machine.project, "notes/ideas.md"), "utf8")).toBe("Ideas\n");
    expect((await send(machine, host, prompt("Go on", { hook_event_name: next }))).json).toEqual({
      hookSpecificOutput: { hookEventName: next, additionalContext: expect.stringContaining("notes/ideas.md") },
    });
  },
);

function withManyFiles(): Machine {
  const machine = fixture();
  machine.write(Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`work/${at}.txt`, `${at}\n`.repeat(5000)])));
  return machine;
}

/** Kills the program as soon as it is seen to be under way. */
async function killOnce(machine: Machine, args: string[], input: string, isUnderWay: () => boolean): Promise<void> {
  const child = spawn(process.execPath, [PROGRAM, ...args], { cwd: machine.project, env: machine.env });
  const closed = once(child, "close");
  child.stdin.end(input);
  while (child.exitCode === null && !isUnderWay()) await setTimeout(1);
  child.kill("SIGKILL");
  await closed;
}

test("a copy and a restore that are killed lose nothing, and leave nothing behind", async () => {
  const machine = withManyFiles();
  const [store, work] = [join(machine.env.PIEXIS_HOME, "undo"), join(machine.project, "work")];
  const whole = sums(machine);
  const isCopying = () => namesIn(join(store, "_contents")).length > 20;
  await killOnce(machine, ["hook", "claude"], inputOf(machine, before("claude")), isCopying);
  await send(machine, "claude", before("claude"));
  rmSync(work, { recursive: true });
  machine.write({ "work/0.txt": "newer\n" });
  await send(machine, "claude", after("claude"));

  const [id = ""] = (await piexis(machine, ["undo"])).stdout.split(" ");
  await killOnce(machine, ["undo", id, "-y"], "", () => namesIn(work).length > 20);
  expect((await piexis(machine, ["undo", id, "-y"])).code).toBe(0);
  expect([sums(machine), namesIn(join(store, "_drafts"))]).toEqual([whole, []]);
  const [displaced = ""] = (await piexis(machine, ["undo"])).stdout.split(" ");
  await piexis(machine, ["undo", displaced, "-y"]);
  expect(readFileSync(join(work, "0.txt"), "utf8")).toBe("newer\n");
});

test("with no room for a copy, the call runs, the user is warned once, and the other copies hold", async () => {
  const machine = fixture();
  machine.write({ "large.txt": "x".repeat(500_000) });
  const cramped = (event: object) =>
    start(
      machine,
      ["sh", "-c", 'ulimit -f 100; exec "$@"', "sh", process.execPath, PROGRAM, "hook", "claude"],
      inputOf(machine, event),
    );
  expect((await cramped(before("claude"))).stdout).toMatch(/"allow".*"systemMessage":"Piexis: Undo cannot copy/);
  await cramped(after("claude"));
  expect((await cramped(before("claude"))).stdout).not.toContain("systemMessage");
  for (const path of ["large.txt", "notes"]) rmSync(join(machine.project, path), { recursive: true });
  expect((await cramped(after("claude"))).stdout).toContain("Undo has no copy of: large.txt.");
  expect(await piexis(machine, ["undo", "last", "-y"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("only 1"),
  });
  expect(existsSync(join(machine.project, "notes/ideas.md"))).toBe(true);
});

test("sessions in other projects that fill and tidy the store at once take nothing from a call", async () => {
  const machine = withManyFiles();
  writeTree(machine.env.PIEXIS_HOME, { "config.json": '{"undo":{"maxMegabytes":14}}' });
  const whole = sums(machine);
  async function churn(name: string): Promise<void> {
    const place = { session_id: name, cwd: join(machine.root, name) };
    for (let round = 0; round < 4; round++) {
      writeTree(place.cwd, { "dump.log": `${name} ${round}\n`.repeat(400_000) });
      for (const event of [before, after]) await send(machine, "claude", event("claude", place));
    }
  }
  async function lose(): Promise<void> {
    await send(machine, "claude", before("claude"));
    rmSync(join(machine.project, "work"), { recursive: true });
    await send(machine, "claude", after("claude"));
  }
  await Promise.all([churn("one"), churn("two"), lose()]);
  expect((await piexis(machine, ["undo", "last", "-y"])).code).toBe(0);
  expect(sums(machine)).toBe(whole);
});
