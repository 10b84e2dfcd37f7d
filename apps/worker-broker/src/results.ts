import { existsSync } from "node:fs";
import type { Gate } from "@piexis/core";
import { count, messageOf, someOf } from "@piexis/shared";
import { describeApply, describeDiff, describeReview, describeTask } from "./describe.ts";
import { applyPatch, checkFit, copiesIn, stampOfAll } from "./git/apply.ts";
import { type Changes, inspect } from "./git/changes.ts";
import { removeWorktree, verifyOwnership, worktreeOf } from "./git/worktree.ts";
import { readJournal } from "./journal.ts";
import { heldChanges, withheldAmong } from "./permissions.ts";
import { isActive, type Records, type Task } from "./records.ts";

/** Puts `details` before the user, and rejects unless they agree. */
export type Confirm = (details: readonly string[]) => Promise<unknown>;

export interface Project {
  readonly gate: Gate;
  readonly records: Records;
}

function requireStopped(task: Task): void {
  if (isActive(task)) throw new Error(`Task ${task.id} is still ${task.status}. Wait for it, or cancel it.`);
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
  const changes = await changesOf(project, task);
  if (changes.files.length === 0) throw new Error(`Task ${task.id} changed nothing.`);
  const stamp = stampOfAll(workspace, changes);
  await checkFit(workspace, changes).catch((error: unknown) => {
    throw task.applied === changes.digest ? new Error(`Task ${task.id} has already been applied.`) : error;
  });
  const held = await heldChanges(project.gate, task, changes);
  const again = task.applied ? ["Warning: this task has been applied before."] : [];
  await confirm([...describeApply(task, changes, held, await readJournal(task.folder)), ...again]);

  const heldNow = await heldChanges(project.gate, task, changes);
  if ((await changesOf(project, task)).digest !== changes.digest)
    throw new Error("The task's files changed while the dialog was open, so nothing was applied. Look at them again.");
  if (stampOfAll(workspace, changes) !== stamp)
    throw new Error("Files in your checkout changed while the dialog was open, so nothing was applied. Try again.");
  if (heldNow.some((path) => !held.includes(path)))
    throw new Error("More of the changes need approval than the dialog showed, so nothing was applied. Try again.");
  await applyPatch(workspace, changes, task.folder);
  await project.records.update(task.id, { applied: changes.digest });
  return `Applied task ${task.id}: ${count(changes.files.length, "file")} changed. Nothing was staged or committed.`;
}

/** What removing the worktree would take, and a value that changes whenever that does. */
async function lossOf(project: Project, task: Task): Promise<{ lines: string[]; version: string }> {
  if (!existsSync(worktreeOf(task))) return { lines: ["Its worktree is already gone."], version: "gone" };
  const changes = await changesOf(project, task).catch(messageOf);
  const isSafe = typeof changes !== "string" && (changes.files.length === 0 || changes.digest === task.applied);
  if (!isSafe && task.status === "completed")
    throw new Error(
      `Task ${task.id} has completed work that was not applied, so it is kept. The user can apply it, or give it up with /task cancel ${task.id}.`,
    );
  if (typeof changes === "string") return { lines: [`Warning: all of its work is lost. ${changes}`], version: changes };
  const { files, ignored, digest } = changes;
  const work = `${count(files.length, "changed file")} that exist nowhere else: ${someOf(files.map(({ path }) => path))}`;
  const lines = [
    isSafe ? "It has no changes that were not applied." : `Warning: this deletes ${work}`,
    ...(ignored.length > 0 ? [`Its ignored files go too: ${someOf(ignored)}`] : []),
  ];
  return { lines, version: [digest, ...ignored].join("\0") };
}

export async function clean(project: Project, task: Task, confirm: Confirm): Promise<string> {
  const { workspace } = project.gate.where;
  requireStopped(task);
  await verifyOwnership(task, workspace);
  const [copies] = copiesIn(task.folder);
  if (copies)
    throw new Error(
      `An apply of task ${task.id} did not finish, so it is kept. The user's files, as they were before it, are in ${copies}. Once that folder is moved away, the task can be cleaned.`,
    );
  const { lines, version } = await lossOf(project, task);
  await confirm([`Task ${describeTask(task)}`, `Worktree: ${worktreeOf(task)}`, ...lines]);
  if ((await lossOf(project, task)).version !== version)
    throw new Error("The task's files changed while the dialog was open, so it was kept.");
  await removeWorktree(task, workspace);
  await project.records.remove(task.id);
  return `Removed task ${task.id} and its worktree.`;
}
