import { attempt, fieldsOf, maskLabelled, messageOf, shorten } from "@piexis/shared";
import { showAction } from "@piexis/shell-analyzer";
import type { CallAnalysis } from "../calls/analysis.ts";
import { textArgument, type ToolCall } from "../calls/call.ts";
import type { AnyOutcome } from "../gate/types.ts";
import { shellText, withoutSecrets } from "../secrets/contents.ts";
import type { AuditRecord, DecisionEntry, Entry, Writer } from "./entries.ts";
import { appendLine, readLines } from "./files.ts";

const MAX_EFFECTS = 40;
const MAX_CHARACTERS = 1000;

export async function decisionEntry(
  who: Pick<DecisionEntry, "actor" | "mode">,
  call: ToolCall,
  outcome: AnyOutcome,
  workspace: string,
  analysis: CallAnalysis | undefined,
): Promise<DecisionEntry> {
  // Cut only after redaction, since half a token is not recognised.
  const clean = async (text: string) =>
    shorten(await withoutSecrets(text.slice(0, 8 * MAX_CHARACTERS), analysis), MAX_CHARACTERS);
  const { verdict, level, step, rules, overrides, answeredBy, undoId } = outcome;
  // After an error we cannot know where a command's secrets are.
  const plain = (analysis && textArgument(call, "command")) ?? textArgument(call, "path");
  const text = analysis?.text === undefined ? plain : shellText(analysis, () => true);
  const effects = outcome.effects.slice(0, MAX_EFFECTS).map((effect) => showAction(effect, workspace));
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
    ticket: verdict === "ask" ? outcome.ticket : undefined,
  };
}

/** The audit log of one gate. A log that cannot be written is reported once, and changes no verdict. */
export function openAuditLog(piexisHome: string, writer: Writer, warn: (text: string) => void) {
  let isBroken = false;
  return (entry: Entry): void => {
    try {
      const masked = entry.type === "decision" ? entry : { ...entry, change: maskLabelled(entry.change) };
      const record: AuditRecord = { version: 1, time: new Date().toISOString(), ...writer, ...masked };
      appendLine(piexisHome, JSON.stringify(record));
      isBroken = false;
    } catch (error) {
      if (!isBroken) warn(`The audit log cannot be written: ${messageOf(error)}`);
      isBroken = true;
    }
  };
}

/** The whole log, oldest first, and how many lines could not be read. */
export function readAuditLog(piexisHome: string): { records: AuditRecord[]; damaged: number } {
  const lines = readLines(piexisHome);
  const records = lines.flatMap((line) => {
    const record = fieldsOf(attempt(() => JSON.parse(line)));
    const isWhole = record.type === "decision" ? Array.isArray(record.rules) : typeof record.change === "string";
    return isWhole && typeof record.time === "string" ? (record as object as AuditRecord) : [];
  });
  return { records, damaged: lines.length - records.length };
}
