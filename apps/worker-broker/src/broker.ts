import { hash, randomBytes } from "node:crypto";
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { redact } from "@piexis/core";
import { messageOf, shorten, unlessAborted } from "@piexis/shared";
import pLimit from "p-limit";
import { unfinishedApplyOf } from "./apply/apply.ts";
import { isOpen } from "./channel/channel.ts";
import { describeAssignment, describeUnfinished } from "./describe.ts";
import { createWorktree, removeWorktree, startingPoint, worktreeOf } from "./git/worktree.ts";
import { isActive, openRecords, type Task } from "./records.ts";
import { type Assignment, assignmentOf, type Means } from "./request.ts";
import { apply, type ChooseRecovery, clean, type Confirm, diff, recover, review } from "./results.ts";
import { type Ending, prepareWorker, type Worker, type WorkerOptions } from "./worker/worker.ts";

export interface BrokerOptions extends WorkerOptions {
  /** Pi's agent folder, which holds the list of tasks. */
  readonly agentDir: string;
  /** Called with this broker's queued and running tasks, whenever they change. */
  readonly onChange?: (tasks: readonly Task[]) => void;
  readonly onEnd?: (task: Task) => void;
}

/** A task that could start. Nothing has been made for it yet. */
export interface Proposal extends Assignment {
  readonly base: string;
  /** The model, the scope and any warning, for whoever authorizes it. */
  readonly details: readonly string[];
}

interface Live {
  task: Task;
  readonly worker: Worker;
  readonly done: PromiseWithResolvers<Task>;
}

const AT_ONCE = 2;
const MAX_TITLE_LENGTH = 120;

