import { type Level, rank } from "@piexis/grants";
import type { GatheredEffect } from "../facts/facts.ts";
import type { Finding } from "./finding.ts";

/** From the loosest to the strictest. */
export const VERDICTS = ["allow", "review", "ask", "deny"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const isStricter = (one: Verdict, other: Verdict): boolean => VERDICTS.indexOf(one) > VERDICTS.indexOf(other);

export type StepName =
  | "question"
  | "ceiling"
  | "marker"
  | "bypass"
  | "refusal"
  | "deny-rules"
  | "plan"
  | "approval"
  | "floor"
  | "ask-rules"
  | "consent"
  | "damaged-rules"
  | "allow-rules"
  | "profile"
  | "mode";

export type AdjustmentName = "review-writes" | "no-reviewer" | "dont-ask" | "child-mode";

export interface TraceEntry {
  readonly step: StepName | AdjustmentName;
  /** The strictest verdict that the step gave. `pass` leaves every effect to the later steps. */
  readonly result: Verdict | "pass";
  readonly detail?: string;
}

export interface Denial {
  /**
   * `security`: a retry gets the same answer until the user says otherwise. `correctness`: a retry is judged afresh.
   * `policy`: a convention, refused once.
   */
  readonly class: "security" | "correctness" | "policy";
  /** What the agent can rightly do next. */
  readonly next: string;
}

/** What a whole call would take that exists nowhere else. */
export interface Loss {
  readonly files: number;
  /** As the user would type them. */
  readonly unsaved: readonly string[];
  /** No commit holds these either, but the agent has made them or, for an overwrite, read them. */
  readonly expendable: readonly string[];
  /** It counts both lists: `deletes 214 files; 2 exist nowhere else: src/wip.ts, notes/ideas.md` */
  readonly summary: string;
}

export interface Warning {
  /** A built-in danger's id, or the id of the rule that carries the warning. */
  readonly id: string;
  readonly text: string;
}

/** An effect with its facts, what they amount to, and how that was settled. */
export type JudgedEffect = GatheredEffect & {
  readonly finding: Finding;
  readonly verdict: Verdict;
  readonly step: StepName;
};

export interface Decision {
  readonly verdict: Verdict;
  /** The highest level among the effects. */
  readonly level: Level;
  /** One line, safe to print. */
  readonly reason: string;
  /** The end of `reason` that names the rule or setting behind the verdict, if one does. */
  readonly because?: string;
  readonly effects: readonly JudgedEffect[];
  readonly trace: readonly TraceEntry[];
  /** The step that decided, and the ids of the rules or grants by which it did. */
  readonly step: StepName;
  readonly rules: readonly string[];
  /** The ids of the `policy` rules that this call skips, having been refused by them once. */
  readonly overrides: readonly string[];
  readonly warnings: readonly Warning[];
  readonly loss?: Loss;
  readonly denial?: Denial;
  /** What a denial can offer in place of a credential, such as the names of its variables. */
  readonly instead?: string;
}

export const isDangerous = ({ level, warnings }: Decision): boolean =>
  rank(level) >= rank("restricted") || warnings.length > 0;

/** Whether it waits for the user or the reviewer. */
export const needsAnswer = ({ verdict }: Decision): boolean => verdict === "ask" || verdict === "review";

/**
 * Whether only the mode holds it, and only as ordinary work. That can be left to a host: it either prompts for such work,
 * or has been told by the user to run it. Nothing tells us so of anything graver.
 */
export const isOrdinary = ({ effects, trace }: Decision, highest: Level = "local"): boolean =>
  // An ask rule can hold a command that has no effect, which only the trace shows.
  trace.every(({ step, result }) => step === "mode" || result === "pass" || result === "allow") &&
  effects.every((one) => one.verdict === "allow" || rank(one.finding.level) <= rank(highest));
