// An apply that has begun, as it lies in its task's folder: each file as it was before and will be after, and how far
// the checkout has come. From that alone it can be taken to either side, at any later time.
import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod";
import type { Changes } from "../git/changes.ts";
import { readIfThere, type Task } from "../records.ts";
import { rehearse } from "./fit.ts";

export type Side = "before" | "after";

const Contents = z.object({
  digest: z.string(),
  files: z.array(z.object({ path: z.string(), kind: z.enum(["added", "modified", "deleted"]) })),
});

const folderOf = (task: Task) => join(task.folder, "applying");

export const hasPlan = (task: Task): boolean => existsSync(folderOf(task));

const named = ({ folder }: Task, prefix: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) =>
    name.startsWith(prefix) ? join(folder, name) : [],
  );

/** An apply of 0.1.0 that was cut short left copies of the user's files, and no plan. */
export const bareCopiesOf = (task: Task): string | undefined => named(task, "before-apply-")[0];

export const KEPT = "kept-";

/** The folders of the other versions of files that the user had edited. */
export const keptOf = (task: Task): string[] => named(task, KEPT);

/** Gives `use` a folder that counts for nothing, should it be left behind. */
async function withScrap(task: Task, use: (scrap: string) => Promise<void>): Promise<void> {
  const scrap = await mkdtemp(join(task.folder, "scrap-"));
  await use(scrap).finally(() => rm(scrap, { recursive: true, force: true }));
}

/** Changes nothing in the checkout. The plan appears whole, or not at all. */
export const makePlan = (task: Task, project: string, changes: Changes): Promise<void> =>
  withScrap(task, async (scrap) => {
    await rehearse(project, changes, join(scrap, "before"), join(scrap, "after"));
    await writeFile(join(scrap, "plan.json"), JSON.stringify(Contents.parse(changes)));
    await rename(scrap, folderOf(task));
  });

export const dropPlan = (task: Task): Promise<void> => withScrap(task, (scrap) => rename(folderOf(task), scrap));

export async function readPlan(task: Task) {
  const folder = folderOf(task);
  const { digest, files } = Contents.parse(JSON.parse(await readFile(join(folder, "plan.json"), "utf8")));
  const log = join(folder, "progress");
  const lines = (await readIfThere(log))?.split("\n") ?? [];
  const sides = new Map(lines.map((line) => [line.split(" ")[0], line.split(" ")[1]]));
  return {
    folder,
    digest,
    files: files.map((file, index) => ({
      ...file,
      draft: join(dirname(file.path), `.piexis-apply-${task.id}`),
      /** Whether the checkout's file was last known to be on this side, whatever the user has done to it since. */
      wasOn: (side: Side) => (sides.get(`${index}`) ?? "before") === side,
      mark: (side: Side | "moving") => appendFileSync(log, `\n${index} ${side}`),
    })),
  };
}

export type Plan = Awaited<ReturnType<typeof readPlan>>;
export type PlannedFile = Plan["files"][number];
