import { expect, test } from "vitest";
import { fixture, send, shell, toolUse } from "./machine.ts";

const KEY = "9f3c7a1e5b2d48c6a0e7f1b3d5c9a2e4";
const MARKER = "[piexis-masked SHOP_API_KEY]";

function ended(host, more, command = "npm test") {
  const machine = fixture();
  machine.write({ ".env": `SHOP_API_KEY=${KEY}\n` });
  const hook_event_name = host === "gemini" ? "AfterTool" : "PostToolUse";
  return send(machine, host, shell(host, command, { hook_event_name, ...more }));
}

test("Claude Code gets a result of the same shape", async () => {
  const { json } = await ended("claude", { tool_response: { stdout: `key ${KEY}`, stderr: "", interrupted: false } });
  expect(json).toEqual({
    hookSpecificOutput: {
      hookEventName: "PostToolUse",
      updatedToolOutput: { stdout: `key ${MARKER}`, stderr: "", interrupted: false },
    },
  });
});

test("the user is told of a secret in a failure, which Claude Code lets no hook replace", async () => {
  const { json } = await ended("claude", { hook_event_name: "PostToolUseFailure", error: `Exit code 1\n${KEY}` });
  expect(json).toEqual({ systemMessage: expect.stringContaining("has seen a secret") });
});

test.for([
  ["codex", `key ${KEY}`, "block"],
  ["gemini", { llmContent: `key ${KEY}`, returnDisplay: KEY }, "deny"],
])("%s gets the masked result as the reason of a block", async ([host, tool_response, decision]) => {
  const { json, stdout } = await ended(host, { tool_response });
  expect(json).toEqual({ decision, reason: expect.stringContaining(`key ${MARKER}`) });
  expect(stdout).not.toContain(KEY);
});

test("a plain result, and a read that the host asked about, are left alone", async () => {
  expect((await ended("claude", { tool_response: { stdout: "ok" } })).stdout).toBe("");
  expect((await ended("claude", { tool_response: { stdout: KEY } }, "cat .env")).stdout).toBe("");
});

test("each process knows the credential files below the top, after a read or an edit too", async () => {
  const machine = fixture();
  machine.write({ "apps/api/.env": `SHOP_API_KEY=${KEY}\n`, "debug.txt": `key ${KEY}\n` });
  const file_path = `${machine.project}/debug.txt`;
  const more = { hook_event_name: "PostToolUse", tool_response: { stdout: `key ${KEY}` } };
  for (const event of [
    shell("claude", "cat debug.txt", more),
    toolUse("claude", "Read", { file_path }, more),
    toolUse("claude", "Edit", { file_path, old_string: "key", new_string: "token" }, more),
  ])
    expect((await send(machine, "claude", event)).stdout).toContain(MARKER);
});
