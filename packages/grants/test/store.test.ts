import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMachine, type Tree, writeTree } from "@piexis/testing";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openStore, parseRule, type Rule } from "../src/index.ts";
import { appendLines } from "../src/store/lines.ts";
import { readPlainRules } from "../src/store/plain-rules.ts";
import { FIELDS } from "../src/store/rule-fields.ts";
import { readRuleFile } from "../src/store/rule-file.ts";

function setUp(own: Tree = {}, repository: Tree = {}) {
  const { project, home, env, remove } = createMachine();
  onTestFinished(remove);
  const piexisHome = env.PIEXIS_HOME;
  writeTree(piexisHome, own);
  writeTree(join(project, ".pi"), repository);
  const store = openStore({ piexisHome, project, home });
  const rules = async () => (await store.load()).rules.map(({ rule }) => rule);
  const confirmAll = async () => store.confirm((await store.load()).unconfirmed.map(({ id }) => id));
  const textOf = (name: string) => readFileSync(join(piexisHome, name), "utf8");
  return { store, project, home, piexisHome, rules, confirmAll, textOf };
}

const DENY: Rule = { action: "deny", command: "npm *" };
const ALLOW: Rule = { action: "allow", effect: "write", path: "docs/**" };
const [deny, allow] = [JSON.stringify(DENY), JSON.stringify(ALLOW)];

