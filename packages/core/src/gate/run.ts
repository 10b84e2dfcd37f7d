import { AsyncLocalStorage } from "node:async_hooks";
import { createOrder, messageOf, type Order } from "@piexis/shared";
import { onlyLooks, type ToolCall } from "../calls/call.ts";
import type { AuthorizeOptions, Judge, Outcome, Ran } from "./types.ts";

type Steps = Omit<Judge, "run">;

async function perform<T>(gate: Steps, call: ToolCall, outcome: Outcome, execute: () => T): Promise<Ran<Awaited<T>>> {
  const [ended] = await Promise.allSettled([(async () => execute())()]);
  const report = await gate.observe({ type: "tool-result", call, failed: ended.status === "rejected" });
  if (ended.status === "fulfilled") return { outcome, result: await gate.maskResult(call, ended.value), report };
  const cause: unknown = await gate.maskResult(call, ended.reason);
  throw report === undefined ? cause : new Error(`${messageOf(cause)}\n\n${report}`, { cause });
}

/** Calls are judged in the order in which they come, and one that may change anything runs alone, so no check goes stale. */
export function runnerOf(gate: Steps): Judge["run"] {
  const outermost = createOrder();
  /** Inside an `execute`: gives the order for the calls that it makes, which must not wait for it. */
  const inside = new AsyncLocalStorage<() => Order>();

  return async <T>(call: ToolCall, execute: () => T | Promise<T>, given?: AuthorizeOptions) => {
    if (typeof execute !== "function") throw new TypeError('run needs "execute" as a function.');
    // There is no prompt to hand a call over to, and it is `run` that rechecks.
    const options = { ...given, handOver: undefined, rechecks: false };
    const orderHere = inside.getStore() ?? (() => outermost);

    return orderHere()<Ran<T>>(async (earlier) => {
      let outcome = await gate.authorize(call, { ...options, rechecks: earlier !== undefined });
      if (outcome.verdict === "allow" && earlier) {
        if (!onlyLooks(outcome.effects)) await earlier;
        outcome = await gate.recheck(call, outcome, options);
      }
      if (outcome.verdict === "deny")
        return { alone: false, run: async () => ({ outcome, result: undefined, report: undefined }) };

      const alone = !onlyLooks(outcome.effects);
      async function run(stepAside: () => void) {
        // A call that runs alone keeps the others out while its own take turns. One that only looks has no need to.
        let own = alone ? createOrder() : undefined;
        function orderInside(): Order {
          if (own) return own;
          stepAside();
          return orderHere();
        }
        try {
          return await perform(gate, call, outcome, () => inside.run(orderInside, execute));
        } finally {
          own = undefined;
        }
      }
      return { alone, run };
    }, options.signal);
  };
}
