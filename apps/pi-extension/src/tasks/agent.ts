import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, printable } from "@piexis/shared";
import type { Guard } from "../guard/guard.ts";
import { type Authorize, type Context, listOf, meansOf, refuseEarly, textOf, withConsent } from "./context.ts";

type Signal = AbortSignal | undefined;

/** What the task tools do. Each gives printable text for the agent. */
export interface AgentActions extends Record<
  "diff" | "cancel" | "apply" | "clean",
  (id: string, signal: Signal) => Promise<string>
> {
  start(input: object, signal: Signal): Promise<string>;
  status(id: string | undefined, waitSeconds: number, signal: Signal): Promise<string>;
}

/** An error may name a file that a worker made, and Pi shows it in the terminal. */
const safely = (result: Promise<string>) =>
  result.catch((cause: unknown) => Promise.reject(new Error(printable(messageOf(cause)), { cause })));

export function agentActions(context: Context, guard: Guard): AgentActions {
  const { session, gate, broker } = context;
  const authorizer =
    (signal: Signal): Authorize =>
    (call, options) =>
      guard.authorize(call, { ...options, signal });

  async function start(input: object, signal: Signal): Promise<string> {
    const call = { tool: "background_task", input: structuredClone(input) };
    await refuseEarly(gate, call, authorizer(signal));
    const proposal = await broker.propose(call.input, meansOf(context));
    await guard.authorize(call, { details: proposal.details, signal });
    const { id, status } = await broker.start(proposal, "agent");
    const lines = [`Task ${id} is ${status}.`, ...proposal.details];
    session.notify(textOf(lines));
    return textOf(session.ctx.hasUI ? lines : [...lines, "It is cancelled when this run ends: wait with task_status."]);
  }

  async function wait(id: string, seconds: number, signal: Signal): Promise<void> {
    const over = new AbortController();
    const limit = sleep(seconds * 1000, undefined, { signal: AbortSignal.any([over.signal, signal ?? []].flat()) });
    await Promise.race([broker.ended(id), limit]).finally(() => over.abort());
  }

  async function status(id: string | undefined, waitSeconds: number, signal: Signal): Promise<string> {
    if (!id) return listOf(await broker.list(), "background");
    await wait(id, waitSeconds, signal);
    return textOf(await broker.review(id));
  }

  return {
    start: (input, signal) => safely(start(input, signal)),
    status: (id, waitSeconds, signal) => safely(status(id, waitSeconds, signal)),
    diff: (id) => safely(broker.diff(id)),
    cancel: (id) =>
      safely(broker.cancel(id, "agent").then(({ status }) => `Task ${id} is ${status}. Its worktree is kept.`)),
    apply: (id, signal) => safely(withConsent(context, "apply", id, authorizer(signal))),
    clean: (id, signal) => safely(withConsent(context, "clean", id, authorizer(signal))),
  };
}
