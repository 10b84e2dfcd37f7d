import { restoreStored } from "@piexis/testing";
import { expect, test } from "vitest";
import { fixture, piexis, send, shell } from "./machine.ts";

function open() {
  const machine = fixture();
  restoreStored(machine, "0.1.0-hook");
  return machine;
}

test("a session of 0.1.0 keeps its denials, its approval for one use, and its grant", async () => {
  const machine = open();
  expect((await piexis(machine, ["approve", "--list"])).stdout).toContain("codex-s1-d3  shopctl purge");
  const push = "git push origin feature/login";
  const denied = [];
  // The first `shopctl sync` uses up the approval that came with its grant.
  for (const command of [push, push, "shopctl sync", "shopctl sync", "shopctl sync", "shopctl purge"])
    denied.push((await send(machine, "codex", shell("codex", command))).verdict === "deny");
  expect(denied).toEqual([false, true, false, false, false, true]);
});

test("a session of 0.1.0 still knows the agent's own file", async () => {
  const machine = open();
  const remove = (session_id: string) =>
    send(machine, "claude", shell("claude", "rm notes/draft.md", { session_id, permission_mode: "auto" }));
  expect((await remove("another")).verdict).not.toBe("allow");
  expect((await remove("s1")).verdict).toBe("allow");
});
