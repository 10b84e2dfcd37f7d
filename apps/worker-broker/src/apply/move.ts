// Takes a checkout to one side of a plan. What the user has written meanwhile is never written over.
import { mkdtemp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { runGit } from "@piexis/path-policy";
import { copy, isSame, prune, removeDraft, replace, stampAt, type Version, versionAt } from "./files.ts";
import { KEPT, type Plan, type PlannedFile, type Side } from "./plan.ts";

/** The files that the user had edited since the apply began. */
export interface Edited {
  /** They now hold both changes. */
  readonly merged: readonly string[];
  /** They are as the user left them, and not on the side that was wanted. */
  readonly left: readonly string[];
  /** The folder that holds the wanted versions of those, and after a roll-back those of the merged files too. */
  readonly kept: string | undefined;
}

const OTHER = { before: "after", after: "before" } as const;

const isOn = (side: Side, { kind }: PlannedFile) => kind !== (side === "before" ? "added" : "deleted");

const versionOn = ({ folder }: Plan, side: Side, file: PlannedFile) =>
  isOn(side, file) ? versionAt(join(folder, side), file.path) : undefined;

/** Where each file of the checkout stands now. */
export function survey(project: string, plan: Plan) {
  return Object.groupBy(plan.files, (file): Side | "edited" => {
    const now = versionAt(project, file.path);
    return (["after", "before"] as const).find((side) => isSame(now, versionOn(plan, side, file))) ?? "edited";
  });
}

/** The user's version with the change from one side to the other, unless the two clash. */
async function merge(project: string, plan: Plan, file: PlannedFile, to: Side): Promise<Version | undefined> {
  const tops = [project, join(plan.folder, OTHER[to]), join(plan.folder, to)];
  const [now, from, wanted] = tops.map((top) => versionAt(top, file.path));
  if (now?.kind !== "file" || from?.kind !== "file" || wanted?.kind !== "file") return undefined;
  const args = ["merge-file", "--stdout", ...tops.map((top) => join(top, file.path))];
  const content = await runGit(plan.folder, args).catch(() => undefined);
  return content && { kind: "file", content, mode: now.mode === from.mode ? wanted.mode : now.mode };
}

async function moveFile(project: string, plan: Plan, file: PlannedFile, to: Side): Promise<"done" | "merged" | "left"> {
  const stamp = stampAt(project, file.path);
  const [now, wanted] = [versionAt(project, file.path), versionOn(plan, to, file)];
  const isEdited = !isSame(now, versionOn(plan, OTHER[to], file));
  // An edit that was made on the wanted side needs nothing more.
  if (isSame(now, wanted) || (isEdited && file.wasOn(to))) return "done";
  const version = isEdited ? await merge(project, plan, file, to) : wanted;
  if (isEdited && !version) return "left";
  file.mark("moving");
  if (!(await replace(project, file, stamp, version))) return "left";
  return isEdited ? "merged" : "done";
}

/** It can be cut short at any point, and then be run again towards either side. */
export async function moveTo(project: string, plan: Plan, to: Side): Promise<Edited> {
  const [merged, left]: [PlannedFile[], PlannedFile[]] = [[], []];
  for (const file of plan.files) await removeDraft(project, file);
  // Removals come first, since a file may take the place of a folder, or a folder that of a file.
  for (const file of plan.files.toSorted((one, other) => Number(isOn(to, one)) - Number(isOn(to, other)))) {
    const result = await moveFile(project, plan, file, to);
    if (result === "left") left.push(file);
    else file.mark(to);
    if (result === "merged") merged.push(file);
  }
  // Last, so that a folder which only changes its files stays the same folder.
  for (const file of plan.files) if (!isOn(to, file)) prune(project, file.path);

  // The edit may have been a `git restore`, and then the plan has the only copy of the user's uncommitted work.
  const wanted = [...left, ...(to === "before" ? merged : [])].filter((file) => isOn(to, file));
  const kept = wanted.length > 0 ? await mkdtemp(join(dirname(plan.folder), KEPT)) : undefined;
  if (kept) for (const { path } of wanted) await copy(join(plan.folder, to), kept, path);
  return { merged: merged.map(({ path }) => path), left: left.map(({ path }) => path), kept };
}
