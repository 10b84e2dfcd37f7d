import { existsSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { getAgentDir, getPackageDir } from "@earendil-works/pi-coding-agent";
import { describeGrant } from "@piexis/core";
import { count, unlessAborted } from "@piexis/shared";
import {
  type BrokerOptions,
  createBroker,
  describeNoBash,
  describeTask,
  serveSubagent,
  type Task,
} from "@piexis/worker-broker";
import { tell } from "../commands/command.ts";
import { shellEnvironment } from "../gate/open.ts";
import type { Guard } from "../guard/guard.ts";
import type { Ending, Session } from "../session/session.ts";
import { STATUS } from "../session/status.ts";
import { runTaskTool } from "./agent.ts";
import { idsAfter, runTaskCommand, SUBCOMMANDS } from "./command.ts";
import { printed, type TaskContext } from "./context.ts";
import { reportUnfinished } from "./recovery.ts";
import type { ToolRequest } from "./tools.ts";

const ENDINGS: Readonly<Record<Ending, string>> = {
  branch: "you moved to another branch of the conversation",
  replacement: "the session was replaced",
  shutdown: "Pi was closed",
};

/** The Pi that is running, even where another program embeds it. A compiled Pi is its own program. */
function piCommand(): BrokerOptions["pi"] {
  const { bin = {} } = JSON.parse(readFileSync(join(getPackageDir(), "package.json"), "utf8")) as { bin?: object };
  const script = Object.values(bin)
    .map((path: string) => join(getPackageDir(), path))
    .find((path) => existsSync(path));
  return script ? [process.execPath, script] : [process.execPath];
}

function statusOf(tasks: readonly Task[]): string | undefined {
  const groups = Map.groupBy(tasks, ({ status }) => status);
  const parts = [...groups].map(([status, group]) => `${group.map(({ id }) => id).join(", ")} ${status}`);
  return parts.length > 0 ? `tasks: ${parts.join("; ")}` : undefined;
}

function announce(session: Session, task: Task): void {
  const { id, status } = task;
  // `interrupt` tells of all of these at once, and whoever cancels a task gets an answer.
  if (status === "interrupted" || status === "cancelled") return;
  const untested = status === "completed" ? describeNoBash(task) : [];
  session.notify(
    printed([`Task ${describeTask(task)}. See /task review ${id}`, ...untested]),
    status === "completed" ? "info" : "warning",
  );
  // It waits for the user's next message: the end of a task is no request, and starts no run.
  const content = `Background task ${id} has ended (${status}). task_status has its report.`;
  session.pi.sendMessage({ customType: "piexis-task", content, display: false }, { deliverAs: "nextTurn" });
}

/** The part of tasks and subagents that needs the broker. */
export function openTasks({ session, gate, bash }: Pick<TaskContext, "session" | "gate" | "bash">, guard: Guard) {
  const broker = createBroker({
    gate,
    agentDir: getAgentDir(),
    pi: piCommand(),
    env: shellEnvironment(),
    onChange: (tasks) => session.ctx.ui.setStatus(STATUS.tasks, statusOf(tasks)),
    onEnd: (task) => announce(session, task),
  });
  session.taskGrants = () =>
    broker.grants().map(({ grant, worktree, revoke }) => ({
      id: grant.id,
      text: `${describeGrant(grant, { ...gate.where, workspace: worktree })} (for that task)`,
      revoke,
    }));
  const context: TaskContext = { session, gate, broker, bash, offers: new Map() };
  // The agent must not work on files that are about to be finished or rolled back.
  session.pi.on("agent_start", async (_event, { signal }) => {
    await unlessAborted(Promise.allSettled(context.offers.values()), signal);
  });
  return {
    tool: (request: ToolRequest) => runTaskTool(context, guard, request),
    command: (line: string) => tell(session, () => runTaskCommand(context, line.trim())),
    reportUnfinished: () => reportUnfinished(context),
    subcommands: SUBCOMMANDS,
    idsAfter: (start: string) => idsAfter(context, start),
    admit: (socket: Socket, token: string) => serveSubagent(socket, token, gate, session.pi.getActiveTools()),
    /** Stops the workers. If there were any, gives what to tell the user. */
    async interrupt(ending: Ending) {
      const ids = (await broker.interrupt(ENDINGS[ending])).map(({ id }) => id);
      if (ids.length === 0) return undefined;
      const stopped = `Cancelled ${count(ids.length, "background task")} (${ids.join(", ")}), as ${ENDINGS[ending]}.`;
      return `${stopped} The work so far is kept: see /task interrupted`;
    },
  };
}
export type Tasks = ReturnType<typeof openTasks>;
