import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Action, Gate } from "@piexis/core";
import { count, messageOf, someOf } from "@piexis/shared";
import { describeApply, describeDiff, describeReview, describeTask } from "./describe.ts";
import { applyPatch, checkFit, copiesIn, stampOfAll } from "./git/apply.ts";
import { type Changes, inspect } from "./git/changes.ts";
import { removeWorktree, verifyOwnership, worktreeOf } from "./git/worktree.ts";
import { readJournal } from "./journal.ts";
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

/** For each action, the step of the gate that rules on it. */
async function stepsFor(gate: Gate, tool: string, actions: readonly Action[]): Promise<string[]> {
  const { effects, reason } = await gate.decide({ tool, input: {}, about: { kind: "declared", actions } });
  if (effects.length !== actions.length) throw new Error(reason);
  return effects.map(({ step }) => step);
}

async function changesOf({ gate }: Project, task: Task): Promise<Changes> {
  requireStopped(task);
  const { workspace } = gate.where;
  return inspect(task, workspace, async (paths) => {
    const disk = (await gate.paths()).snapshot();
    const reads = paths.map((path): Action => ({ kind: "read", path: join(workspace, path) }));
    const steps = await stepsFor(gate, "read", reads);
    return paths.map((path, index) => {
      const ours = disk.locate(join(workspace, path), { keepLink: true });
      // Some files are credentials only by what they hold, so the worker's version counts too.
      const theirs = disk.locate(join(worktreeOf(task), path), { keepLink: true });
      const isRuledOut = steps[index] === "deny-rules" || steps[index] === "ask-rules";
      return (
        ours.credential ?? theirs.credential ?? ours.protected ?? (isRuledOut ? "a rule holds reads of it" : undefined)
      );
    });
  });
}

export const review = async (project: Project, task: Task): Promise<string[]> =>
  describeReview(task, await changesOf(project, task).catch(messageOf), await readJournal(task.folder));

export const diff = async (project: Project, task: Task): Promise<string> =>
  describeDiff(task, await changesOf(project, task));

/** A command of the worker's may have changed files that the gate never saw, and a rule may be newer than the task. */
async function refuseDenied({ gate }: Project, { files }: Changes): Promise<void> {
  const actions = files.map(({ kind, path }): Action => {
    const target = join(gate.where.workspace, path);
    return kind === "deleted" ? { kind: "delete", path: target } : { kind: "write", path: target, mode: "edit" };
  });
  const steps = await stepsFor(gate, "write", actions);
  const denied = files.filter((_, index) => steps[index] === "deny-rules").map(({ path }) => path);
  if (denied.length > 0) throw new Error(`A deny rule forbids changing ${someOf(denied)}, so nothing was applied.`);
}

export async function apply(project: Project, task: Task, confirm: Confirm): Promise<string> {
  const { workspace } = project.gate.where;
  const changes = await changesOf(project, task);
  if (changes.files.length === 0) throw new Error(`Task ${task.id} changed nothing.`);
  const stamp = stampOfAll(workspace, changes);
  await refuseDenied(project, changes);
  await checkFit(workspace, changes).catch((error: unknown) => {
    throw task.applied === changes.digest ? new Error(`Task ${task.id} has already been applied.`) : error;
  });
  const again = task.applied ? ["Warning: this task has been applied before."] : [];
  await confirm([...describeApply(task, changes, await readJournal(task.folder)), ...again]);

  await refuseDenied(project, changes);
  if ((await changesOf(project, task)).digest !== changes.digest)
    throw new Error("The task's files changed while the dialog was open, so nothing was applied. Look at them again.");
  if (stampOfAll(workspace, changes) !== stamp)
    throw new Error("Files in your checkout changed while the dialog was open, so nothing was applied. Try again.");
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
