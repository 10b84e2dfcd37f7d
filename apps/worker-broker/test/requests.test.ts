import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { MEANS, setUp } from "./support.ts";

test("a request past a limit is refused, never cut", async () => {
  const { broker } = await setUp();
  const paths = (length: number) => Array.from({ length }, (_, index) => `src/${index}`);
  const refused: [object, string][] = [
    [{ task: " " }, "Say what the task is"],
    [{ task: "x".repeat(10_000), brief: { constraints: ["y".repeat(10_001)] } }, "20,001 characters"],
    [{ task: "x", paths: paths(33) }, "at most 32 paths"],
    [{ task: "x", paths: [] }, "at least one path"],
    [{ task: "x", paths: ["src/../.."] }, "outside the project"],
    [{ task: "x", paths: ["~/.ssh"] }, "outside the project"],
    [{ task: "x", paths: ["src/**"] }, "Patterns are not supported"],
    [{ task: "x", brief: { approved: true } }, "approved"],
    [{ task: "x", model: "other/large" }, "background.models"],
  ];
  for (const [request, message] of refused) await expect(broker.propose(request, MEANS)).rejects.toThrow(message);
  expect((await broker.propose({ task: "x".repeat(20_000), paths: paths(32) }, MEANS)).task).toHaveLength(20_000);
});

test("a worker gets a listed model, and no tool beyond its parent's", async () => {
  const { broker, home, project } = await setUp();
  writeTree(home, { ".piexis/config.json": '{"background":{"models":["other/small"]}}' });
  const propose = (request: object, means: object) => broker.propose({ task: "x", ...request }, { ...MEANS, ...means });

  expect((await propose({}, {})).model).toBe("scripted/worker");
  expect((await propose({ model: "other/small" }, {})).model).toBe("other/small");
  expect((await propose({}, {})).tools).not.toContain("bash");
  expect((await propose({ paths: [project] }, { bash: true })).tools).toContain("bash");
  expect((await propose({ paths: ["src"] }, { bash: true })).tools).not.toContain("bash");
  expect((await propose({}, { bash: true, tools: ["read"] })).tools).toEqual(["read"]);
});

test("it warns of a dirty checkout, and says when there is no commit or no repository", async () => {
  const { broker, git, project } = await setUp();
  const details = async () => (await broker.propose({ task: "x" }, MEANS)).details.join();
  expect(await details()).toContain("uncommitted changes");
  git("add", ".");
  git("commit", "-qm", "Save");
  expect(await details()).not.toContain("uncommitted changes");
  git("switch", "-q", "--orphan", "empty");
  await expect(details()).rejects.toThrow("no commit yet");
  rmSync(join(project, ".git"), { recursive: true });
  await expect(details()).rejects.toThrow("needs a Git repository");
});

test("two brokers share one list, and a damaged list is reported and kept", async () => {
  const { broker, open, agentDir, git } = await setUp();
  const proposal = await broker.propose({ task: "x" }, MEANS);
  await Promise.all([broker, open()].map(async (one) => one.ended((await one.start(proposal, "agent")).id)));
  // The program that stands in for Pi loads no guard.
  const failed = { status: "failed", why: "The worker's guard did not load." };
  expect(await broker.list()).toMatchObject([failed, failed]);

  const folder = join(agentDir, "piexis/tasks");
  const file = join(folder, readdirSync(folder).join());
  writeFileSync(file, "{ damaged");
  await expect(broker.start(proposal, "agent")).rejects.toThrow("damaged or from a newer version");
  expect([readFileSync(file, "utf8"), git("worktree", "list").trim().split("\n").length]).toEqual(["{ damaged", 3]);
});
