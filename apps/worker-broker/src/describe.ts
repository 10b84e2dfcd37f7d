// All that is said about tasks, as lines that are not yet printable.
import { redact } from "@piexis/core";
import { count, printable, shorten, someOf } from "@piexis/shared";
import type { Changes } from "./git/changes.ts";
import { worktreeOf } from "./git/worktree.ts";
import type { Journal } from "./journal.ts";
import type { Task } from "./records.ts";
import type { Assignment } from "./request.ts";

const MAX_DIFF_CHARACTERS = 50_000;
const MAX_LISTED = 200;
/** Few, so that the changed paths after them stay in sight. */
const COMMANDS_IN_A_DIALOG = 6;

export const describeTask = ({ id, status, applied, title, why }: Task): string =>
  `${id} ${status}${applied ? ", applied" : ""}: ${title}${why ? ` (${why})` : ""}`;

const scopeOf = (paths: readonly string[]) => (paths.includes(".") ? "the whole project" : paths.join(", "));

export const describeAssignment = ({ model, paths, tools }: Assignment, isDirty: boolean): string[] => [
  `Model: ${model}`,
  `Scope: ${scopeOf(paths)}, ${tools.includes("bash") ? "with" : "without"} Bash`,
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

const filesOf = ({ files }: Changes, most: number) => [
  files.length === 0 ? "No file changed." : `${count(files.length, "file")} changed:`,
  ...listed(
    files.map(({ kind, path }) => `${kind} ${path}`),
    most,
    "file",
  ),
];

function commandsOf({ commands }: Journal, most: number): string[] {
  if (commands.length === 0) return ["No command ran, so nothing was tested."];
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
  ...commandsOf(journal, COMMANDS_IN_A_DIALOG),
  ...filesOf(changes, Infinity),
];

/** `changes` is text if they cannot be had. */
export const describeReview = (task: Task, changes: Changes | string, journal: Journal): string[] => [
  `Task ${describeTask(task)}`,
  `Model: ${task.model}. Scope: ${scopeOf(task.paths)}. Made from ${task.base.slice(0, 10)}.`,
  `Worktree: ${worktreeOf(task)}`,
  ...(typeof changes === "string" ? [changes] : [...warningsOf(task, changes), ...filesOf(changes, MAX_LISTED)]),
  ...commandsOf(journal, MAX_LISTED),
  ...(journal.denials.length > 0 ? ["Denied:", ...listed(journal.denials, MAX_LISTED, "call")] : []),
  ...(journal.said
    ? ["The worker's own words, not checked:", ...journal.said.split("\n").map((line) => `> ${line}`)]
    : []),
];

/** The diff, with recognisable secrets masked. It is printable but for its tabs and newlines. */
export async function describeDiff(task: Task, changes: Changes): Promise<string> {
  // More than is shown is searched, so that the cut cannot leave half of a secret unrecognised.
  const body = await redact(changes.shown.slice(0, 2 * MAX_DIFF_CHARACTERS));
  const head = [...warningsOf(task, changes), ...filesOf(changes, MAX_LISTED)].map(printable).join("\n");
  const text = `${head}\n${body.replaceAll("\r\n", "\n").replace(/[^\t\n]+/g, printable)}`.trimEnd();
  if (text.length <= MAX_DIFF_CHARACTERS && changes.shown.length <= 2 * MAX_DIFF_CHARACTERS) return text;
  const rest = printable(`The diff is cut at 50,000 characters. All of the changes are in ${worktreeOf(task)}`);
  return `${shorten(text, MAX_DIFF_CHARACTERS)}\n${rest}`;
}
