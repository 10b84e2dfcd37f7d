// All that is said about tasks, as lines that are not yet printable.
import { redact } from "@piexis/core";
import { count, printable, shorten, someOf } from "@piexis/shared";
import type { Edited, survey } from "./apply/move.ts";
import { bareCopiesOf, keptOf, type Side } from "./apply/plan.ts";
import type { Changes } from "./git/changes.ts";
import { worktreeOf } from "./git/worktree.ts";
import type { Journal } from "./journal.ts";
import type { Task } from "./records.ts";
import type { Assignment } from "./request.ts";

const MAX_DIFF_CHARACTERS = 50_000;
const MAX_LISTED = 200;
/** Few, so that the changes after them stay in sight. */
const COMMANDS_IN_A_DIALOG = 6;

/** `undefined` if no apply of the task has been cut short. */
export function describeUnfinished(task: Task): string | undefined {
  switch (task.unfinishedApply) {
    case undefined:
    case "running":
      return undefined;
    case "not begun":
      return `An apply of task ${task.id} was cut short before it changed a file. Run it again with /task apply ${task.id}`;
    case "cut short":
      return `An apply of task ${task.id} was cut short, so your checkout may be half changed. To finish it or roll it back: /task apply ${task.id}`;
    case "without a plan":
      return `An apply of task ${task.id} did not finish, so your checkout may be half changed. Your files, as they were before it, are in ${bareCopiesOf(task)}. Take what you need, and move that folder away.`;
  }
}

function stateOf({ status, applied, left, unfinishedApply }: Task): string {
  if (unfinishedApply === "running") return `${status}, being applied`;
  if (unfinishedApply && unfinishedApply !== "not begun") return "half applied";
  if (left) return `${status}, ${applied ? "applied" : "rolled back"} but for ${someOf(left)}`;
  return applied ? `${status}, applied` : status;
}

export function describeTask(task: Task): string {
  const line = `${task.id} ${stateOf(task)}: ${task.title}${task.why ? ` (${task.why})` : ""}`;
  // It ends in a command, which nothing may follow.
  return [line, describeUnfinished(task) ?? []].flat().join(". ");
}

const FOR_BASH = {
  flag: "start Pi with --background-bash",
  scope: "give the task the whole project, with no paths",
  tool: "switch on this session's bash tool",
} as const;

const howToAllowBash = (needs: NonNullable<Task["bashNeeds"]>) =>
  `To allow it, ${needs.map((need) => FOR_BASH[need]).join(", and ")}.`;

/** Nothing, if the worker had Bash. */
export const describeNoBash = ({ bashNeeds = [] }: Task): string[] =>
  bashNeeds.length > 0 ? [`The worker had no Bash, so it could not run the tests. ${howToAllowBash(bashNeeds)}`] : [];

const scopeOf = (paths: readonly string[]) => (paths.includes(".") ? "the whole project" : paths.join(", "));

export const describeAssignment = ({ model, paths, bashNeeds }: Assignment, isDirty: boolean): string[] => [
  `Model: ${model}`,
  `Scope: ${scopeOf(paths)}, ${bashNeeds.length > 0 ? `without Bash, so it cannot run tests. ${howToAllowBash(bashNeeds)}` : "with Bash"}`,
  ...(isDirty ? ["Warning: your checkout has uncommitted changes. The task starts from HEAD, without them."] : []),
];

function listed(lines: readonly string[], most: number, noun: string): string[] {
  const more = lines.length > most ? [`and ${count(lines.length - most, `more ${noun}`)}`] : [];
  return [...lines.slice(0, most), ...more].map((line) => `  ${line}`);
}

function warningsOf({ status }: Task, { files, ignored }: Changes): string[] {
  const byKind = Map.groupBy(files, ({ withheld, isBinary }) => withheld ?? (isBinary ? "a binary file" : undefined));
  const unseen = [...byKind].flatMap(([kind, group]) =>
    kind ? `the diff does not show ${someOf(group.map(({ path }) => path))}: ${kind}.` : [],
  );
  return [
    ...(status === "completed" ? [] : [`the task did not complete (${status}), so its work may be unfinished.`]),
    ...unseen,
    ...(ignored.length > 0 ? [`ignored files are not part of the changes: ${someOf(ignored)}.`] : []),
  ].map((line) => `Warning: ${line}`);
}

const filesOf = ({ files }: Changes) => [
  files.length === 0 ? "No file changed." : `${count(files.length, "file")} changed:`,
  ...listed(
    files.map(({ kind, path }) => `${kind} ${path}`),
    MAX_LISTED,
    "file",
  ),
];

