import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMachine, type Tree, writeTree } from "@piexis/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { openStore, parseRule, type Rule } from "../src/index.ts";

function load(own: Tree, repository: Tree = {}, prepare?: (piexisHome: string) => void) {
  const { project, home, env, remove } = createMachine();
  onTestFinished(remove);
  writeTree(env.PIEXIS_HOME, own);
  writeTree(join(project, ".pi"), repository);
  prepare?.(env.PIEXIS_HOME);
  return openStore({ piexisHome: env.PIEXIS_HOME, project, home }).load();
}

const DENY: Rule = { action: "deny", effect: "read", path: "secrets/**" };
const deny = JSON.stringify(DENY);

describe("a deny reads as the clean one does", () => {
  const TYPED = [
    deny.replace("deny", "Deny"),
    deny.replace("read", "READ").replace("action", "Action").replace("path", "PATH"),
    deny.replace("deny", " deny\u00A0").replace("path", "path\u200B"),
    deny.replace(/"(.*?)"/g, "“$1”"),
    deny.replace(/"(.*?)"/g, "„$1“"),
    deny.replace('**"', "**”"),
    deny.replace('"read"', '"read”'),
    deny.replaceAll('"', "'"),
    deny.replace(/"(.*?)"/g, "‘$1’"),
    deny.replace(/"(\w+)":/g, "$1: "),
    deny.replaceAll(":", ":\u00A0").replace("{", "\u200B{"),
    JSON.stringify(DENY, null, 2),
    JSON.stringify(DENY, null, "\t").replaceAll("\n", " // it's {so}\r\n"),
    JSON.stringify(DENY, null, 2).replace("\n}", ", # why\n}"),
  ];
  test.for(TYPED)("%j, in every file that holds rules", async (text) => {
    const { rules, profiles, problems } = await load(
      { "rules.jsonl": text, "learned.jsonl": `[\n${text},\n]`, "profiles/mine.json": `{"Rules": [${text}]}` },
      { "piexis-rules.jsonl": `\uFEFF${text}\r\n` },
    );
    expect(problems).toEqual([]);
    const all = [...rules, ...profiles.mine!.rules];
    expect(all.map(({ rule }) => ({ ...rule, project: undefined }))).toEqual([DENY, DENY, DENY, DENY]);
    expect(new Set(all.map(({ id }) => id)).size).toBe(1);
  });

  test("in UTF-16", async () => {
    const save = (home: string) => writeFileSync(join(home, "rules.jsonl"), `\uFEFF${deny}\r\n`, "utf16le");
    expect(await load({ "config.json": "{}" }, {}, save)).toMatchObject({ rules: [{ rule: DENY }], problems: [] });
  });

  test("each rule of a list has its own line, and text keeps its quotes and braces", async () => {
    const other = { action: "ask", path: "**/*.{a,b}", reason: "Use “this”, not 'that' // or }" };
    const { rules } = await load({ "rules.jsonl": JSON.stringify([other, DENY], null, 2) });
    expect(rules).toMatchObject([
      { rule: other, line: 2 },
      { rule: DENY, line: 7 },
    ]);
  });
});

test.for([
  '{"action":"Allow","command":"npm *"}',
  '{"Action":"allow","command":"npm *"}',
  '{"action":"allow","Command":"npm *"}',
  '{"action":"allow","comand":"npm *"}',
  '{"action":"allow","host":" a.test"}',
  "{“action”:“allow”,“command”:“npm *”}",
  '{"action":"allow",\n"command":"npm *"',
])("the allow %j is reported, allows nothing and holds nothing", async (text) => {
  expect(await load({ "rules.jsonl": text })).toMatchObject({ rules: [], problems: [{ line: 1, mayHideDeny: false }] });
});

test.for<[string, Omit<Rule, "action">[] | undefined]>([
  ['{"action":"deny","effect":"read","pth":"a/**"}', [{ effect: "read", path: "a/**" }]],
  ['{"action":"deny","paths":["a/**","b"]}', [{ path: "a/**" }, { path: "b" }]],
  ['{"action":"deny","effect":"read","file":"a/**"}', [{ effect: "read" }]],
  ['{"action":"deny","effect":"read","path":"a","Path":"b"}', [{ effect: "read" }]],
  ['{"action":"block","efefct":"read","path":"a"}', [{ effect: "read", path: "a" }]],
  ['{"action":"deny","effect":"read","path":"caf\uFFFD/**"}', [{ effect: "read" }]],
  ['{"action":"deny" "command":"npm *"', [{ command: "npm *" }]],
  ['{"action":"deny","tool":"Read(./a/**)"}', [{}]],
  ['{"deny":"a/**"}', [{}]],
  ['{"action":"deny","path":"a","path":"b"}', undefined],
  ['{"action":"deny","effect":"read","path":"sec', undefined],
  ["deny read secrets/**", undefined],
])("%s may have meant %j", async ([text, suspects]) => {
  const [problem] = (await load({ "rules.jsonl": text })).problems;
  expect(problem?.mayHideDeny).toBe(true);
  expect(problem?.suspects).toEqual(suspects?.map((conditions) => ({ action: "ask", ...conditions })));
});

test("a file of rubbish is read only so far, and may have denied any read", async () => {
  const { problems } = await load({}, { "piexis-rules.jsonl": "{".repeat(1_000_000) });
  expect(problems).toHaveLength(201);
  expect(problems.at(-1)).toEqual({
    file: expect.any(String),
    line: 1,
    cause: expect.stringContaining("the rest was not read"),
    mayHideDeny: true,
  });
});

describe("settings", () => {
  test("are read in any case and quotes", async () => {
    const text = `{\n“Mode”: 'Plan', # mine\nlearn_denials: true, "profile": "Locked ", "Undo": {"MaxDays": 1}}`;
    const { config, problems } = await load({ "config.json": text });
    expect(problems).toEqual([]);
    expect(config).toMatchObject({ mode: "plan", learnDenials: true, profile: "locked", undo: { maxDays: 1 } });
  });

  test.for<[string, Rule[] | undefined]>([
    ['{"profle":"mine"}', [DENY]],
    ['{"profile":"locked","lernDenials":true}', []],
    [`{"rules":[${deny}]}`, undefined],
  ])("%s may have denied %j", async ([text, suspects]) => {
    const { problems } = await load({ "config.json": text, "profiles/mine.json": `{"rules":[${deny}]}` });
    expect(problems.map((problem) => problem.suspects)).toEqual([suspects]);
  });
});

test.for<[Rule, string]>([
  [{ action: "deny", level: "floor" }, "matches every call"],
  [{ action: "ask", project: "/a", level: "local" }, "matches every call"],
  [{ action: "deny", effect: "read", host: "a.test" }, "matches nothing"],
  [{ action: "deny", effect: "send", path: "a/**" }, "matches nothing"],
])("%j is refused as a new rule, and a stored one stands and is reported", async ([rule, words]) => {
  await expect(parseRule(rule)).rejects.toThrow(words);
  expect(await load({ "rules.jsonl": JSON.stringify(rule) })).toMatchObject({
    rules: [{ rule }],
    problems: [{ cause: expect.stringContaining(words), mayHideDeny: false }],
  });
});
