import {
  type AuditRecord,
  findWorkspace,
  HOST_ANSWERS,
  type HostAnswer,
  MODE_NAMES,
  piexisHomeOf,
  readAuditLog,
} from "@piexis/core";
import { count, printable, shorten } from "@piexis/shared";
import { oneOf, parse, UsageError } from "./usage.ts";
import type { Frontend } from "./frontend.ts";
import { dim, jsonLine, showVerdict } from "./style.ts";

export const usage = ({ program }: Frontend): string => `Usage: ${program} log [options]

Shows the newest entries of the audit log for this project, oldest first.

  -n, --lines N     How many entries (default 50; 0 is all of them)
  --all             Of every project
  --verdict WORD    Only decisions that were allow, ask or deny
  --json            One line of JSON an entry
`;

type Shown = AuditRecord & { readonly answer?: HostAnswer };

const OPTIONS = {
  lines: { type: "string", short: "n", default: "50" },
  all: { type: "boolean" },
  verdict: { type: "string" },
  json: { type: "boolean" },
} as const;

/** Puts each answer of a host's prompt with the decision that it answers. */
function withAnswers(records: readonly AuditRecord[]) {
  const answers = new Map(records.flatMap((one) => (one.type === "answer" ? [[one.ticket, one]] : [])));
  return records.flatMap((record): Shown | [] => {
    if (record.type === "answer") return [];
    const answer = record.type === "decision" && record.ticket ? answers.get(record.ticket) : undefined;
    return answer ? { ...record, answer: answer.answer } : record;
  });
}

const modeName = (word: string) => Object.entries(MODE_NAMES).find(([mode]) => mode === word)?.[1] ?? word;

function showRecord(record: Shown): string {
  const time = dim(new Date(record.time).toLocaleString("sv-SE"));
  if (record.type !== "decision") {
    const change = record.type === "mode" ? record.change.replace(/\w+/g, modeName) : record.change;
    return `${time}  ${printable(`${record.type}: ${change}`)}\n`;
  }
  const { verdict, actor, tool, call = "", answeredBy, step, rules } = record;
  const by = answeredBy === "policy" ? [step, ...rules].join(" ") : answeredBy;
  const answer = record.answer ? `: ${HOST_ANSWERS[record.answer]}` : "";
  const what = printable(`${actor === "agent" ? "" : `[${actor}] `}${tool} ${shorten(call, 100)}`);
  return `${time}  ${showVerdict(verdict, 6)}${what} ${dim(printable(`(${by}${answer})`))}\n`;
}

export async function run(args: string[], frontend: Frontend): Promise<void> {
  const { values, positionals } = parse(args, OPTIONS);
  const { lines, all, json } = values;
  if (positionals.length > 0) throw new UsageError('"log" takes no arguments.');
  if (!/^\d+$/.test(lines)) throw new UsageError(`--lines takes a whole number, not "${lines}".`);
  const verdict = values.verdict && oneOf("verdict", values.verdict, ["allow", "ask", "deny"]);

  const project = all ? undefined : findWorkspace(frontend.cwd());
  const { records, damaged } = readAuditLog(piexisHomeOf());
  const shown = withAnswers(records)
    .filter((record) => all || record.project === project)
    .filter((record) => !verdict || (record.type === "decision" && record.verdict === verdict))
    .slice(-Number(lines));
  if (damaged > 0) frontend.warn(`${count(damaged, "damaged line")} skipped.`);
  if (shown.length === 0)
    frontend.warn(all ? "The log has no such entries." : "The log has no such entries for this project. Try --all.");
  await frontend.print(shown.map(json ? jsonLine : showRecord).join(""));
}
