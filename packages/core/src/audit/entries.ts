import type { Level, Mode } from "@piexis/grants";
import type { StepName } from "../decision/decision.ts";
import type { Outcome } from "../gate/types.ts";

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

export interface Writer {
  readonly host: string;
  readonly session: string | undefined;
  readonly project: string;
}

/** One line of the log. */
export type AuditRecord = { readonly version: 1; readonly time: string } & Writer & (DecisionEntry | ChangeEntry);
