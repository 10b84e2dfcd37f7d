import type { Gate } from "@piexis/core";
import { printable } from "@piexis/shared";
import { describeTask, describeUnfinished } from "@piexis/worker-broker";
import type { Words } from "../commands/register.ts";
import { confirm } from "../dialog/confirm.ts";
import { YES } from "../dialog/sheet.ts";
import {
  type Authorize,
  type TaskContext,
  listOf,
  meansOf,
  printed,
  requirePermitted,
  tellAgent,
  withConsent,
} from "./context.ts";
import { offerRecovery } from "./recovery.ts";

/** The words that can follow `/task`. */
export const SUBCOMMANDS = {
  status: "List this project's tasks",
  review: "<id>  Show what a task changed, ran and said",
  diff: "<id>  Show its changes",
  cancel: "<id>  Stop it, or give up its completed work",
  apply: "<id>  Bring its changes into your checkout, or settle an apply that was cut short",
  clean: "<id>  Remove it and its worktree",
  interrupted: "List the tasks and applies that a crash or a session's end cut short",
} as const;

type Subcommand = keyof typeof SUBCOMMANDS;

const takesId = (name: string) =>
  Object.entries(SUBCOMMANDS).some(([one, help]) => one === name && help.startsWith("<id>"));

/** The ids that can follow these words, the newest first. */
export async function idsAfter({ broker }: TaskContext, start: string): Promise<Words> {
  const tasks = takesId(start) ? await broker.list() : [];
  return tasks.toReversed().map((task) => [task.id, printable(describeTask(task).replace(`${task.id} `, ""))]);
}

const OPTION = /^--(model|path)[= ]\s*(?:"([^"]*)"|(\S+))\s*/;

const USAGE = [
  "/task [--model provider/id] [--path P]... <work>  Start a background task",
  ...Object.entries(SUBCOMMANDS).map(([name, help]) => `/task ${name} ${help.startsWith("<") ? help : ` ${help}`}`),
];

const asUser =
  (gate: Gate): Authorize =>
  async (call, options) => {
    await requirePermitted(gate, call);
    const { verdict, reason, answeredBy } = await gate.authorize(call, options);
    if (verdict === "deny") throw new Error(answeredBy === "user" ? "Nothing was changed." : reason);
  };

function requestIn(line: string): { task: string; model?: string; paths?: string[] } {
  const [option, name, quoted, plain = ""] = OPTION.exec(line) ?? [];
  if (option === undefined) {
    if (line.startsWith("--")) throw new Error(`${line.split(/\s/, 1)[0]} is not understood. Use ${USAGE[0]}`);
    return { task: line };
  }
  const rest = requestIn(line.slice(option.length));
  const value = quoted ?? plain;
  return name === "model" ? { model: value, ...rest } : { ...rest, paths: [value, ...(rest.paths ?? [])] };
}

/** Any extension can type a command, so it is the confirmation that makes the text the user's own. */
async function start(context: TaskContext, line: string): Promise<string> {
  const { session, gate, broker } = context;
  const call = { tool: "background_task", input: requestIn(line) };
  await requirePermitted(gate, call);
  if (!session.ctx.hasUI) throw new Error("A task needs your confirmation, and a headless run cannot ask for it.");
  const proposal = await broker.propose(call.input, meansOf(context));
  const lines = [proposal.task, ...proposal.details];
  if (!(await confirm(session, "Start this background task?", lines, undefined, YES))) return "No task was started.";
  // The mode may have changed while the dialog was open.
  await requirePermitted(gate, call);
  const { id, status } = await broker.start(proposal, "user");
  return `Task ${id} is ${status}.`;
}

async function run(context: TaskContext, name: Subcommand, id: string): Promise<string> {
  const { broker, gate } = context;
  if (takesId(name) && !id) throw new Error(`/task ${name} needs an id. /task status lists them.`);
  switch (name) {
    case "status":
      return listOf(id ? [await broker.find(id)] : await broker.list(), "background");
    case "interrupted":
      return listOf(
        (await broker.list()).filter((task) => task.status === name || describeUnfinished(task)),
        name,
      );
    case "review":
      return printed(await broker.review(id));
    case "diff":
      return broker.diff(id);
    case "cancel":
      return `Task ${id} is ${(await broker.cancel(id, "user")).status}. Its worktree is kept until /task clean ${id}`;
    case "apply": {
      if ((await broker.find(id)).unfinishedApply === "cut short") return offerRecovery(context, id);
      const text = await withConsent(context, name, id, asUser(gate));
      tellAgent(
        context.session,
        `The user has applied a background task, so read its files again before you rely on them. ${text}`,
      );
      return text;
    }
    case "clean":
      return withConsent(context, name, id, asUser(gate));
  }
}

/** A subcommand takes one word at most, so `/task clean up the logging` is work. */
export function runTaskCommand(context: TaskContext, line: string): Promise<string> | string {
  if (line === "" || line === "help") return printed(USAGE);
  const [name = "", id = "", ...more] = line.split(/\s+/);
  return Object.hasOwn(SUBCOMMANDS, name) && more.length === 0
    ? run(context, name as Subcommand, id)
    : start(context, line);
}
