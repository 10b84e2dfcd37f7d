import { readFile } from "node:fs/promises";
import { updateFile } from "@piexis/grants";
import { messageOf } from "@piexis/shared";
import * as z from "zod";

// No approval, token or process id is kept, so there is nothing that a restart could restore.
const Task = z.object({
  id: z.string().regex(/^[\da-f]{6}$/),
  title: z.string(),
  status: z.enum(["queued", "running", "completed", "failed", "stopped", "cancelled", "interrupted"]),
  /** Why it did not complete. */
  why: z.string().optional(),
  model: z.string(),
  paths: z.array(z.string()).readonly(),
  /** The commit that its worktree was made from. */
  base: z.string().regex(/^[\da-f]{40,64}$/),
  /** Holds the worktree, the ownership marker and the execution records. */
  folder: z.string(),
  /** The address of its channel, which answers for as long as its parent runs it. */
  address: z.string(),
  /** The digest of the patch that was applied. */
  applied: z.string().optional(),
  /** An address that answers for as long as an apply goes on. */
  applying: z.string().optional(),
  /** The files that its last apply or roll-back had to leave as the user had edited them. */
  left: z.array(z.string()).readonly().optional(),
  /** If its worker had no Bash, what would give it that. */
  bashNeeds: z
    .array(z.enum(["flag", "scope", "tool"]))
    .readonly()
    .optional(),
});

export interface Task extends Readonly<z.infer<typeof Task>> {
  /** It is found out, and not stored. One that was killed before it changed a file has `not begun`. */
  readonly unfinishedApply?: "running" | "not begun" | "cut short" | "without a plan";
}

const Records = z.object({ version: z.literal(1), tasks: z.array(Task) });

export const isActive = ({ status }: Task): boolean => status === "queued" || status === "running";

/** A file's text, or `undefined` if there is no such file. */
export const readIfThere = (file: string): Promise<string | undefined> =>
  readFile(file, "utf8").catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : Promise.reject(error),
  );

/** One project's tasks, shared by all of the processes that work in it. */
export function openRecords(file: string) {
  function parse(text: string | undefined): Task[] {
    try {
      return text === undefined ? [] : Records.parse(JSON.parse(text)).tasks;
    } catch (cause) {
      const fault = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
      throw new Error(`${file} is damaged or from a newer version, and was left as it is: ${fault}`, { cause });
    }
  }
  const change = (edit: (tasks: Task[]) => Task[]) =>
    updateFile(file, (text) => `${JSON.stringify({ version: 1, tasks: edit(parse(text)) }, null, 2)}\n`);

  return {
    all: async () => parse(await readIfThere(file)),
    add: (task: Task) => change((tasks) => [...tasks, task]),
    update: (id: string, fields: Partial<Task>) =>
      change((tasks) => tasks.map((task) => (task.id === id ? { ...task, ...fields } : task))),
    /** Sets `applying`, unless another has done so since `seen` was read. */
    async claim(seen: Task, applying: string | undefined): Promise<boolean> {
      const isAsSeen = (task: Task) => task.id === seen.id && task.applying === seen.applying;
      let isWon = false;
      await change((tasks) => {
        isWon = tasks.some(isAsSeen);
        return tasks.map((task) => (isAsSeen(task) ? { ...task, applying } : task));
      });
      return isWon;
    },
    remove: (id: string) => change((tasks) => tasks.filter((task) => task.id !== id)),
  };
}
export type Records = ReturnType<typeof openRecords>;