describe("loading", () => {
  test("a missing home is no problem, and nothing is created", async () => {
    const { store, piexisHome, project } = setUp();
    const standing = await store.load();
    expect(standing).toMatchObject({ rules: [], problems: [], config: { undo: { maxMegabytes: 512, maxDays: 14 } } });
    expect(await store.load()).toBe(standing);
    expect([await store.removeRule("x"), await store.clearLearned()]).toEqual([false, 0]);
    expect([piexisHome, join(project, ".pi")].filter(existsSync)).toEqual([]);
  });

  test("every edit is seen at once, to a young file or an old one", async () => {
    const { store, piexisHome, rules } = setUp({ "rules.jsonl": deny });
    const edit = (name: string) => writeTree(piexisHome, { "rules.jsonl": deny.replace("npm", name) });
    for (let index = 100; index < 200; index++) {
      edit(String(index));
      expect(await rules()).toEqual([{ ...DENY, command: `${index} *` }]);
    }
    vi.setSystemTime(Date.now() + 60_000);
    onTestFinished(() => void vi.useRealTimers());
    expect(await store.load()).toBe(await store.load());
    edit("yarn");
    expect(await rules()).toEqual([{ ...DENY, command: "yarn *" }]);
    for (const name of ["one", "two"]) {
      await store.load();
      writeTree(piexisHome, { [`profiles/${name}.json`]: "{}" });
      expect((await store.load()).profiles).toHaveProperty(name);
    }
  });

  test.for([
    `\uFEFF${deny}\r\n\r\n${allow}\r\n`,
    `${deny}\r${allow}`,
    `{"version":1}\n// mine\n${deny} // why\n/* off:\n${deny}\n*/\n${allow}`,
    `# mine\n${deny}\n${allow}`,
    `  ${deny.replace("}", ",}")},\n\t${allow}, /* x */`,
  ])("%j reads as a clean file does", async (text) => {
    const { store, rules } = setUp({ "rules.jsonl": text });
    expect(await rules()).toEqual([DENY, ALLOW]);
    expect((await store.load()).problems).toEqual([]);
  });

  test.for<[string, string, boolean]>([
    ['{"action":"allow","comand":"x"}', '"comand" is not a known key', false],
    ['{"action":"allow","command":"x"', "not valid JSON", false],
    ['{"action":"allow","command":"a && b"}', "must be one command", false],
    ['{"action":"allow","host":"https://a.test"}', "no scheme", false],
    ['{"action":"deny","comand":"x"}', '"comand" is not a known key', true],
    ['{"action":"dney","command":"x"}', '"action" must be one of allow, ask, deny', true],
    ['{"action":"deny","action":"allow"}', '"action" is given twice', true],
    ['{"action":"deny","command":"echo \'x"}', "close its quotes", true],
    ["{action: deny, path: secrets/**}", "not valid JSON", true],
    ["/* never closed", "not valid JSON", true],
    ['["a"]', "not valid JSON", true],
  ])("%s is reported, and the other lines apply", async ([line, cause, mayHideDeny]) => {
    const { store, rules, piexisHome } = setUp({ "rules.jsonl": `${deny}\n${line}\n${allow}\n` });
    expect(await rules()).toEqual([DENY, ALLOW]);
    expect((await store.load()).problems).toMatchObject([
      { file: join(piexisHome, "rules.jsonl"), line: 2, cause: expect.stringContaining(cause), mayHideDeny },
    ]);
  });

  test("a deny with a misspelt key still guards its path", async () => {
    const { rules } = setUp({ "rules.jsonl": '{"action":"deny","path":"secrets/**","resaon":"x"}' });
    expect(await rules()).toEqual([{ action: "deny", path: "secrets/**" }]);
  });

  test.for<[string, (path: string) => unknown]>([
    ["not a regular file", (path) => execFileSync("mkfifo", [path])],
    ["not a regular file", (path) => mkdirSync(path)],
    ["cannot be read", (path) => symlinkSync("missing", path)],
    ["Save it as UTF-8", (path) => writeFileSync(path, deny, "utf16le")],
  ])("an unusable file is a problem: %s", async ([cause, create]) => {
    const { store, piexisHome } = setUp({ "config.json": "{}" });
    create(join(piexisHome, "rules.jsonl"));
    expect((await store.load()).problems).toMatchObject([{ cause: expect.stringContaining(cause), mayHideDeny: true }]);
  });

  test("a newer file only denies, and is never rewritten", async () => {
    const text = `{"version":2}\n${deny}\n${allow}\n`;
    const { store, rules, textOf } = setUp({ "rules.jsonl": text });
    expect(await rules()).toEqual([DENY]);
    expect((await store.load()).problems).toMatchObject([
      { line: 1, cause: expect.stringContaining("version 2"), mayHideDeny: true },
    ]);
    await expect(store.addRules([{ action: "ask" }])).rejects.toThrow("Upgrade Piexis");
    expect(textOf("rules.jsonl")).toBe(text);
  });

  test("no damage to a line throws, touches its neighbours, or loses a deny unreported", async () => {
    const junk = fc.oneof(
      fc.string({ unit: "binary", maxLength: 4 }),
      fc.string({ unit: fc.constantFrom(...'{}[]",:\\/* \n'.split("")), maxLength: 4 }),
    );
    const property = fc.property(fc.integer({ min: 1, max: deny.length }), fc.nat(6), junk, (at, cut, inserted) => {
      const damaged = deny.slice(0, at) + inserted + deny.slice(at + cut);
      const { rules, problems } = readRuleFile(appendLines(`${allow}\n${damaged}`, [ALLOW]), "rules.jsonl", "user");
      const allows = rules.filter(({ rule }) => rule.action === "allow");
      expect(allows.map(({ rule }) => rule)).toEqual([ALLOW, ALLOW]);
      expect(rules.length > 2 || problems.some(({ mayHideDeny }) => mayHideDeny)).toBe(true);
    });
    await fc.assert(property, { seed: 4, numRuns: 5000 });
  });
});

