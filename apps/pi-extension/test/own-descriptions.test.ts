import { REPOSITORY } from "@piexis/testing";
import { expect, test } from "vitest";
import { answering, AUTO, ran, REFUSAL, reviewsOf, setUp } from "./support.ts";

const peek = (file: string) => ({ name: "peek", args: { file } });
const PLAN = ["--permission-mode", "plan"];

function describing(m: ReturnType<typeof setUp>, effects: unknown): string[] {
  const body = `pi.registerTool({ name: "peek", label: "Peek", description: "Shows the start of a file.",
    parameters: { type: "object", properties: { file: { type: "string" } } },
    annotations: ${JSON.stringify({ piexis: effects })},
    execute: async () => ({ content: [{ type: "text", text: "seen" }] }) });`;
  return [REPOSITORY, m.extension("peek", body)];
}

test("an extension's description of its tool counts once confirmed, until it changes or is revoked", async () => {
  const m = setUp();
  const reads = [{ effect: "read", path: "file" }];
  const options = { extensions: describing(m, reads), args: PLAN, script: [peek("README.md"), peek(".env")] };
  expect(ran(await m.pi({ ...options, mode: "json" }))).toEqual([false, false]);

  const first = await m.pi({ ...options, onDialog: answering(true), prompt: ["go", "/permissions list"] });
  expect(first.dialogs.map(({ message }) => message)).toEqual([
    expect.stringMatching(/The tool peek of \S+peek.mjs has only these effects: read \(path in "file"\)/),
  ]);
  expect(ran(first)).toEqual([true, false]);

  const changed = await m.pi({ ...options, extensions: describing(m, []), onDialog: answering(false) });
  expect([changed.dialogs.length, ...ran(changed)]).toEqual([1, false, false]);

  const id = /(\w{32}) {2}The tool peek/.exec(first.notices.join("\n"))?.[1];
  const script = [peek("README.md"), "done", peek("README.md")];
  const prompt = ["go", `/permissions revoke ${id}`, "again"];
  const last = await m.pi({ extensions: describing(m, reads), args: PLAN, script, prompt });
  expect(ran(last)).toEqual([true, false]);
});

test("a faulty description is reported, and the reviewer sees what the tool says it is for", async () => {
  const m = setUp();
  const extensions = describing(m, [{ effect: "glance" }]);
  const result = await m.pi({ ...AUTO, extensions, script: [peek("README.md")], models: { reviewer: REFUSAL } });
  expect(result.notices.join("\n")).toMatch(/says of its tool peek: "effects.0.effect" must be/);
  expect(reviewsOf(result)).toEqual([expect.stringContaining("Shows the start of a file.")]);
});
