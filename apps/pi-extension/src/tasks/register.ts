// Each file that loads at the start delays Pi, so the small parts are here and the rest is behind `open.ts`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { isMarked } from "@piexis/worker-broker/channel";
import { completeLine } from "../commands/register.ts";
import type { Guard } from "../guard/guard.ts";
import { readFlags } from "../session/flags.ts";
import { type Ending, type Session, WARM_UP_MS } from "../session/session.ts";
import type { Tasks } from "./open.ts";
import { admitSubagents, joinParent } from "./subagents.ts";
import { registerTaskTools } from "./tools.ts";

/** On the process, since a reload loads this module anew. */
const FAREWELL = Symbol.for("piexis.farewell");
const kept = globalThis as { [FAREWELL]?: string };

// One import, as for the engine: Pi's loader mishandles those that overlap.
let loading: Promise<typeof import("./open.ts")> | undefined;

/** Tells the user something as a session ends. A terminal is about to be cleared, so there it comes afterwards. */
function sayFarewell({ ctx }: Session, ending: Ending, text: string): void {
  const print = () => void process.stderr.write(`${text}\n`);
  if (!ctx.hasUI) print();
  else if (ctx.mode !== "tui" || ending === "branch") ctx.ui.notify(text, "warning");
  else if (ending === "shutdown") process.once("exit", print);
  else kept[FAREWELL] = text;
}

/** Looks for applies that were cut short, once: soon after the start, and in any case before the agent's first run. */
function lookAtStart({ pi }: Session, tasks: () => Promise<Tasks>): void {
  let looking: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;
  async function look(): Promise<void> {
    // Whoever has never started a task does not load the broker.
    if (existsSync(join(getAgentDir(), "piexis/tasks"))) await (await tasks()).reportUnfinished();
  }
  // A gate that stays closed says so itself, and `/task` tells of a damaged list.
  const once = () => (looking ??= look().catch(() => {}));
  pi.on("session_start", () => void (timer ??= setTimeout(() => void once(), WARM_UP_MS).unref()));
  pi.on("input", once);
  pi.on("session_shutdown", () => clearTimeout(timer));
}

/** Adds background tasks and subagents. The broker loads when either is first used. */
export function registerTasks(session: Session, guard: Guard): void {
  const { pi } = session;
  // A subagent cannot start tasks.
  if (isMarked(process.env)) return joinParent(session);

  let opening: Promise<Tasks> | undefined;
  const tasks = () =>
    (opening ??= session.gate().then(async (gate) => {
      const { openTasks } = await (loading ??= import("./open.ts"));
      return openTasks({ session, gate, bash: readFlags(pi).backgroundBash }, guard);
    }));

  admitSubagents(session, tasks);
  lookAtStart(session, tasks);
  registerTaskTools(session, guard, async (request) => (await tasks()).tool(request));
  pi.registerCommand("task", {
    description: "Start a background task in a worktree of its own, or look after one",
    getArgumentCompletions: (typed) =>
      tasks()
        .then(({ subcommands, idsAfter }) => completeLine(typed, subcommands, idsAfter))
        .catch(() => []),
    handler: async (line) => (await tasks()).command(line),
  });
  pi.on("session_start", () => {
    if (kept[FAREWELL]) session.notify(kept[FAREWELL], "warning");
    delete kept[FAREWELL];
  });
  session.onEnd(async (ending) => {
    const text = await (await opening?.catch(() => undefined))?.interrupt(ending);
    if (text) sayFarewell(session, ending, text);
  });
}