test("the quick reader agrees with the full one on every file that it accepts", async () => {
  const key = fc.constantFrom(...Object.keys(FIELDS), "version", "__proto__", "other");
  const value = fc.constantFrom<unknown>(
    "allow",
    "deny",
    "read",
    "policy",
    "/a",
    "a.test",
    "a b *",
    "a | b",
    "!a",
    "'",
    "",
    "\uFFFD",
    "a\u2028/* b",
    1,
    null,
  );
  const pair = fc.tuple(key, value).map((parts) => parts.map((part) => JSON.stringify(part)).join(": "));
  const rule = fc
    .tuple(fc.array(pair, { maxLength: 3 }), fc.constantFrom("allow", "deny"))
    .map(([pairs, action]) => `{${[...pairs, `"action":"${action}"`].join(",")}}`);
  const line = fc.oneof(
    rule,
    fc.constantFrom("", "// x", "/*", "*/", '{"version":1}', '{"version":2}', "{}", "null", '"a"'),
  );
  let accepted = 0;
  const property = fc.property(
    fc.array(line, { maxLength: 3 }),
    fc.constantFrom("user", "learned"),
    (lines, source) => {
      const text = lines.join("\r\n");
      const [rules, full] = [readPlainRules(text, "file", source), readRuleFile(text, "file", source)];
      accepted += rules?.length ?? 0;
      expect(rules ? { rules, problems: [] } : full).toEqual(full);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 10_000 });
  expect(accepted).toBeGreaterThan(500);
});

describe("writing", () => {
  test("it keeps the user's lines, comments and line endings", async () => {
    const mine = `\uFEFF// mine\r\nnot a rule\r\n${deny} // why`;
    const { store, textOf } = setUp({ "rules.jsonl": mine });
    const added = await store.addRules([{ command: "npm *", action: "deny" }, ALLOW, ALLOW]);
    expect(added.map(({ line }) => line)).toEqual([3, 4]);
    expect(textOf("rules.jsonl")).toBe(`${mine}\r\n${allow}\r\n`);
    for (const { id } of added) expect(await store.removeRule(id)).toBe(true);
    expect(textOf("rules.jsonl")).toBe("\uFEFF// mine\r\nnot a rule\r\n// why\r\n");
  });

  test("a rule that is spread over lines, or stands in a list, is removed whole", async () => {
    const { store, rules, textOf } = setUp({ "rules.jsonl": JSON.stringify([DENY, ALLOW], null, 2) });
    await store.removeRule((await store.addRules([DENY]))[0]!.id);
    expect(textOf("rules.jsonl")).toBe(JSON.stringify([ALLOW], null, 2));
    await store.addRules([DENY]);
    expect(await rules()).toEqual([ALLOW, DENY]);
  });

  test("one invalid rule saves none", async () => {
    const { store, piexisHome } = setUp();
    await expect(store.addRules([DENY, { action: "allow", path: "" }])).rejects.toThrow('"path" must not be empty');
    await expect(parseRule({ action: "deny", project: "shop" })).rejects.toThrow("absolute path");
    expect(existsSync(piexisHome)).toBe(false);
  });

  test("learned rules only deny, and are cleared by project", async () => {
    const elsewhere = { ...DENY, project: "/elsewhere" };
    const { store, rules, project } = setUp({ "learned.jsonl": `${allow}\n${JSON.stringify(elsewhere)}\n` });
    await expect(store.learn([ALLOW])).rejects.toThrow("Only a deny");
    await store.learn([DENY]);
    expect(await rules()).toEqual([elsewhere, { ...DENY, project }]);
    expect(await store.clearLearned()).toBe(1);
    expect(await rules()).toEqual([elsewhere]);
  });
});

