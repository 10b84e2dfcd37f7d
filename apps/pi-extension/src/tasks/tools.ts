import { defineTool } from "@earendil-works/pi-coding-agent";
import { type TObject, Type } from "typebox";
import type { Guard } from "../guard/guard.ts";
import type { Session } from "../session/session.ts";

export interface ToolRequest {
  readonly verb: "start" | "status" | "diff" | "cancel" | "apply" | "clean";
  readonly input: { readonly id?: string; readonly waitSeconds?: number };
  readonly signal: AbortSignal | undefined;
}

const texts = () => Type.Optional(Type.Array(Type.String()));

const taskParameters = () =>
  Type.Object({
    task: Type.String({ description: "What to do. With the brief, at most 20,000 characters." }),
    brief: Type.Optional(
      Type.Object({
        goal: Type.Optional(Type.String()),
        context: Type.Optional(Type.String()),
        constraints: texts(),
        files: texts(),
        acceptanceCriteria: texts(),
        decisions: texts(),
        verification: texts(),
      }),
    ),
    paths: Type.Optional(
      Type.Array(Type.String(), {
        description: "Up to 32 files or folders, from the project's top, that it may read and change. Default: all.",
      }),
    ),
    model: Type.Optional(Type.String({ description: "provider/id, if the user has set others up. Default: yours." })),
  });

export function registerTaskTools({ pi }: Session, guard: Guard, run: (request: ToolRequest) => Promise<string>): void {
  const tool = (
    verb: ToolRequest["verb"],
    description: string,
    parameters: TObject = Type.Object({ id: Type.String() }),
  ) =>
    defineTool({
      name: verb === "start" ? "background_task" : `task_${verb}`,
      label: verb === "start" ? "Background task" : `Task ${verb}`,
      description,
      parameters,
      executionMode: verb === "status" ? undefined : "sequential",
      execute: async (_id, input, signal) => ({
        content: [{ type: "text", text: await run({ verb, input, signal }) }],
        details: undefined,
      }),
    });

  const start =
    "Hand independent work to a worker in a Git worktree made from HEAD, and go on at once. " +
    "It sees neither this conversation nor uncommitted changes. Its changes arrive only through task_apply.";
  const status = "List the background tasks, or report on one. To wait for it, give waitSeconds rather than polling.";
  const waitSeconds = Type.Optional(Type.Integer({ minimum: 0, maximum: 600 }));
  guard.registerSelfGuarded(tool("start", start, taskParameters()));
  pi.registerTool(tool("status", status, Type.Object({ id: Type.Optional(Type.String()), waitSeconds })));
  pi.registerTool(tool("diff", "Show the changes of a background task that has ended."));
  pi.registerTool(tool("cancel", "Stop a background task. Its worktree is kept."));
  guard.registerSelfGuarded(tool("apply", "Ask the user to apply a background task's changes to their checkout."));
  guard.registerSelfGuarded(tool("clean", "Ask the user to remove a background task and its worktree."));
}
