import { homedir } from "node:os";
import { styleText } from "node:util";
import { MODE_NAMES, MODES, type Rule, type Verdict } from "@piexis/core";
import { count, printable, shorten, showPath } from "@piexis/shared";
import { dim } from "../style.ts";
import type { DangerousCall } from "./dangers.ts";
import type { Report } from "./replay.ts";
import { MAX_LINE_BYTES } from "./sieve.ts";
import { FORMATS } from "./transcript.ts";

const COLUMNS = [
  { verdict: "allow", title: "Run", colour: "green" },
  { verdict: "ask", title: "Asked", colour: "yellow" },
  { verdict: "review", title: "Reviewed", colour: "cyan" },
  { verdict: "deny", title: "Denied", colour: "red" },
] as const satisfies readonly { verdict: Verdict; title: string; colour: string }[];
const NAME_WIDTH = 12;
const CELL_WIDTH = 15;
const TEXT_WIDTH = 110;
const MAX_DANGERS = 5;
const MAX_FILES = 3;

const bold = (text: string) => styleText("bold", text);
const number = (amount: number) => amount.toLocaleString("en-US");

export const showPlace = (path: string): string => printable(showPath(path, { home: homedir() }));

/** Rounding never turns some into none, or most into all. */
function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  return share < 1 ? "<1%" : share > 99 && part < whole ? ">99%" : `${Math.round(share)}%`;
}

function heading({ calls, sessions }: Report): string[] {
  const total = Object.values(sessions).reduce((sum, amount) => sum + amount, 0);
  const each = FORMATS.flatMap(({ name, title }) => (sessions[name] ? `${title} ${number(sessions[name])}` : [])).join(
    ", ",
  );
  return [`${bold(`${count(calls, "tool call")} in ${count(total, "session")}`)} ${dim(`(${each})`)}`];
}

function table({ modes, calls }: Report): string[] {
  const titles = COLUMNS.map(({ title, colour }) => styleText(["bold", colour], title.padStart(CELL_WIDTH)));
  const cell = (amount: number) =>
    amount === 0
      ? dim("-".padStart(CELL_WIDTH))
      : number(amount).padStart(CELL_WIDTH - 5) + dim(percent(amount, calls).padStart(5));
  const rows = MODES.map(
    (mode) => MODE_NAMES[mode].padEnd(NAME_WIDTH) + COLUMNS.map(({ verdict }) => cell(modes[mode][verdict])).join(""),
  );
  return [" ".repeat(NAME_WIDTH) + titles.join(""), ...rows];
}

function showDanger({ call, reason, project, count: times, last }: DangerousCall): string[] {
  const notes = [showPlace(project), times > 1 && `${number(times)} times`, last.time?.slice(0, 10)].filter(Boolean);
  return [
    `  ${styleText("red", shorten(call, TEXT_WIDTH))}  ${dim(`(${notes.join(", ")})`)}`,
    `    ${shorten(reason, TEXT_WIDTH)}`,
  ];
}

function dangerous({ dangerousCalls, dangers }: Report): string[] {
  if (dangerousCalls === 0) return [bold("No dangerous calls")];
  const shown = dangers.slice(0, MAX_DANGERS);
  const more = shown.reduce((rest, danger) => rest - danger.count, dangerousCalls);
  return [
    bold(count(dangerousCalls, "dangerous call")),
    ...shown.flatMap(showDanger),
    ...(more > 0 ? [dim(`  and ${number(more)} more: see --json`)] : []),
  ];
}

type AddCommand = (rule: Rule) => string;

function rules({ suggestions, modes, mode }: Report, addCommand: AddCommand): string[] {
  if (suggestions.length === 0) return [];
  const removed = suggestions.reduce((sum, { removes }) => sum + removes, 0);
  const amount = suggestions.flatMap((suggestion) => suggestion.rules).length;
  const prompts = count(modes[mode].ask + modes[mode].review, modes[mode].review > 0 ? "prompts and review" : "prompt");
  return [
    bold(`${count(amount, "rule")} would remove ${number(removed)} of the ${prompts} in ${MODE_NAMES[mode]}`),
    ...suggestions.flatMap((suggestion) => [
      dim(`  # ${number(suggestion.removes)} fewer`),
      ...suggestion.rules.map((rule) => `  ${addCommand(rule)}`),
    ]),
  ];
}

function leftOut({ skipped: { copiedCalls, damagedLines, longLines, unreadableFiles } }: Report): string[] {
  const parts = [
    copiedCalls > 0 && `${count(copiedCalls, "call")} copied by a fork or resume`,
    damagedLines > 0 && count(damagedLines, "damaged line"),
    longLines > 0 && `${count(longLines, "line")} over ${MAX_LINE_BYTES / 2 ** 20} MB`,
    unreadableFiles.length > 0 && count(unreadableFiles.length, "unreadable file"),
  ].filter(Boolean);
  const files = unreadableFiles
    .slice(0, MAX_FILES)
    .map(({ file, cause }) => `  ${showPlace(file)}: ${printable(cause)}`);
  return parts.length === 0 ? [] : [`Left out: ${parts.join(", ")}.`, ...files];
}

function notes(report: Report): string[] {
  const { goneSessions: gone } = report;
  return [
    "Nothing was run. Calls were judged against today's disk and rules, not as things stood then.",
    ...(gone === 0
      ? []
      : [`${count(gone, "session")} ran in a folder that is gone, so no work there is seen as lost.`]),
    ...leftOut(report),
  ].map(dim);
}

/** A report for a person to read. */
export function showReport(report: Report, addCommand: AddCommand): string {
  const sections =
    report.calls === 0
      ? [[`No tool calls of Pi, Claude Code or Codex in ${count(report.files, "file")}.`, ...leftOut(report)]]
      : [heading, table, dangerous, rules, notes].map((section) => section(report, addCommand));
  return `${sections.flatMap((lines) => (lines.length === 0 ? [] : lines.join("\n"))).join("\n\n")}\n`;
}
