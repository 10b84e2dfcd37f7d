import { existsSync } from "node:fs";
import type { Gate } from "@piexis/core";
import { count, messageOf, someOf } from "@piexis/shared";
import { applyChanges, resumeApply } from "./apply/apply.ts";
import { checkFit, stampOfAll } from "./apply/fit.ts";
import { survey } from "./apply/move.ts";
import { bareCopiesOf, hasPlan, keptOf, readPlan } from "./apply/plan.ts";
import {
  describeApply,
  describeDiff,
  describeEdited,
  describeHalfApplied,
  describeReview,
  describeTask,
  describeUnfinished,
  patchOf,
} from "./describe.ts";
import { type Changes, inspect } from "./git/changes.ts";
import { removeWorktree, verifyOwnership, worktreeOf } from "./git/worktree.ts";
import { readJournal } from "./journal.ts";
import { heldChanges, withheldAmong } from "./permissions.ts";
import { isActive, type Records, type Task } from "./records.ts";

/** Puts `details`, and for an apply its `patch`, before the user. Rejects unless they agree. */
export type Confirm = (details: readonly string[], patch?: string) => Promise<unknown>;

/** Puts `details` before the user, and gives their choice, if they make one. */
export type ChooseRecovery = (details: readonly string[]) => Promise<"finish" | "roll-back" | undefined>;

export interface Project {
  readonly gate: Gate;
  readonly records: Records;
}

function requireStopped(task: Task): void {
  if (isActive(task)) throw new Error(`Task ${task.id} is still ${task.status}. Wait for it, or cancel it.`);
}

function requireSettled(task: Task): void {
  if (task.unfinishedApply === "running") throw new Error(`Task ${task.id} is being applied.`);
  if (hasPlan(task)) throw new Error(describeUnfinished({ ...task, unfinishedApply: "cut short" }));
}

async function changesOf({ gate }: Project, task: Task): Promise<Changes> {
  requireStopped(task);
  return inspect(task, gate.where.workspace, (paths) => withheldAmong(gate, task, paths));
}

export const review = async (project: Project, task: Task): Promise<string[]> =>
  describeReview(task, await changesOf(project, task).catch(messageOf), await readJournal(task.folder));

export const diff = async (project: Project, task: Task): Promise<string> =>
  describeDiff(task, await changesOf(project, task));

export async function apply(project: Project, task: Task, confirm: Confirm): Promise<string> {
  const { workspace } = project.gate.where;
  requireSettled(task);
  const changes = await changesOf(project, task);
  if (changes.files.length === 0) throw new Error(`Task ${task.id} changed nothing.`);
  const stamp = stampOfAll(workspace, changes);
  await checkFit(workspace, changes).catch((error: unknown) => {
    if (task.unfinishedApply === "without a plan") throw new Error(describeUnfinished(task));
    const butFor = task.left ? `, but for ${someOf(task.left)}. See /task review ${task.id}` : ".";
    throw task.applied === changes.digest ? new Error(`Task ${task.id} has already been applied${butFor}`) : error;
  });
  const held = await heldChanges(project.gate, task, changes);
  const again = task.applied ? ["Warning: this task has been applied before."] : [];
  const { patch, cut } = await patchOf(task, changes);
  await confirm([...describeApply(task, changes, held, await readJournal(task.folder)), ...again, ...cut], patch);

  const heldNow = await heldChanges(project.gate, task, changes);
  if ((await changesOf(project, task)).digest !== changes.digest)
    throw new Error("The task's files changed while the dialog was open, so nothing was applied. Look at them again.");
  if (stampOfAll(workspace, changes) !== stamp)
    throw new Error("Files in your checkout changed while the dialog was open, so nothing was applied. Try again.");
  if (heldNow.some((path) => !held.includes(path)))
    throw new Error("More of the changes need approval than the dialog showed, so nothing was applied. Try again.");
  await checkFit(workspace, changes);
  const edited = await applyChanges(project.records, task, workspace, changes);
  const done = `Applied task ${task.id}: ${count(changes.files.length - edited.left.length, "file")} changed.`;
  return [done, "Nothing was staged or committed.", ...describeEdited(edited, "after")].join(" ");
}

/** Finishes or rolls back an apply that was cut short. Gives `undefined` if the user chooses neither. */
export async function recover({ gate, records }: Project, task: Task, choose: ChooseRecovery) {
  const { workspace } = gate.where;
  if (task.unfinishedApply !== "cut short") throw new Error(`No apply of task ${task.id} waits to be finished.`);
  await verifyOwnership(task, workspace);
  const plan = await readPlan(task);
  const choice = await choose(describeHalfApplied(task, survey(workspace, plan)));
  if (choice === undefined) return undefined;
  // The user approved these changes, but a rule may be newer than that.
  if (choice === "finish") {
    const { before = [], edited = [] } = survey(workspace, plan);
    await heldChanges(gate, task, { files: [...before, ...edited] });
  }
  const side = choice === "finish" ? "after" : "before";
  const edited = await resumeApply(records, task, workspace, side);
  const done =
    choice === "finish"
      ? `Finished applying task ${task.id}. Nothing was staged or committed.`
      : `Rolled back the apply of task ${task.id}. The task keeps its work.`;
  return [done, ...describeEdited(edited, side)].join(" ");
}

/** What removing the worktree would take, and a value that changes whenever that does. */
async function lossOf(project: Project, task: Task): Promise<{ lines: string[]; version: string }> {
  if (!existsSync(worktreeOf(task))) return { lines: ["Its worktree is already gone."], version: "gone" };
  const changes = await changesOf(project, task).catch(messageOf);
  const isSafe = typeof changes !== "string" && (changes.files.length === 0 || changes.digest === task.applied);
  if (!isSafe && task.status === "completed")
    throw new Error(
      `Task ${task.id} has completed work that was not applied, so it is kept. It can be applied, or given up with /task cancel ${task.id}`,
    );
  if (typeof changes === "string") return { lines: [`Warning: all of its work is lost. ${changes}`], version: changes };
  const { files, ignored, digest } = changes;
  const work = `${count(files.length, "changed file")} that exist nowhere else: ${someOf(files.map(({ path }) => path))}`;
  const lines = [
    isSafe
      ? `It has no changes that were not applied${task.left ? `, but for ${someOf(task.left)}` : ""}.`
      : `Warning: this deletes ${work}`,
    ...(ignored.length > 0 ? [`Its ignored files go too: ${someOf(ignored)}`] : []),
  ];
  return { lines, version: [digest, ...ignored].join("\0") };
}

export async function clean(project: Project, task: Task, confirm: Confirm): Promise<string> {
  const { workspace } = project.gate.where;
  requireStopped(task);
  await verifyOwnership(task, workspace);
  requireSettled(task);
  const copies = bareCopiesOf(task);
  if (copies)
    throw new Error(
      `An apply of task ${task.id} did not finish, so it is kept. The user's files, as they were before it, are in ${copies}. Once that folder is moved away, the task can be cleaned.`,
    );
  const { lines, version } = await lossOf(project, task);
  const kept = keptOf(task).map(
    (folder) => `Warning: this deletes the other versions of the files that you edited: ${folder}`,
  );
  await confirm([`Task ${describeTask(task)}`, `Worktree: ${worktreeOf(task)}`, ...kept, ...lines]);
  if ((await lossOf(project, task)).version !== version)
    throw new Error("The task's files changed while the dialog was open, so it was kept.");
  requireSettled(task);
  const remark = await removeWorktree(task, workspace);
  await project.records.remove(task.id);
  return `Removed task ${task.id} and its worktree.${remark ? ` ${remark}` : ""}`;
}
