import type { AuthorizeOptions, Gate, ToolCall } from "@piexis/core";
import { printable } from "@piexis/shared";
import { type Broker, describeTask, type Means, type Task } from "@piexis/worker-broker";
import type { Session } from "../session/session.ts";

/** What the command and the tools share. */
export interface TaskContext {
  readonly session: Session;
  readonly gate: Gate;
  readonly broker: Broker;
  /** Whether the user lets workers have Bash. */
  readonly bash: boolean;
  /** The offers to finish or roll back an apply that are open, by task. */
  readonly offers: Map<string, Promise<string>>;
}

/** Settles a call, and rejects if it is denied. */
export type Authorize = (call: ToolCall, options?: AuthorizeOptions) => Promise<unknown>;

export const printed = (lines: readonly string[]): string => lines.map(printable).join("\n");

export const listOf = (tasks: readonly Task[], kind: string): string =>
  tasks.length > 0 ? printed(tasks.map(describeTask)) : `This project has no ${kind} tasks.`;

export function meansOf({ session, bash }: TaskContext): Means {
  const { model } = session.ctx;
  return {
    model: model && `${model.provider}/${model.id}`,
    tools: session.pi.getActiveTools(),
    bash,
  };
}

/** A call that the mode or a rule denies gets that answer, and is counted, before any work is done for it. */
export async function refuseEarly(gate: Gate, call: ToolCall, authorize: Authorize): Promise<void> {
  if ((await gate.decide(call)).verdict === "deny") await authorize(call);
}

/** Applies or cleans a task. The gate shows the dialog, whoever asked. */
export async function withConsent(
  { gate, broker }: TaskContext,
  verb: "apply" | "clean",
  id: string,
  authorize: Authorize,
): Promise<string> {
  const call = { tool: `task_${verb}`, input: { id } };
  await refuseEarly(gate, call, authorize);
  const title = verb === "apply" ? `Apply task ${id} to your checkout?` : `Remove task ${id} and its worktree?`;
  return printable(await broker[verb](id, (details, patch) => authorize(call, { title, details, patch })));
}

/** What the mode refuses the user is not counted, or it could stop the agent's run. A declined dialog is. */
export async function requirePermitted(gate: Gate, call: ToolCall): Promise<void> {
  const { verdict, reason } = await gate.decide(call);
  if (verdict === "deny") throw new Error(gate.state.denials.stopped ? `${reason} Send a message first.` : reason);
}

/** Tells the agent that its view of the checkout is out of date. It starts no run. */
export function tellAgent({ pi, ctx }: Session, content: string): void {
  pi.sendMessage(
    { customType: "piexis-task", content, display: false },
    { deliverAs: ctx.isIdle() ? "nextTurn" : "steer" },
  );
}
