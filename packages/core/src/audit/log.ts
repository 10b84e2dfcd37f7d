import type { Level, Mode } from "@piexis/grants";
import { shorten } from "@piexis/shared";
import { type Command, showAction } from "@piexis/shell-analyzer";
import { appendLine, readLines } from "./files.ts";
import { textOf, type ToolCall } from "../calls/call.ts";
import type { StepName } from "../decision/decision.ts";
import type { Outcome } from "../gate/types.ts";
import { withoutContents } from "../secrets/contents.ts";
import { redact } from "../secrets/redact.ts";

export interface DecisionEntry {
  readonly type: "decision";
  readonly actor: string;
  readonly mode: Mode;
  readonly tool: string;
  /** The command without its heredocs, or the path. Never what is written. */
  readonly call?: string;
  readonly effects: readonly string[];
  readonly verdict: "allow" | "ask" | "deny";
  readonly level: Level;
  readonly step: StepName;
  readonly rules: readonly string[];
  readonly overrides: readonly string[];
  readonly answeredBy: Outcome["answeredBy"];
  readonly reason: string;
  readonly undoId?: string;
}

export interface ChangeEntry {
  readonly type: "mode" | "profile" | "rule" | "grant" | "approval" | "bypass" | "quarantine" | "root" | "stop";
  /** What changed, in words. */
  readonly change: string;
}

interface Source {
  readonly host: string;
  readonly session: string | undefined;
  readonly project: string;
}

/** One line of the log. */
export type AuditRecord = { readonly version: 1; readonly time: string } & Source & (DecisionEntry | ChangeEntry);

const MOST_EFFECTS = 40;
const MOST_CHARACTERS = 1000;

/** Cut only after redaction, since half a token is not recognised. */
const clean = async (text: string) => shorten(await redact(text.slice(0, 8 * MOST_CHARACTERS)), MOST_CHARACTERS);

export async function decisionEntry(
  who: Pick<DecisionEntry, "actor" | "mode">,
  call: ToolCall,
  outcome: Outcome<DecisionEntry["verdict"]>,
  workspace: string,
  commands: readonly Command[] = [],
): Promise<DecisionEntry> {
  const { verdict, level, step, rules, overrides, answeredBy, undoId } = outcome;
  const command = call.about?.kind === "declared" ? undefined : textOf(call, "command");
  const text =
    command === undefined
      ? textOf(call, "path")
      : withoutContents(command, { commands, effects: outcome.effects }, "all");
  const effects = outcome.effects.slice(0, MOST_EFFECTS).map((effect) => showAction(effect, workspace));
  return {
    type: "decision",
    ...who,
    tool: call.tool,
    call: text && (await clean(text)),
    effects: await Promise.all(effects.map(clean)),
    verdict,
    level,
    step,
    rules,
    overrides,
    answeredBy,
    reason: await clean(outcome.reason),
    undoId,
  };
}

/** Throws if the log cannot be written. */
export function writeAudit(piexisHome: string, source: Source, entry: DecisionEntry | ChangeEntry): void {
  const record: AuditRecord = { version: 1, time: new Date().toISOString(), ...source, ...entry };
  appendLine(piexisHome, JSON.stringify(record));
}

/** The whole log, oldest first, and how many lines could not be read. */
export function readAuditLog(piexisHome: string): { records: AuditRecord[]; damaged: number } {
  const lines = readLines(piexisHome);
  const records = lines.flatMap((line) => {
    try {
      const record = JSON.parse(line) as AuditRecord;
      const isWhole = record.type === "decision" ? Array.isArray(record.rules) : typeof record.change === "string";
      return isWhole && typeof record.time === "string" ? record : [];
    } catch {
      return [];
    }
  });
  return { records, damaged: lines.length - records.length };
}
