import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, printable } from "@piexis/shared";
import type { Guard } from "../guard/guard.ts";
import { type Authorize, type TaskContext, listOf, meansOf, printed, refuseEarly, withConsent } from "./context.ts";
import type { ToolRequest } from "./tools.ts";

async function start(context: TaskContext, input: object, authorize: Authorize): Promise<string> {
  const { session, gate, broker } = context;
  const call = { tool: "background_task", input: structuredClone(input) };
  await refuseEarly(gate, call, authorize);
  const proposal = await broker.propose(call.input, meansOf(context));
  await authorize(call, { details: proposal.details });
  const { id, status } = await broker.start(proposal, "agent");
  const lines = [`Task ${id} is ${status}.`, ...proposal.details];
  session.notify(printed(lines));
  return printed(session.ctx.hasUI ? lines : [...lines, "It is cancelled when this run ends: wait with task_status."]);
}

async function wait(ended: Promise<void>, seconds: number, signal: AbortSignal | undefined): Promise<void> {
  const over = new AbortController();
  const limit = sleep(seconds * 1000, undefined, { signal: AbortSignal.any([over.signal, signal ?? []].flat()) });
  await Promise.race([ended, limit]).finally(() => over.abort());
}

async function answerTo(context: TaskContext, guard: Guard, { verb, input, signal }: ToolRequest): Promise<string> {
  const { broker } = context;
  const { id = "", waitSeconds = 0 } = input;
  const authorize: Authorize = (call, options) => guard.authorize(call, { ...options, signal });
  switch (verb) {
    case "start":
      return start(context, input, authorize);
    case "status":
      if (!id) return listOf(await broker.list(), "background");
      await wait(broker.ended(id), waitSeconds, signal);
      return printed(await broker.review(id));
    case "diff":
      return broker.diff(id);
    case "cancel":
      return `Task ${id} is ${(await broker.cancel(id, "agent")).status}. Its worktree is kept.`;
    case "apply":
    case "clean":
      return withConsent(context, verb, id, authorize);
  }
}

/** Gives printable text for the agent. So does an error, which may name a file that a worker made. */
export const runTaskTool = (context: TaskContext, guard: Guard, request: ToolRequest): Promise<string> =>
  answerTo(context, guard, request).catch((cause: unknown) =>
    Promise.reject(new Error(printable(messageOf(cause)), { cause })),
  );