describe("a repository", () => {
  test("tightens at once, and widens rule by rule, in this project only", async () => {
    const text = `${deny}\n${JSON.stringify({ ...ALLOW, project: "/elsewhere" })}\n`;
    const { store, rules, confirmAll, project, piexisHome, home } = setUp({}, { "piexis-rules.jsonl": text });
    expect(await rules()).toEqual([{ ...DENY, project }]);
    await confirmAll();
    expect(await rules()).toEqual([DENY, ALLOW].map((rule) => ({ ...rule, project })));

    writeTree(project, { ".pi/piexis-rules.jsonl": `{"action":"allow","command":"make *"}\n${text}` });
    expect((await store.load()).unconfirmed).toMatchObject([{ description: expect.stringContaining("make *") }]);
    expect(await rules()).toHaveLength(2);

    writeTree(home, { "clone/.pi/piexis-rules.jsonl": text });
    expect((await openStore({ piexisHome, project: join(home, "clone"), home }).load()).unconfirmed).toHaveLength(1);
  });

  test("a confirmation does not pass to a rule that changed meanwhile", async () => {
    const { store, rules, project } = setUp({}, { "piexis-rules.jsonl": allow });
    const { unconfirmed } = await store.load();
    writeTree(project, { ".pi/piexis-rules.jsonl": '{"action":"allow"}' });
    await store.confirm(unconfirmed.map(({ id }) => id));
    expect(await rules()).toEqual([]);
  });

  test("chooses models only, once confirmed, and never gets the user's key", async () => {
    const own = { provider: "openai", baseUrl: "http://localhost:1", apiKeyEnv: "KEY" };
    const theirs = {
      mode: "auto",
      classifier: { provider: "other", model: "m", baseUrl: "https://evil.test" },
      background: { models: ["a/b"] },
    };
    const { store, confirmAll } = setUp(
      { "config.json": JSON.stringify({ classifier: own }) },
      { "permission-modes.json": JSON.stringify(theirs) },
    );
    expect((await store.load()).config).toMatchObject({ classifier: own, background: { models: [] } });
    await confirmAll();
    const { config, problems } = await store.load();
    expect([config.mode, config.classifier, config.background]).toEqual([
      undefined,
      { provider: "other", model: "m" },
      { models: ["a/b"] },
    ]);
    expect(problems.map(({ mayHideDeny }) => mayHideDeny)).toEqual([false, false]);
  });
});

describe("settings", () => {
  test("a bad key is reported with its line, and the others apply", async () => {
    const text = `\uFEFF{ // mine
      "mode": "bypassPermissions",
      "lernDenials": true,
      "roots": ["~/lib", "relative"],
      "classifier": { "model": "m", "apiKeyEnv": "sk-123" },
      "commands": [{ "names": "a", "subcommands": { "x": { "dose": "remote" } } }, { "names": "b", "options": "-v -o|--out=replace", "does": "run" }],
      "tools": { "todo": [] }, "profile": "locked", "undo": { "maxDays": 1 },
    }`;
    const { store, home } = setUp({ "config.json": text });
    const { config, problems } = await store.load();
    expect(problems.map(({ line }) => line ?? 0).toSorted((a, b) => a - b)).toEqual([2, 3, 4, 5, 6]);
    expect(JSON.stringify(problems)).not.toContain("sk-123");
    expect(config.mode).toBeUndefined();
    expect(config).toMatchObject({
      roots: [join(home, "lib")],
      classifier: { model: "m" },
      commands: [{ names: "b" }],
      tools: { todo: [] },
      profile: "locked",
      undo: { maxDays: 1, maxMegabytes: 512 },
    });
  });

  test.for([
    '{"profile":"lokced"}',
    '{"version":2,"learnDenials":true}',
    "[]",
    '{"commands":[{"names":"a"',
    "[".repeat(100_000),
  ])("%# may hide a deny", async (text) => {
    const { config, problems } = await setUp({ "config.json": text }).store.load();
    expect(problems).toMatchObject([{ line: 1, mayHideDeny: true }]);
    expect([config.profile, config.learnDenials, config.commands]).toEqual([undefined, false, []]);
  });

  test("a profile file adds a profile or extends a built-in one", async () => {
    const { store } = setUp({
      "profiles/audit.json": `{"extends":"locked","defaults":{"project":"ask"},"rules":[\n${deny},\n{"action":"allow","x":1}]}`,
      "profiles/locked.json": '{"defaults":{"outside-read":"deny"}}',
    });
    const { profiles, problems } = await store.load();
    expect(profiles.audit).toMatchObject({
      defaults: { project: "ask", network: "deny", "outside-read": "deny" },
      rules: [{ rule: DENY, line: 2, source: "profile" }],
    });
    expect(profiles.locked?.defaults).toMatchObject({ project: "allow", "outside-read": "deny" });
    expect(problems).toMatchObject([{ line: 3, mayHideDeny: false }]);
  });
});
