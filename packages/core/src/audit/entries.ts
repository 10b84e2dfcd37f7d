import type { Mode } from "@piexis/grants";
import type { AnyOutcome } from "../gate/types.ts";
import type { HostAnswer } from "./answers.ts";

export interface DecisionEntry extends Pick<
  AnyOutcome,
  "verdict" | "level" | "step" | "rules" | "overrides" | "answeredBy" | "reason" | "undoId"
> {
  readonly type: "decision";
  readonly actor: string;
  readonly mode: Mode;
  readonly tool: string;
  /** The command without its heredocs, or the path. Never what is written. */
  readonly call?: string;
  readonly effects: readonly string[];
  /** For a call that was handed over to the host: what its answer will refer to. */
  readonly ticket?: number;
}

interface AnswerEntry {
  readonly type: "answer";
  readonly ticket: number;
  readonly answer: HostAnswer;
  /** The same, in words. */
  readonly change: string;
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

export type Entry = DecisionEntry | AnswerEntry | ChangeEntry;

/** One line of the log. */
export type AuditRecord = { readonly version: 1; readonly time: string } & Writer & Entry;
