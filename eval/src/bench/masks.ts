import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createGate } from "@piexis/core";
import { type Machine, writeTree } from "@piexis/testing";
import { type Figure, inTurns, ms, time } from "./measure.ts";

const ROUNDS = 9;
const CALL = { tool: "bash", input: { command: "npm test" } };
const MEGABYTE = 1024 * 1024;

const keyOf = (at: number) => hash("sha256", `key ${at}`).slice(0, 40);
const lineOf = (at: number) =>
  `[${at}] PASS src/cart/total-${at % 97}.test.ts commit ${keyOf(-at)} in ${at % 900} ms\n`;

/** The cost of masking a test log, in a project whose environment file holds 30 keys. */
export async function masks({ project, env }: Machine): Promise<Figure[]> {
  writeTree(project, {
    ".env.bench": Array.from({ length: 30 }, (_, at) => `KEY_${at}_TOKEN=${keyOf(at)}\n`).join(""),
  });
  const log = Array.from({ length: MEGABYTE / 80 }, (_, at) => lineOf(at + 100))
    .join("")
    .slice(0, MEGABYTE);
  const leaking = log.replaceAll("total-7.", `${keyOf(7)}.`);
  const gate = await createGate({ workspace: project, env, mode: "auto" });
  const { short, clean, leaks } = await inTurns(ROUNDS, {
    short: () => time(() => gate.maskResult(CALL, "ok")),
    clean: () => time(() => gate.maskResult(CALL, log)),
    leaks: () => time(() => gate.maskResult(CALL, leaking)),
  });
  rmSync(join(project, ".env.bench"));
  return [
    { what: "masking one line", piexis: ms(short) },
    { what: "masking 1 MB", piexis: `${ms(clean)} with no secret, ${ms(leaks)} with a key all through it` },
  ];
}
