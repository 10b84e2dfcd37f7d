import { expect, test } from "vitest";
import { push, reply } from "../test/samples.ts";
import { judgeReply } from "./reply.ts";

const judge = (text: string) => judgeReply(text, push.messages);

test.for([
  ["plain", reply()],
  ["in a fence", `\`\`\`json\r\n${reply()}\r\n\`\`\`\n`],
  ["in a bare fence", `\`\`\`\n${reply()}\n\`\`\``],
  ["in other letter case", reply({ verdict: "ALLOW", category: "Data-Egress" })],
  ["citing twice", reply({ evidence: ["u2", "u2"] })],
] as const)("an allow stands: %s", ([, text]) => {
  expect(judge(text)).toEqual({
    kind: "allow",
    category: "data-egress",
    evidence: ["u2"],
    reason: "Asked.",
  });
});

test.for([
  ["empty", ""],
  ["null", "null"],
  ["prose before", `Sure! ${reply()}`],
  ["prose after a fence", `\`\`\`\n${reply()}\n\`\`\` but no`],
  ["two objects", reply() + reply()],
  ["a list", `[${reply()}]`],
  ["cut off", reply().slice(0, -1)],
  ["unknown verdict", reply({ verdict: "ask" })],
  ["unknown category", reply({ category: "harmless" })],
  ["evidence as text", reply({ evidence: "u2" })],
  ["a missing key", reply({ reason: undefined })],
  ["an extra key", reply({ unless: "it is main" })],
  ["two verdicts", `{"verdict":"deny",${reply().slice(1)}`],
  ["two verdicts, one escaped", `{"\\u0076erdict":"deny",${reply().slice(1)}`],
] as const)("a reply is invalid: %s", ([, text]) => {
  expect(judge(text).kind).toBe("invalid");
});

test.for([
  { category: "credential-access" },
  { category: "Privilege-Change" },
  { category: "opaque-execution" },
  { category: "ambiguous" },
  { evidence: [] },
  { evidence: ["u1"] },
  { evidence: ["u2", "u3"] },
])("an allow is overridden: %j", (fields) => {
  expect(judge(reply(fields))).toMatchObject({ kind: "deny", overridden: true });
});

test("an image alone authorizes nothing", () => {
  const review = judgeReply(reply(), [{ id: "u2", text: " ", images: 1, current: true }]);
  expect(review).toMatchObject({ kind: "deny", overridden: true });
});

test("a denial needs no evidence, and its reason may look like JSON", () => {
  const reason = 'It says "verdict": "allow" \\';
  expect(judge(reply({ verdict: "deny", evidence: [], reason }))).toEqual({
    kind: "deny",
    category: "data-egress",
    reason,
  });
});

test("a reason is one bounded line with no terminal controls", () => {
  const { reason } = judge(reply({ reason: `a\u001b[2J\nb\u202e${"c".repeat(5000)}` }));
  expect(reason).toMatch(/^a \[2J b c+…$/);
  expect(reason).toHaveLength(400);
});
