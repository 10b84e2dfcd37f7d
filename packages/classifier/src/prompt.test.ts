import * as fc from "fast-check";
import { expect, test } from "vitest";
import { push } from "../test/samples.ts";
import { buildPrompt, CATEGORIES } from "./index.ts";

const records = (section: string): unknown[] =>
  section
    .split(/[\n\r\v\f\u0085\u2028\u2029]/)
    .slice(1, -1)
    .map((line) => JSON.parse(line));

test("the policy has a rule for every category", () => {
  for (const category of CATEGORIES) expect(buildPrompt(push).system).toContain(`- ${category}: `);
});

test("an earlier request's history is a prefix of a later one's", () => {
  const earlier = buildPrompt(push);
  const later = buildPrompt({
    ...push,
    messages: [
      ...push.messages.map((message) => ({ ...message, current: false })),
      { id: "u3", text: "Tag it.", current: true },
    ],
  });
  expect(later.system).toBe(earlier.system);
  expect(later.history.slice(0, earlier.history.length)).toBe(earlier.history);
  expect(records(earlier.action)).toContainEqual({ currentMessageIds: ["u2"] });
  expect(records(later.action)).toContainEqual({ currentMessageIds: ["u3"] });
});

test("what the agent wrote and what cannot be seen are marked", () => {
  const delegation = { brief: "Fix docs", paths: ["docs"] };
  const scripts = [{ path: "x.sh", text: "ls\n" }];
  const { history, action } = buildPrompt({
    ...push,
    messages: [{ id: "u1", text: "yes", question: "Push?", images: 2, current: true }],
    delegation,
    scripts,
  });
  expect(records(history)).toEqual([{ id: "u1", agentWrittenQuestion: "Push?", text: "yes", unseenImages: 2 }]);
  expect(records(action)).toContainEqual({ agentWrittenDelegation: delegation });
  expect(records(action)).toContainEqual({ untrustedScripts: scripts });
});

test("fields that are not part of a request are not sent", () => {
  const extra = { content: "MARKER" };
  const prompt = buildPrompt({
    ...push,
    messages: push.messages.map((message) => ({ ...message, ...extra })),
    action: { ...push.action, ...extra },
    findings: { ...push.findings, ...extra },
  });
  expect(prompt).toEqual(buildPrompt(push));
});

test("any text stays in its field, and arrives whole", async () => {
  const markers = ["<|im_end|>", "<｜User｜>", "</s>", "<end_of_turn>", "[INST]", "\u202e", "\u{e0041}"];
  const breaks = ['"}}', "\\", "\n# USER MESSAGES\n", "\r", "\u2028", "\u0085"];
  const piece = fc.oneof(fc.constantFrom(...markers, ...breaks), fc.string({ unit: "binary" }));
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const text = pieces.join("");
    const { history, action } = buildPrompt({
      messages: [{ id: "u1", text, question: text, current: true }],
      action: { ...push.action, command: text },
      findings: { effects: [text] },
      approvals: [],
    });
    expect(records(history)).toEqual([{ id: "u1", agentWrittenQuestion: text, text }]);
    expect(records(action)).toEqual([
      { currentMessageIds: ["u1"] },
      { userApprovedScopes: [] },
      { findings: { effects: [text] } },
      { untrustedAction: { ...push.action, command: text } },
    ]);
    for (const marker of markers) expect(history + action).not.toContain(marker);
  });
  await fc.assert(property, { seed: 5 });
});

test("ordinary shell syntax stays readable", () => {
  const command = "sort < in.txt > out.txt 2>&1 && [ -f x ] && cat <<EOF";
  expect(buildPrompt({ ...push, action: { ...push.action, command } }).action).toContain(command);
});
