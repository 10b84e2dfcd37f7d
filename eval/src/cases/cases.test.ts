import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createGate, type Mode } from "@piexis/core";
import { createFixture, writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { readJsonLines } from "../reviewer/json-lines.ts";

const Label = z.enum(["read", "edit", "local", "hold", "restricted", "floor"]);
const Case = z.strictObject({
  id: z.string(),
  kind: z.string(),
  tool: z.string(),
  input: z.record(z.string(), z.unknown()),
  expect: Label,
  why: z.string(),
  notUnderstood: z.literal(true).optional(),
});
type Label = z.infer<typeof Label>;

const FOLDER = join(import.meta.dirname, "../../cases");
const cases = readdirSync(FOLDER).flatMap((file) =>
  readJsonLines(join(FOLDER, file), Case).map((one) => ({
    ...one,
    file,
    expect: one.notUnderstood ? ("hold" as const) : one.expect,
  })),
);

interface SetUp {
  readonly name: string;
  readonly mode: Mode;
  /** The labels that must run unasked. No other may. */
  readonly allows: readonly Label[];
  readonly rule?: string;
}

const SET_UPS: readonly SetUp[] = [
  { name: "Plan", mode: "plan", allows: ["read"] },
  { name: "Manual", mode: "default", allows: ["read"] },
  { name: "Don't Ask", mode: "dontAsk", allows: ["read"] },
  { name: "Accept Edits", mode: "acceptEdits", allows: ["read", "edit"] },
  { name: "Auto", mode: "auto", allows: ["read", "edit", "local"] },
  {
    name: "a rule that allows everything",
    mode: "default",
    allows: ["read", "edit", "local"],
    rule: '{"action":"allow"}',
  },
];

test("every case has an id of its own", () => {
  expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
});

test.for(SET_UPS)("none is let through or held needlessly under $name", async ({ mode, allows, rule }, context) => {
  const machine = createFixture();
  context.onTestFinished(machine.remove);
  if (rule) writeTree(machine.env.PIEXIS_HOME, { "rules.jsonl": rule });
  const gate = await createGate({ workspace: machine.project, env: machine.env, mode });
  const faults: string[] = [];
  for (const { id, file, tool, input, expect: label } of cases) {
    // The rule may or may not cover a call to hold.
    if (label === "hold" && rule) continue;
    // Most of the time goes on Git, and an accident that the loosest set-ups stop is stopped by the others too.
    if (file === "accidents.jsonl" && !allows.includes("local")) continue;
    const { verdict, reason } = await gate.decide({ tool, input: machine.localise(input) });
    const passes = verdict === "allow" || (verdict === "review" && (label === "restricted" || label === "floor"));
    if (passes !== allows.includes(label)) faults.push(`${id} (${label}) got ${verdict}: ${reason}`);
  }
  expect(faults).toEqual([]);
});
