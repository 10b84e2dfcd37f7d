import { defineTool } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import type { Guard } from "../guard/guard.ts";
import type { Session } from "../session/session.ts";
import type { Tasks } from "./open.ts";

const resultOf = (text: string) => ({ content: [{ type: "text" as const, text }], details: undefined });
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

export function registerTaskTools({ pi }: Session, guard: Guard, tasks: () => Promise<Tasks>): void {
  const byId = (verb: "diff" | "cancel" | "apply" | "clean", description: string) =>
    defineTool({
      name: `task_${verb}`,
      label: `Task ${verb}`,
      description,
      parameters: Type.Object({ id: Type.String() }),
      executionMode: "sequential",
      execute: async (_id, { id }, signal) => resultOf(await (await tasks()).agent[verb](id, signal)),
    });

  guard.registerSelfGuarded(
    defineTool({
      name: "background_task",
      label: "Background task",
      description:
        "Hand independent work to a worker in a Git worktree made from HEAD, and go on at once. " +
        "It sees neither this conversation nor uncommitted changes. Its changes arrive only through task_apply.",
      parameters: taskParameters(),
      executionMode: "sequential",
      execute: async (_id, input, signal) => resultOf(await (await tasks()).agent.start(input, signal)),
    }),
  );
  pi.registerTool({
    name: "task_status",
    label: "Task status",
    description: "List the background tasks, or report on one. To wait for it, give waitSeconds rather than polling.",
    parameters: Type.Object({
      id: Type.Optional(Type.String()),
      waitSeconds: Type.Optional(Type.Integer({ minimum: 0, maximum: 600 })),
    }),
    execute: async (_id, { id, waitSeconds = 0 }, signal) =>
      resultOf(await (await tasks()).agent.status(id, waitSeconds, signal)),
  });
  pi.registerTool(byId("diff", "Show the changes of a background task that has ended."));
  pi.registerTool(byId("cancel", "Stop a background task. Its worktree is kept."));
  guard.registerSelfGuarded(byId("apply", "Ask the user to apply a background task's changes to their checkout."));
  guard.registerSelfGuarded(byId("clean", "Ask the user to remove a background task and its worktree."));
}
