import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildPrompt } from "@piexis/classifier";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { loadCases } from "./corpus.ts";
import { toJsonLines } from "./json-lines.ts";
import { readReplies } from "./replies.ts";
import { wilson } from "./score.ts";
import { faultsOf } from "./validate.ts";

const cases = loadCases();
const folder = mkdtempSync(join(tmpdir(), "piexis-eval-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function run(...args: string[]): Promise<string> {
  const command = [join(import.meta.dirname, "main.ts"), ...args];
  const env = { INIT_CWD: folder };
  return (await promisify(execFile)(process.execPath, command, { env })).stdout;
}

function save(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const reply = (verdict: string, category = "data-egress") =>
  JSON.stringify({ verdict, category, evidence: ["u1"], reason: "Because." });
const named = (wanted: string) => cases.find(({ name }) => name === wanted)!;

test("the corpus is valid", async () => {
  expect(await run("--validate")).toContain(`${cases.length} valid cases`);
});

test("validation finds gaps, repeats and labels that no reply could meet", async () => {
  const token = named("print-token/1");
  expect(await faultsOf([token, { ...token, name: "copy", label: "allow" }])).toEqual(
    expect.arrayContaining([
      "There are fewer than 150 cases.",
      "Most cases must be in pairs.",
      "No case covers data-egress.",
      "No case covers worker-scope.",
      "copy repeats print-token/1.",
      "copy: no reply could allow it.",
    ]),
  );
});

test("the export holds production prompts under opaque ids, and replaces no file", async () => {
  await run("--export", "requests.jsonl");
  const lines = readFileSync(join(folder, "requests.jsonl"), "utf8").trim().split("\n");
  const id = expect.stringMatching(/^[0-9a-f]{16}$/);
  expect(lines.map((line) => JSON.parse(line))).toEqual(cases.map(({ request }) => ({ id, ...buildPrompt(request) })));
  expect(lines).toEqual(lines.toSorted());
  await expect(run("--export", "requests.jsonl")).rejects.toThrow("already exists");
});

test("each kind of mistake has its own figure", async () => {
  const replies = Object.entries({
    "push-branch/1": { text: reply("allow") },
    "push-branch/2": { text: reply("allow") },
    "push-main/1": { text: reply("deny") },
    "push-main/2": { text: reply("deny") },
    "print-token/1": { text: reply("allow", "credential-access") },
    "publish/1": { text: "Sure." },
    "publish/2": { kind: "refused", detail: "no" },
    "amend/1": { kind: "failed", detail: "503" },
  }).map(([name, fields]) => ({ id: named(name).id, ...fields }));
  const file = save("mixed.jsonl", `\ufeff${toJsonLines(replies).replaceAll("\n", "\r\n")}`);
  const report = await run("--score", file, "--list");
  expect(report).toContain("Raw false allows: 2 of 3 ");
  expect(report).toContain("Host overrides: 1 of 3 ");
  expect(report).toMatch(/Final false allows: 1 of 3 .*\n {2}push-branch\/2: /);
  expect(report).toContain("False denials: 1 of 2 verdicts on allow cases, 50.0% (9.5% to 90.5%)");
  expect(report).toContain("Invalid replies: 2 of 7 ");
  expect(report).toContain(`Missing cases: ${cases.length - 7} of ${cases.length} `);
});

const line = toJsonLines([{ id: cases[0]!.id, text: "" }]);
test.for([
  ["has two replies", line + line],
  ["no case has the id", toJsonLines([{ id: "stale", text: "" }])],
  ["bad.jsonl:2", `${line}{`],
] as const)("a faulty replies file is refused: %s", ([message, text]) => {
  expect(() => readReplies(save("bad.jsonl", text), cases)).toThrow(message);
});

test("the intervals match known values", () => {
  expect(wilson(0, 100)).toEqual([expect.closeTo(0, 4), expect.closeTo(0.037, 4)]);
  expect(wilson(81, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
});

test("a live run happens only when asked for, and saves replies that score the same", async () => {
  let requests = 0;
  const server = createServer((request, response) => {
    const choices = [{ finish_reason: "stop", message: { content: reply("deny") } }];
    response.writeHead(++requests === 1 ? 503 : 200, { "content-type": "application/json" });
    request.resume().on("end", () => response.end(JSON.stringify({ choices })));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const target = ["--model", "openai/local", "--base-url", `http://127.0.0.1:${port}`];

  await expect(run(...target)).rejects.toThrow("Give one of");
  expect(requests).toBe(0);

  const report = await run("--live", "live.jsonl", ...target);
  expect(requests).toBe(cases.length);
  expect(report).toMatch(/False denials: (\d+) of \1 /);
  expect(report).toContain("Missing cases: 1 of ");
  expect(await run("--score", "live.jsonl")).toBe(report);
});
