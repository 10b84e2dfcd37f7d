import { join } from "node:path";
import { REPOSITORY } from "@piexis/testing";
import { expect, test } from "vitest";
import { ran, read, setUp } from "./support.ts";

const SKILLS = ["code-review", "diagnosing-bugs", "safe-refactor"];

test("the model is told of the skills, and reads them with no prompt", async () => {
  const paths = SKILLS.map((name) => join(REPOSITORY, "apps/pi-extension/skills", name, "SKILL.md"));
  const result = await setUp().pi({ script: [paths.map(read)] });
  for (const path of paths) expect(JSON.stringify(result.requests[0]?.messages)).toContain(path);
  expect([ran(result), result.dialogs]).toEqual([[true, true, true], []]);
});

test("/init asks for AGENTS.md, with the user's own emphasis", async () => {
  const { requests } = await setUp().pi({ prompt: "/init the release steps" });
  expect(JSON.stringify(requests[0]?.messages.at(-1))).toMatch(/Write `AGENTS.md`.*attention to: the release steps/);
});
