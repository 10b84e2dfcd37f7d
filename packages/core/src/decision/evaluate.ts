import { type Level, matches, type Mode, type Profile, rank } from "@piexis/grants";
import { messageOf, printable } from "@piexis/shared";
import type { Facts, GatheredEffect } from "../facts/facts.ts";
import type { GateState } from "../state/state.ts";
import { ADJUSTMENTS } from "./adjustments.ts";
import { type Decision, isStricter, type TraceEntry } from "./decision.ts";
import { denialOf, describeCell, insteadOf, lossOf, reasonOf, warningsOf } from "./explain.ts";
import { type Part, partsOf } from "./parts.ts";
import type { Context, Ruling } from "./ruling.ts";
import { STEPS } from "./steps.ts";

/** The first step that rules on a part, with its place in the order. */
function settle(context: Context, part: Part) {
  for (const [order, [step, rule]] of STEPS.entries()) {
    let ruling = rule(context, part);
    if (ruling === undefined) continue;
    // What the step said, and then each adjustment that changed it.
    const history: Partial<Record<TraceEntry["step"], Ruling>> = { [step]: ruling };
    for (const [name, adjust] of ADJUSTMENTS) {
      const stricter = adjust(ruling, context, part);
      if (stricter) ruling = history[name] = stricter;
    }
    return { part, ruling, step, order, history };
  }
  throw new Error("The last step must rule on everything");
}
type Settled = ReturnType<typeof settle>;

/** Whether `one` explains the call better: a stricter verdict, a firmer denial, an earlier denial, a higher level. */
function outweighs(one: Settled, other: Settled): boolean {
  if (one.ruling.verdict !== other.ruling.verdict) return isStricter(one.ruling.verdict, other.ruling.verdict);
  const firmness = ({ ruling }: Settled) => (ruling.denial?.class === "policy" ? 0 : 1);
  if (firmness(one) !== firmness(other)) return firmness(one) > firmness(other);
  if (one.ruling.verdict === "deny" && one.order !== other.order) return one.order < other.order;
  return rank(one.part.finding.level) > rank(other.part.finding.level);
}

const weightiest = (settled: readonly Settled[]) => settled.reduce((best, one) => (outweighs(one, best) ? one : best));

/** The steps as far as any part went, and then the adjustments that changed something. */
function traceOf(settled: readonly Settled[], mode: Mode): TraceEntry[] {
  function entryOf([step]: readonly [TraceEntry["step"], unknown]): TraceEntry {
    const own: Settled[] = [];
    for (const one of settled) if (one.history[step]) own.push({ ...one, ruling: one.history[step] });
    if (own.length === 0) return { step, result: "pass" };
    const { ruling, part } = weightiest(own);
    const { verdict, because = describeCell(mode, part.finding.level, verdict) } = ruling;
    return { step, result: verdict, detail: because };
  }
  const last = settled.reduce((most, { order }) => Math.max(most, order), 0);
  return [
    ...STEPS.slice(0, last + 1).map(entryOf),
    ...ADJUSTMENTS.map(entryOf).filter(({ result }) => result !== "pass"),
  ];
}

function decideAs(parts: readonly Part[], facts: Facts, state: GateState, mode: Mode, profile: Profile): Decision {
  const reminded = (facts.digests && state.reminded[facts.digests.key]) ?? [];
  const isBypass = mode === "bypassPermissions";
  const bypasses = isBypass && facts.ceiling === undefined;
  const context: Context = { facts, state, profile, reminded, bypasses, mode: isBypass ? "auto" : mode };
  const settled = parts.map((part) => settle(context, part));

  const { part, ruling, step } = weightiest(settled);
  const { verdict } = ruling;
  const deciding = settled.filter((one) => one.ruling.verdict === verdict);
  const loss = lossOf(parts, facts.where);
  // What a rule or a ceiling forbids is not described either.
  const held = settled.filter((one) => one.step === "floor" || one.step === "plan").map((one) => one.part);
  const instead = insteadOf(held, facts.where);
  const stillMatches = (id: string) =>
    facts.standing.rules.some(
      (one) => one.id === id && parts.some(({ subject }) => matches(one.rule, subject, facts.where)),
    );
  return {
    verdict,
    level: parts.reduce<Level>(
      (most, { finding }) => (rank(finding.level) > rank(most) ? finding.level : most),
      "read",
    ),
    reason: reasonOf(part.subject.tool, part, ruling, loss),
    because: ruling.because && printable(ruling.because),
    effects: settled.flatMap(({ part: { effect, finding }, ruling, step }) =>
      effect ? { ...effect, finding, verdict: ruling.verdict, step } : [],
    ),
    trace: traceOf(settled, context.mode),
    step,
    rules: [...new Set(deciding.map(({ ruling }) => ruling.by?.id))].filter((id) => id !== undefined),
    overrides: reminded.filter(stillMatches),
    warnings: warningsOf(parts, facts),
    loss,
    denial: verdict === "deny" ? denialOf(part, ruling, instead) : undefined,
    instead,
  };
}

/** Decides on a call. It touches nothing: the same effects, facts and state give the same decision. */
export function evaluate(effects: readonly GatheredEffect[], facts: Facts, state: GateState): Decision {
  const parts = partsOf(effects, facts);
  const decision = decideAs(parts, facts, state, state.mode, facts.profile);
  const { mode, profile } = facts.ceiling ?? {};
  if (mode === undefined && profile === undefined) return decision;

  // Modes and profiles are not ordered, so a child that has its own is judged both ways.
  const ownProfile = profile === undefined ? facts.profile : facts.standing.profiles[profile];
  if (ownProfile === undefined) throw new Error(`there is no profile named "${profile}"`);
  const own = decideAs(parts, facts, state, mode ?? state.mode, ownProfile);
  if (!isStricter(own.verdict, decision.verdict)) return decision;
  const detail = "This agent's own mode or profile is stricter than its parent's.";
  return { ...own, trace: [...own.trace, { step: "child-mode", result: own.verdict, detail }] };
}

/** Every error denies. */
export function failure(error: unknown): Decision {
  const reason = printable(`Piexis could not judge the call: ${messageOf(error)}`);
  return {
    verdict: "deny",
    level: "consequential",
    reason,
    effects: [],
    trace: [{ step: "refusal", result: "deny", detail: reason }],
    step: "refusal",
    rules: [],
    overrides: [],
    warnings: [],
    denial: { class: "correctness", next: "Tell the user about this error." },
  };
}
