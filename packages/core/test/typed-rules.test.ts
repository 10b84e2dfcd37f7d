import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { bash, openGate, read, write } from "./harness.ts";

const [NFC, NFD] = ["caf\u00E9", "cafe\u0301"];
const denyReading = (path: string, more = {}) => ({ action: "deny", effect: "read", path, ...more });

test.for<[string, string]>([
  [" secrets/** ", "secrets"],
  ["secrets/ **", "secrets"],
  ["secrets/**\u200B", "secrets"],
  ["my\u00A0secrets/**", "my secrets"],
  ["my\u00A0secrets/**", "my\u00A0secrets"],
  ["“secrets/**”", "secrets"],
  ["secrets/**,", "secrets"],
  ["secrets／＊＊\0", "secrets"],
  ["/secrets/**", "secrets"],
  ["/etc/shop-keys/", "etc/shop-keys"],
  ["Secrets/**", "secrets"],
  ["secrets\\**", "secrets"],
  [".\\config\\keys\\", "config/keys"],
  ["config\new/**", "config/new"],
  [`${NFC}/**`, NFD],
  [`${NFD}/**`, NFC],
  [`**/${NFD}/**`, NFD],
  [`**/${NFC}/*.txt`, `a/${NFD}`],
])("denying reads of %j guards %j, and nothing else", async ([path, folder]) => {
  const { verdict } = await openGate({ rules: [denyReading(path)], files: { [`${folder}/a.txt`]: "text\n" } });
  const calls = [read(`${folder}/a.txt`), `cat '${folder}/a.txt'`, "rg text", "cat README.md", "rg x src", "npm test"];
  const verdicts = [];
  for (const call of calls) verdicts.push(await verdict(call));
  expect(verdicts).toEqual(["deny", "deny", "deny", "allow", "allow", "ask"]);
});

test("the other conditions of a deny are read past their slips too", async () => {
  const rules = [
    { action: "deny", tool: "read ", path: "docs/**" },
    { action: "deny", command: "Git log –oneline" },
    { action: "deny", command: `grep “${NFD} noir” *` },
    denyReading("$HOME/Documents/**"),
    denyReading("src/**", { project: "~/../../workspace/project " }),
  ];
  const { verdict } = await openGate({ rules });
  const calls = [
    read("docs/guide.md"),
    "git log --oneline",
    `grep '${NFC} noir' README.md`,
    "cat ~/Documents/thesis.md",
  ];
  for (const call of [...calls, "cat src/util.ts"]) expect(await verdict(call)).toBe("deny");
  expect(await verdict("git log")).toBe("allow");
});

test("a deny follows a link whose name is in the other Unicode form", async () => {
  const { verdict, project } = await openGate({ rules: [denyReading(`${NFC}/**`)] });
  symlinkSync("docs", join(project, NFD));
  expect(await verdict("cat docs/guide.md")).toBe("deny");
});

test.for(["/etc/**", "//secrets/**", "/nowhere/**", "docs/**"])("denying %s leaves look-alikes alone", async (path) => {
  const files = { "etc/a": "", "secrets/a": "", "Docs/a": "" };
  const { verdict } = await openGate({ rules: [denyReading(path)], files });
  expect(await verdict("cat etc/a secrets/a Docs/a")).toBe("allow");
  expect(await verdict("git log -p")).toBe(path === "docs/**" ? "deny" : "allow");
});

test.for([" notes/**", "/notes/**", "Notes/**", "notes\\**", `notes/${NFD}`])(
  "allowing %j allows only what it says",
  async (path) => {
    const { verdict } = await openGate({ rules: [{ action: "allow", effect: "write", path }] });
    expect(await verdict(write(`notes/${NFC}`))).toBe("ask");
  },
);

test.for<[string, string, string]>([
  ['{"action":"deny","effect":"read","pth":"docs/**"}', '"pth" is not a known key', "allow"],
  ['{"action":"block","path":"/docs/**"}', '"action" must be one of', "allow"],
  ['{"action":"deny","effect":"read","path":"do', "not valid JSON", "ask"],
  ["never read docs", "not valid JSON", "ask"],
])("%s holds the reads that it may have meant, and says why", async ([line, cause, others]) => {
  const { gate, env, verdict } = await openGate({ mode: "auto" });
  writeTree(env.PIEXIS_HOME, { "rules.jsonl": `\n${line}\n` });
  const decision = await gate.decide(read("docs/guide.md"));
  expect(decision).toMatchObject({ verdict: "ask", reason: expect.stringContaining(cause) });
  expect(decision.reason).toContain("rules.jsonl:2");
  expect([await verdict("rg x"), await verdict("rg x -g '*.ts'"), await verdict("ls")]).toEqual([
    "ask",
    others,
    "allow",
  ]);
});

test("a damaged profile holds reads only while it is chosen", async () => {
  const { gate, env, verdict } = await openGate();
  writeTree(env.PIEXIS_HOME, { "profiles/mine.json": '{"rules": [{"action": "deny", "path": docs/**}]}' });
  expect(await verdict("cat docs/guide.md")).toBe("allow");
  gate.observe({ type: "profile", profile: "mine" });
  expect(await verdict("cat docs/guide.md")).toBe("ask");
});

test("a stored deny that has only a level still denies everything, and says why", async () => {
  const { gate } = await openGate({ rules: [{ action: "deny", level: "floor" }] });
  const { verdict, reason } = await gate.decide(bash("ls"));
  expect([verdict, reason]).toEqual(["deny", expect.stringContaining('rules.jsonl:1: "level" narrows only an allow')]);
});
