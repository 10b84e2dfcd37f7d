// Writes a task's changes into the checkout, and finishes or rolls back an apply that was cut short.
import { messageOf } from "@piexis/shared";
import { isOpen, openChannel } from "../channel/channel.ts";
import type { Changes } from "../git/changes.ts";
import type { Records, Task } from "../records.ts";
import { type Edited, moveTo } from "./move.ts";
import { bareCopiesOf, dropPlan, hasPlan, makePlan, readPlan, type Side } from "./plan.ts";

export async function unfinishedApplyOf(task: Task): Promise<Task["unfinishedApply"]> {
  if (task.applying && (await isOpen(task.applying))) return "running";
  if (hasPlan(task)) return "cut short";
  if (task.applied) return undefined;
  if (task.applying) return "not begun";
  return bareCopiesOf(task) ? "without a plan" : undefined;
}

/** Runs `work` as the only one to apply this task. An address that answers tells others that it is still alive. */
async function alone<T>(records: Records, task: Task, work: () => Promise<T>): Promise<T> {
  const { address, close } = openChannel((socket) => socket.destroy());
  try {
    if (!(await records.claim(task, address))) throw new Error(`Another apply of task ${task.id} came first.`);
    return await work().finally(() => records.claim({ ...task, applying: address }, undefined));
  } finally {
    close();
  }
}

async function settle(records: Records, task: Task, project: string, to: Side): Promise<Edited> {
  const plan = await readPlan(task);
  const edited = await moveTo(project, plan, to);
  const left = edited.left.length > 0 ? edited.left : undefined;
  await records.update(task.id, { applied: to === "after" ? plan.digest : undefined, left });
  await dropPlan(task);
  return edited;
}

const stillHalf = ({ id }: Task) => `Your checkout is half changed: /task apply ${id} finishes it or rolls it back.`;

/** Changes the files, and not the index. */
export const applyChanges = (records: Records, task: Task, project: string, changes: Changes): Promise<Edited> =>
  alone(records, task, async () => {
    await makePlan(task, project, changes).catch((cause: unknown) => {
      throw new Error(`The changes could not be prepared, so nothing was applied: ${messageOf(cause)}`, { cause });
    });
    return settle(records, task, project, "after").catch(async (cause: unknown) => {
      const state = await settle(records, task, project, "before").then(
        ({ left }) => (left.length > 0 ? `See /task review ${task.id}` : "Your files were put back as they were."),
        () => stillHalf(task),
      );
      throw new Error(`The changes could not be written: ${messageOf(cause)}. ${state}`, { cause });
    });
  });

export const resumeApply = (records: Records, task: Task, project: string, to: Side): Promise<Edited> =>
  alone(records, task, async () => {
    if (!hasPlan(task)) throw new Error(`The apply of task ${task.id} has been settled meanwhile.`);
    return settle(records, task, project, to).catch((cause: unknown) => {
      throw new Error(`The files could not be written: ${messageOf(cause)}. ${stillHalf(task)}`, { cause });
    });
  });
