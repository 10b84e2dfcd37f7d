import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { jsonLines, openMachine } from "./program.ts";

const DENY = '{"action":"deny","command":"ls *"}\n';

test("a rule is added once, takes effect, and is removed", () => {
  const { piexis, project } = openMachine();
  const add = ["rules", "add", "deny", "--command", "ls *", "--reason", "Use tree."];
  const { stdout } = piexis(add);
  const id = stdout.slice(0, 8);
  expect(stdout).toBe(`${id}  deny  \`ls *\` in ${project}: Use tree.\n`);
  expect(piexis(add)).toEqual({ code: 0, stdout, stderr: "piexis: That rule exists already.\n" });
  expect(piexis(["check", "--", "ls"]).stdout).toContain(`Rule ${id} denies it: Use tree.`);
  expect(piexis(["rules", "remove", id]).code).toBe(0);
  expect(piexis(["rules"]).stdout).toBe("There are no rules.\n");
  expect(piexis(["rules", "remove", id])).toMatchObject({ code: 1, stderr: expect.stringContaining("no rule") });
  expect(jsonLines(piexis(["log", "--json"]).stdout)).toMatchObject([
    { change: expect.stringContaining(`added ${id}`) },
    { change: `removed ${id}` },
  ]);
});

test("--everywhere leaves the project out", () => {
  const { piexis } = openMachine();
  const { stdout } = piexis(["rules", "add", "ask", "--tool", "mcp__*", "--everywhere", "--json"]);
  expect(jsonLines(stdout)).toEqual([expect.objectContaining({ rule: { action: "ask", tool: "mcp__*" } })]);
});

test.for<[string[], string]>([
  [["add", "allow", "npm test"], "--command 'npm test'"],
  [["add", "allow", "--reason", "npm test"], "Say what the rule matches"],
  [["add", "permit", "--command", "ls"], 'piexis: That is not a valid rule. "action" must be one of'],
  [["add", "deny", "--level", "floor"], "narrows only an allow"],
  [["add", "ask", "--command", "git *", "--level", "floor"], "narrows only an allow"],
  [["add", "allow", "--level", "floor"], "No allow reaches the floor level"],
  [["add", "ask", "--command", "npm *", "--class", "policy"], "Only a deny has a class"],
  [["add", "deny", "--effect", "send", "--path", "secrets/**"], "matches nothing"],
  [["add", '{"action":'], "That is not valid JSON"],
  [["delete", "x"], "Choose from list, add, remove, check"],
])("%j is bad usage, and saves nothing", ([args, message]) => {
  const { piexis, home } = openMachine();
  expect(piexis(["rules", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(home)).not.toContain(".piexis");
});

test("check names the line of each problem", () => {
  const { piexis, env } = openMachine();
  writeTree(env.PIEXIS_HOME, { "rules.jsonl": `${DENY}{"action":"deny",\n`, "config.json": '{\n"mdoe": "auto"}' });
  const { code, stdout } = piexis(["rules", "check"]);
  expect(code).toBe(1);
  expect(stdout).toContain("rules.jsonl:2: It is not valid JSON");
  expect(stdout).toContain('config.json:2: "mdoe" is not a known key');
  expect(stdout).toContain("1 rule, 2 problems.");
});

test("files in UTF-16 read as they would in UTF-8", () => {
  const { piexis, env } = openMachine();
  mkdirSync(env.PIEXIS_HOME);
  writeFileSync(`${env.PIEXIS_HOME}/rules.jsonl`, `\uFEFF${DENY}`, "utf16le");
  writeFileSync(`${env.PIEXIS_HOME}/config.json`, Buffer.from('\uFEFF{"mode":"plan"}\r\n', "utf16le").swap16());
  expect(piexis(["check", "--", "ls"])).toMatchObject({
    stderr: "",
    stdout: expect.stringMatching(/^deny \(read, in Plan mode\)/),
  });
});

test("a write that is cut short leaves the file as it was, and a later one works", () => {
  const { piexis, env } = openMachine();
  writeTree(env.PIEXIS_HOME, { "rules.jsonl": DENY });
  const add = ["rules", "add", "deny", "--tool", "x"];
  expect(piexis(add, { after: "ulimit -c 0; ulimit -f 0" }).code).not.toBe(0);
  expect(readFileSync(`${env.PIEXIS_HOME}/rules.jsonl`, "utf8")).toBe(DENY);
  expect(piexis(add).code).toBe(0);
  expect(readdirSync(env.PIEXIS_HOME).toSorted()).toEqual(["audit.jsonl", "rules.jsonl"]);
});
