import { isMarked } from "@piexis/worker-broker/channel";
import type { Guard } from "../guard/guard.ts";
import type { Session } from "../session.ts";
import { showFarewell } from "./farewell.ts";
import { registerBashFlag } from "./flag.ts";
import type { Tasks } from "./open.ts";
import { admitSubagents, joinParent } from "./subagents.ts";
import { registerTaskTools } from "./tools.ts";
import { SUBCOMMANDS } from "./words.ts";

// One import, as for the engine: Pi's loader mishandles those that overlap.
let loading: Promise<typeof import("./open.ts")> | undefined;

const complete = (prefix: string) =>
  Object.entries(SUBCOMMANDS)
    .map(([value, description]) => ({ value, label: value, description }))
    .filter(({ value }) => value.startsWith(prefix) && value !== prefix);

/** Adds background tasks and subagents. The broker loads when either is first used. */
export function registerTasks(session: Session, guard: Guard): void {
  const { pi } = session;
  registerBashFlag(pi);
  // A subagent cannot start tasks.
  if (isMarked(process.env)) return joinParent(session);

  let opening: Promise<Tasks> | undefined;
  const tasks = () =>
    (opening ??= session.gate().then(async (gate) => {
      const { openTasks } = await (loading ??= import("./open.ts"));
      return openTasks(session, guard, gate);
    }));

  admitSubagents(session, tasks);
  registerTaskTools(session, guard, tasks);
  pi.registerCommand("task", {
    description: "Start a background task in a worktree of its own, or look after one",
    getArgumentCompletions: complete,
    handler: async (line) => (await tasks()).command(line),
  });
  pi.on("session_start", () => showFarewell(session));
  session.onEnd(async (ending) => (await opening?.catch(() => undefined))?.interrupt(ending));
}
