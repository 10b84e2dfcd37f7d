// What the gate says of a task's changes. A worker's command may have changed files that it never saw, and a rule may be
// newer than the task.
import { join } from "node:path";
import type { Action, Decision, Gate, ToolCall, Verdict } from "@piexis/core";
import { someOf } from "@piexis/shared";
import type { Changes } from "./git/changes.ts";
import { worktreeOf } from "./git/worktree.ts";
import type { Task } from "./records.ts";

type Changed = { readonly files: readonly Pick<Changes["files"][number], "path" | "kind">[] };
type Decide = (call: ToolCall) => Promise<Decision>;

/** A child is held by all of the user's rules and profiles, and has neither Bypass nor the session's grants. */
const asChild =
  (gate: Gate, workspace: string): Decide =>
  (call) =>
    gate.child({ workspace, ceiling: {} }).decide(call);

/** The verdict on each action, which `actionsIn` gives for a checkout. */
async function verdictsOn(
  gate: Gate,
  task: Task,
  decide: Decide,
  tool: string,
  actionsIn: (top: string) => Action[],
): Promise<Verdict[]> {
  async function judgedIn(top: string, by: Decide) {
    const actions = actionsIn(top);
    const { effects, reason } = await by({ tool, input: {}, about: { kind: "declared", actions } });
    if (effects.length !== actions.length) throw new Error(reason);
    return effects;
  }
  const ours = await judgedIn(gate.where.workspace, decide);
  // Where the task made a folder of a file, what lies in it is a path only in the worktree.
  const isPathless = ours.map(({ facts }) => facts.location?.problem !== undefined);
  const theirs = isPathless.includes(true) ? await judgedIn(worktreeOf(task), asChild(gate, worktreeOf(task))) : ours;
  return ours.map((effect, index) => ((isPathless[index] && theirs[index]) || effect).verdict);
}

/** For each path, the reason to withhold its body, if there is one. */
export async function withheldAmong(gate: Gate, task: Task, paths: readonly string[]): Promise<(string | undefined)[]> {
  const { workspace } = gate.where;
  const disk = (await gate.paths()).snapshot();
  const reads = (top: string) => paths.map((path): Action => ({ kind: "read", path: join(top, path) }));
  const verdicts = await verdictsOn(gate, task, asChild(gate, workspace), "read", reads);
  return paths.map((path, index) => {
    const ours = disk.locate(join(workspace, path), { keepLink: true });
    // Some files are credentials only by what they hold, so the worker's version counts too.
    const theirs = disk.locate(join(worktreeOf(task), path), { keepLink: true });
    const held = verdicts[index] === "allow" ? undefined : "a file that may not be read unasked";
    return ours.credential ?? theirs.credential ?? ours.protected ?? held;
  });
}

/** Judges each change as the agent's own would be in Accept Edits. Throws if one is denied, and gives those that are asked about. */
export async function heldChanges(gate: Gate, task: Task, { files }: Changed): Promise<string[]> {
  const decide: Decide = async (call) => (await gate.foresee(call)).decisions.acceptEdits;
  const byTool = { write: files, edit: files.filter(({ kind }) => kind === "modified") };
  const held = new Set<string>();
  for (const [tool, some] of Object.entries(byTool)) {
    const verdicts = await verdictsOn(gate, task, decide, tool, (top) =>
      some.map(({ kind, path }) =>
        kind === "deleted"
          ? { kind: "delete", path: join(top, path) }
          : { kind: "write", path: join(top, path), mode: "edit" },
      ),
    );
    const pathsWith = (verdict: Verdict) =>
      some.filter((_, index) => verdicts[index] === verdict).map(({ path }) => path);
    const denied = pathsWith("deny");
    if (denied.length > 0)
      throw new Error(`A rule or your profile forbids changing ${someOf(denied)}, so nothing was applied.`);
    for (const path of pathsWith("ask")) held.add(path);
  }
  return [...held];
}