function commandsOf(task: Task, { commands }: Journal, most: number): string[] {
  if (commands.length === 0) return [["No command ran, so nothing was tested.", ...describeNoBash(task)].join(" ")];
  const lines = commands.map(
    ({ text, exitCode }) => `${exitCode === undefined ? "cut short" : `exit ${exitCode}`}: ${text}`,
  );
  return ["Commands that ran, last first:", ...listed(lines.toReversed(), most, "command")];
}

/** For the dialog that applies a task. `held` are the files whose change would need an approval of its own. */
export const describeApply = (task: Task, changes: Changes, held: readonly string[], journal: Journal): string[] => [
  `Task ${describeTask(task)}`,
  ...(held.length > 0 ? [`Warning: this also approves changing ${someOf(held)}, which Piexis asks about.`] : []),
  ...warningsOf(task, changes),
  ...commandsOf(task, journal, COMMANDS_IN_A_DIALOG),
  // A line for each kind, so that the diff begins on the first page.
  `${count(changes.files.length, "file")} changed:`,
  ...[...Map.groupBy(changes.files, ({ kind }) => kind)].map(
    ([kind, files]) => `  ${kind} ${files.map(({ path }) => path).join(", ")}`,
  ),
];

/** `changes` is text if they cannot be had. */
export const describeReview = (task: Task, changes: Changes | string, journal: Journal): string[] => [
  `Task ${describeTask(task)}`,
  `Model: ${task.model}. Scope: ${scopeOf(task.paths)}. Made from ${task.base.slice(0, 10)}.`,
  `Worktree: ${worktreeOf(task)}`,
  ...keptOf(task).map((folder) => `Other versions of the files that you edited: ${folder}`),
  ...(typeof changes === "string" ? [changes] : [...warningsOf(task, changes), ...filesOf(changes)]),
  ...commandsOf(task, journal, MAX_LISTED),
  ...(journal.denials.length > 0 ? ["Denied:", ...listed(journal.denials, MAX_LISTED, "call")] : []),
  ...(journal.said
    ? ["The worker's own words, not checked:", ...journal.said.split("\n").map((line) => `> ${line}`)]
    : []),
];

/** The bodies of the changes, with recognisable secrets masked, and a line to add if they are cut to `room`. */
export async function patchOf(task: Task, { shown }: Changes, room = MAX_DIFF_CHARACTERS) {
  // More than is shown is searched, so that the cut cannot leave half of a secret unrecognised.
  const masked = await redact(shown.slice(0, 2 * MAX_DIFF_CHARACTERS));
  const text = masked.replaceAll("\r\n", "\n").replace(/[^\t\n]+/g, printable);
  const isWhole = text.length <= room && shown.length <= 2 * MAX_DIFF_CHARACTERS;
  const cut = `The diff is cut at 50,000 characters. All of the changes are in ${worktreeOf(task)}`;
  return { patch: shorten(text, room), cut: isWhole ? [] : [cut] };
}

/** It is printable but for its tabs and newlines. */
export async function describeDiff(task: Task, changes: Changes): Promise<string> {
  const head = [...warningsOf(task, changes), ...filesOf(changes)].map(printable).join("\n");
  const { patch, cut } = await patchOf(task, changes, Math.max(1, MAX_DIFF_CHARACTERS - head.length));
  return [shorten(`${head}\n${patch}`.trimEnd(), MAX_DIFF_CHARACTERS), ...cut.map(printable)].join("\n");
}

/** For the dialog that finishes or rolls back an apply. */
export function describeHalfApplied(task: Task, standing: ReturnType<typeof survey>): string[] {
  const group = (key: Side | "edited", heading: string) => {
    const paths = standing[key]?.map(({ path }) => path) ?? [];
    return paths.length > 0 ? [`${heading} (${count(paths.length, "file")}): ${someOf(paths)}`] : [];
  };
  return [
    `Task ${task.id}: ${task.title}`,
    ...group("after", "Applied"),
    ...group("before", "Not applied"),
    ...group("edited", "Edited since"),
    standing.edited
      ? "Your edits are kept either way. Where they clash with the change, the file stays as it is and the other version is saved for you."
      : "Nothing is lost either way: the task keeps its work.",
  ];
}

/** What to add once an apply has reached one side. */
export const describeEdited = ({ merged, left, kept }: Edited, side: Side): string[] => [
  ...(merged.length > 0 ? [`Your edits were merged in ${someOf(merged)}.`] : []),
  ...(left.length > 0
    ? [`Left as you edited them, and not ${side === "after" ? "applied" : "rolled back"}: ${someOf(left)}.`]
    : []),
  ...(kept ? [`${side === "after" ? "The task's" : "Your earlier"} versions of those are in ${kept}`] : []),
];
