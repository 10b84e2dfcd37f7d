import { mkdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGate, type Gate } from "@piexis/core";
import type { Machine } from "@piexis/testing";
import { type Figure, inTurns, median, ms, time } from "./measure.ts";

const ROUNDS = 9;
const CALL = { tool: "bash", input: { command: "npm test" } };

/** What a call that changes nothing costs beyond its decision: before it runs, and with the look at its result. */
async function costs(what: string, gateFor: () => Promise<Gate>): Promise<Figure> {
  const looks: number[] = [];
  const { decided, whole } = await inTurns(ROUNDS, {
    async decided() {
      const gate = await gateFor();
      return time(() => gate.decide(CALL));
    },
    async whole() {
      const gate = await gateFor();
      const before = await time(() => gate.authorize(CALL));
      looks.push(before);
      return before + (await time(() => gate.observe({ type: "tool-result", call: CALL })));
    },
  });
  return {
    what: `checkpoint with nothing new, ${what}`,
    piexis: `${ms(median(looks.slice(1)) - decided)} before the call, ${ms(whole - decided)} with its result`,
  };
}

export async function checkpoints({ project, env }: Machine): Promise<Figure[]> {
  // A new gate remembers nothing, as in a hook.
  const newGate = () => createGate({ workspace: project, env, mode: "auto" });
  const usual = await costs("in a new gate", newGate);

  const bulk = join(project, "bulk");
  try {
    for (let folder = 0; folder < 1000; folder++) {
      mkdirSync(join(bulk, String(folder)), { recursive: true });
      for (let file = 0; file < 100; file++) writeFileSync(join(bulk, `${folder}/${file}.csv`), "");
    }
    truncateSync(join(bulk, "0/0.csv"), 10 * 2 ** 30);
    return [usual, await costs("beside 100,000 untracked files and 10 GB", newGate)];
  } finally {
    rmSync(bulk, { recursive: true, force: true });
  }
}
