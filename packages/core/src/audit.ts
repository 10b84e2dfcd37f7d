import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Level, Mode } from "@piexis/grants";
import { showAction } from "@piexis/shell-analyzer";
import { textOf, type ToolCall } from "./call.ts";
import type { StepName } from "./decision/decision.ts";
import type { Outcome } from "./gate/types.ts";
import { withoutHeredocs } from "./heredocs.ts";
import { redact } from "./redact.ts";
import { shorten } from "./text.ts";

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

const MOST_BYTES = 5 * 1024 * 1024;
/** Oldest first. */
const FILES = ["audit.3.jsonl", "audit.2.jsonl", "audit.1.jsonl", "audit.jsonl"];
const MOST_EFFECTS = 40;
const MOST_CHARACTERS = 1000;

/** Cut only after redaction, since half a token is not recognised. */
const clean = async (text: string) => shorten(await redact(text.slice(0, 8 * MOST_CHARACTERS)), MOST_CHARACTERS);

export async function decisionEntry(
  who: Pick<DecisionEntry, "actor" | "mode">,
  call: ToolCall,
  outcome: Outcome<DecisionEntry["verdict"]>,
  workspace: string,
): Promise<DecisionEntry> {
  const { verdict, level, step, rules, overrides, answeredBy, undoId } = outcome;
  const command = call.about?.kind === "declared" ? undefined : textOf(call, "command");
  const text =
    command === undefined
      ? textOf(call, "path")
      : withoutHeredocs(command.slice(0, 8 * MOST_CHARACTERS), outcome.effects, "all");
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

function rotate(folder: string): void {
  const paths = FILES.map((name) => join(folder, name));
  for (const [index, older] of paths.entries()) {
    const newer = paths[index + 1];
    if (newer !== undefined && existsSync(newer)) renameSync(newer, older);
  }
}

/** Appends one line, which is atomic between processes. Throws if the log cannot be written. */
export function writeAudit(piexisHome: string, source: Source, entry: DecisionEntry | ChangeEntry): void {
  const file = join(piexisHome, "audit.jsonl");
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) mkdirSync(piexisHome, { recursive: true, mode: 0o700 });
  else if (size > MOST_BYTES) rotate(piexisHome);
  const record: AuditRecord = { version: 1, time: new Date().toISOString(), ...source, ...entry };
  appendFileSync(file, `${JSON.stringify(record)}\n`, { mode: 0o600 });
}

/** The whole log, oldest first, and how many lines could not be read. */
export function readAuditLog(piexisHome: string): { records: AuditRecord[]; damaged: number } {
  const lines = FILES.map((name) => join(piexisHome, name))
    .filter((file) => existsSync(file))
    .flatMap((file) => readFileSync(file, "utf8").split("\n"))
    .filter((line) => line.trim() !== "");
  const records = lines.flatMap((line) => {
    try {
      const record = JSON.parse(line) as AuditRecord;
      return typeof record.type === "string" && typeof record.time === "string" ? record : [];
    } catch {
      return [];
    }
  });
  return { records, damaged: lines.length - records.length };
}