export function createBroker(options: BrokerOptions) {
  const { gate, agentDir, onChange, onEnd } = options;
  const { workspace } = gate.where;
  const key = hash("sha256", workspace).slice(0, 16);
  const records = openRecords(join(agentDir, "piexis/tasks", `${key}.json`));
  const project = { gate, records };
  const inTurn = pLimit(AT_ONCE);
  const live = new Map<string, Live>();

  const announce = () => onChange?.([...live.values()].map(({ task }) => task));

  async function record(entry: Live, fields: Ending): Promise<void> {
    entry.task = { ...entry.task, ...fields };
    // A task whose end was not recorded shows as interrupted, and loses nothing.
    await records.update(entry.task.id, fields).catch((error: unknown) => {
      entry.task = { ...entry.task, why: messageOf(error) };
    });
  }

  function release({ task, worker, done }: Live): void {
    worker.channel.close();
    live.delete(task.id);
    done.resolve(task);
    announce();
  }

  async function see(entry: Live): Promise<void> {
    const { worker, done } = entry;
    const turn = Promise.withResolvers<true>();
    void inTurn(() => {
      turn.resolve(true);
      return done.promise;
    });
    if (await unlessAborted(turn.promise, worker.stopping)) {
      await record(entry, { status: "running" });
      announce();
    }
    await record(entry, await worker.work());
    release(entry);
    onEnd?.(entry.task);
  }

  function placeForNew(): Pick<Task, "id" | "folder"> {
    const folder = join(gate.piexisHome, "worktrees", key);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const id = randomBytes(3).toString("hex");
    return { id, folder: join(realpathSync(folder), id) };
  }

  /** Starts or queues a task that has been authorized. If the user confirmed its text, that is its request. */
  async function start(proposal: Proposal, author: "user" | "agent"): Promise<Task> {
    const { model, paths, base, bashNeeds } = proposal;
    const place = placeForNew();
    const worker = prepareWorker(options, place, proposal, author === "user");
    const { address } = worker.channel;
    const task: Task = { ...place, title: "", status: "queued", model, paths, base, address, bashNeeds };
    const entry: Live = { task, worker, done: Promise.withResolvers() };
    live.set(task.id, entry);
    try {
      entry.task = { ...task, title: shorten((await redact(proposal.task)).replace(/\s+/g, " "), MAX_TITLE_LENGTH) };
      await records.add(entry.task);
      await createWorktree(task, workspace);
    } catch (cause) {
      // What cannot be removed stays on the list.
      await removeWorktree(task, workspace)
        .then(() => records.remove(task.id))
        .catch(() => {});
      release(entry);
      throw new Error(`The task could not be set up: ${messageOf(cause)}`, { cause });
    }
    const mustWait = inTurn.activeCount + inTurn.pendingCount >= AT_ONCE;
    void see(entry);
    announce();
    return { ...entry.task, status: mustWait ? "queued" : "running" };
  }

  async function withStatus(task: Task): Promise<Task> {
    if (!isActive(task) || live.has(task.id) || (await isOpen(task.address))) return task;
    // Its parent may have recorded its end and closed the channel since the list was read.
    const latest = (await records.all()).find(({ id }) => id === task.id) ?? task;
    return isActive(latest) ? { ...latest, status: "interrupted", why: "its Pi ended without stopping it" } : latest;
  }

  async function current(task: Task): Promise<Task> {
    return { ...(await withStatus(task)), unfinishedApply: await unfinishedApplyOf(task) };
  }

  /** The project's tasks, those of other processes too. */
  const list = async () => Promise.all((await records.all()).map(current));

  async function find(id: string): Promise<Task> {
    const task = (await records.all()).find((one) => one.id === id);
    if (task) return current(task);
    throw new Error(`There is no task ${id} in this project.`);
  }

  /** The tasks whose apply was cut short. One that had changed nothing is given only once. */
  async function unfinished(): Promise<Task[]> {
    const tasks: Task[] = [];
    for (const task of (await list()).filter(describeUnfinished))
      if (task.unfinishedApply !== "not begun" || (await records.claim(task, undefined))) tasks.push(task);
    return tasks;
  }

  function stop({ worker, done }: Live, ending: Ending): Promise<Task> {
    worker.stop(ending);
    return done.promise;
  }

  /** Keeps the worktree. The user can also cancel completed work, which lets `clean` remove it. */
  async function cancel(id: string, by: "user" | "agent"): Promise<Task> {
    const entry = live.get(id);
    if (entry) return stop(entry, { status: "cancelled" });
    const task = await find(id);
    if (isActive(task)) throw new Error(`Task ${id} belongs to another Pi. Cancel it there.`);
    if (task.status !== "completed" || by === "agent") throw new Error(`Task ${id} has already ended: ${task.status}.`);
    await records.update(id, { status: "cancelled", why: "you gave up its work" });
    return find(id);
  }

  return {
    /** Checks `{ task, brief?, paths?, model? }`. */
    async propose(request: unknown, means: Means): Promise<Proposal> {
      const assignment = assignmentOf(request, workspace, means, (await gate.store.load()).config.background.models);
      const { base, isDirty } = await startingPoint(workspace);
      return { ...assignment, base, details: describeAssignment(assignment, isDirty) };
    },
    start,
    list,
    find,
    unfinished,
    cancel,
    /** What the user has allowed for the tasks that this broker is running. Paths are in the task's `worktree`. */
    grants: () =>
      [...live.values()].flatMap(({ task, worker: { judge } }) =>
        judge.state.grants.map((grant) => ({
          grant,
          worktree: worktreeOf(task),
          revoke: () => judge.observe({ type: "revoke", id: grant.id }),
        })),
      ),
    /** Resolves when the task is not one that this broker is running. */
    async ended(id: string) {
      await live.get(id)?.done.promise;
    },
    /** Stops all of this broker's workers, keeps their worktrees, and gives their tasks. */
    interrupt: (why: string) =>
      Promise.all([...live.values()].map((entry) => stop(entry, { status: "interrupted", why }))),
    review: async (id: string) => review(project, await find(id)),
    diff: async (id: string) => diff(project, await find(id)),
    apply: async (id: string, confirm: Confirm) => apply(project, await find(id), confirm),
    recover: async (id: string, choose: ChooseRecovery) => recover(project, await find(id), choose),
    clean: async (id: string, confirm: Confirm) => clean(project, await find(id), confirm),
  };
}

/** Every method rejects with a plain message. Only the text of `diff` is printable as it is. */
export type Broker = ReturnType<typeof createBroker>;
