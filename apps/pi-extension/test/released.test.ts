import { join } from "node:path";
import { restoreStored } from "@piexis/testing";
import { expect, test } from "vitest";
import { allowAll, AUTO, bash, ran, reviewsOf, setUp } from "./support.ts";

test("a Pi session of 0.1.0 resumes with its mode, the user's words and the agent's own files", async () => {
  const machine = setUp();
  restoreStored(machine, "0.1.0-pi");
  const result = await machine.pi({
    args: ["--session", join(machine.root, "session.jsonl")],
    env: AUTO.env,
    models: { reviewer: allowAll },
    prompt: ["Go on."],
    script: [bash("rm notes/draft.md"), bash("touch ~/outside")],
  });
  expect([ran(result), result.dialogs, machine.has("notes/draft.md")]).toEqual([[true, true], [], false]);
  // Only Auto reviews, and the agent's own file needed no review.
  expect(reviewsOf(result)).toEqual([expect.stringContaining("Write a draft, and then touch ~/outside.")]);
});
