import { createFixture, restoreStored } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "../src/index.ts";

function open() {
  const machine = createFixture();
  onTestFinished(machine.remove);
  restoreStored(machine, "0.1.0-home");
  const { project, home, env } = machine;
  return { project, home, store: openStore({ piexisHome: env.PIEXIS_HOME, project, home }) };
}

test("the rules of 0.1.0 open whole, under their ids", async () => {
  const { store, project } = open();
  const { rules, problems } = await store.load();
  expect(problems).toEqual([]);
  expect(rules.map(({ source, rule }) => [source, rule])).toEqual([
    ["user", { action: "deny", effect: "read", path: "data/**", reason: "Customer records." }],
    ["user", { action: "ask", command: "npm run lint *", danger: "Slow." }],
    ["user", { action: "allow", command: "shopctl report", project, level: "consequential" }],
    ["user", { action: "deny", command: "git push origin feature/login", project, level: "consequential" }],
    ["repository", { action: "allow", command: "shopctl status *", project }],
    ["learned", { action: "deny", call: expect.any(String), project, reason: expect.stringContaining("twice") }],
  ]);
  expect(rules.slice(0, 2).map(({ id }) => id)).toEqual(["05a43b14", "ac4d98ca"]);
  expect(await store.removeRule("05a43b14")).toBe(true);
  expect(await store.clearLearned()).toBe(1);
});

test("its configuration opens whole, and what was confirmed stays so", async () => {
  const { store, home } = open();
  const { config, profiles, unconfirmed } = await store.load();
  expect(config).toMatchObject({
    mode: "acceptEdits",
    profile: "team",
    roots: [`${home}/other-project`],
    learnDenials: true,
    classifier: { provider: "openai", model: "small", timeoutMs: 9000, apiKeyEnv: "REVIEW_KEY" },
    tools: { view_image: [{ effect: "read", path: "file" }] },
    commands: [{ names: "stock", subcommands: { count: "nothing", ship: { does: "remote" } } }],
    mutedWarnings: ["force-push"],
    undo: { maxDays: 30 },
    background: { models: ["openai/small"] },
  });
  expect(profiles.team).toMatchObject({ defaults: { commit: "ask" }, rules: [{ rule: { command: "yarn *" } }] });
  expect(unconfirmed).toMatchObject([{ description: expect.stringContaining("shopctl purge") }]);
});
