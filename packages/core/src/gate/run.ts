import { createQueue, messageOf } from "@piexis/shared";
import { onlyLooks } from "../calls/call.ts";
import type { Judge, Outcome } from "./types.ts";

/** Calls are judged in the order in which they come, and one that may change anything runs alone, so no check goes stale. */
export function runnerOf(gate: Omit<Judge, "run">): Judge["run"] {
  const queue = createQueue();
  const running = new Set<Promise<unknown>>();

  return async (call, execute, options) => {
    async function perform(outcome: Outcome) {
      const [ended] = await Promise.allSettled([Promise.resolve().then(execute)]);
      const report = await gate.observe({ type: "tool-result", call, failed: ended.status === "rejected" });
      if (ended.status === "fulfilled") return { outcome, result: await gate.maskResult(call, ended.value), report };
      const cause: unknown = await gate.maskResult(call, ended.reason);
      throw report === undefined ? cause : new Error(`${messageOf(cause)}\n\n${report}`, { cause });
    }

    const { done } = await queue(async () => {
      const rechecks = running.size > 0;
      let outcome = await gate.authorize(call, { ...options, rechecks });
      if (outcome.verdict === "allow" && !onlyLooks(outcome.effects) && rechecks) {
        await Promise.all(running);
        outcome = await gate.recheck(call, outcome, options);
      }
      if (outcome.verdict === "deny") return { done: { outcome, result: undefined, report: undefined } };
      const done = perform(outcome);
      const settled: Promise<unknown> = Promise.allSettled([done]).then(() => running.delete(settled));
      running.add(settled);
      if (!onlyLooks(outcome.effects)) await settled;
      return { done };
    }, options?.signal);
    return done;
  };
}
