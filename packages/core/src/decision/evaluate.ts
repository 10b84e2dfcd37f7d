import { type Level, matches, type Mode, type Profile, rank } from "@piexis/grants";
import { printable } from "@piexis/shared";
import type { CallEffect } from "../calls/call.ts";
import type { Facts } from "../facts/facts.ts";
import type { GateState } from "../state/state.ts";
import { type Decision, isStricter, type StepName, type TraceEntry } from "./decision.ts";
import { denialOf, lossOf, reasonOf, warningsOf } from "./explain.ts";
import { STEPS } from "./steps.ts";
import { type Item, itemsOf, type Ruling, type Trial } from "./trial.ts";

interface Settled {
  readonly item: Item;
  readonly ruling: Ruling;
  readonly step: StepName;
  /** The step's place in the order. */
  readonly order: number;
}

/** What the setting makes of a ruling, whichever step gave it. */
function adjusted({ mode, facts }: Trial, { effect }: Item, ruling: Ruling, step: StepName): Ruling {
  if (ruling.verdict === "ask" && mode === "dontAsk") {
    const because = `${ruling.because ?? ""} Don't Ask mode opens no dialog.`.trim();
    return { ...ruling, verdict: "deny", because, denial: { class: "correctness" } };
  }
  if (ruling.verdict === "deny" && mode === "dontAsk" && step === "mode")
    return { ...ruling, denial: { class: "correctness" } };
  if (ruling.verdict === "review" && facts.standing.config.classifier === "off") return { ...ruling, verdict: "ask" };
  const isWrite = effect?.kind === "write" || effect?.kind === "delete";
  if (ruling.verdict === "allow" && mode === "auto" && facts.ceiling?.reviewWrites && isWrite)
    return { verdict: facts.standing.config.classifier === "off" ? "ask" : "review" };
  return ruling;
}

function settle(trial: Trial, item: Item): Settled {
  for (const [order, { name, rule }] of STEPS.entries()) {
    const ruling = rule(trial, item);
    if (ruling) return { item, ruling: adjusted(trial, item, ruling, name), step: name, order };
  }
  throw new Error("The last step must rule on everything");
}

/** Whether `one` explains the call better: a stricter verdict, a firmer denial, a higher level, then an earlier step. */
function outweighs(one: Settled, other: Settled): boolean {
  if (one.ruling.verdict !== other.ruling.verdict) return isStricter(one.ruling.verdict, other.ruling.verdict);
  const firmness = ({ ruling }: Settled) => (ruling.denial?.class === "policy" ? 0 : 1);
  if (firmness(one) !== firmness(other)) return firmness(one) > firmness(other);
  if (one.ruling.verdict === "deny" && one.order !== other.order) return one.order < other.order;
  return rank(one.item.finding.level) > rank(other.item.finding.level);
}

const weightiest = (settled: readonly Settled[]) => settled.reduce((best, one) => (outweighs(one, best) ? one : best));

function traceOf(settled: readonly Settled[]): TraceEntry[] {
  const last = settled.reduce((most, { order }) => Math.max(most, order), 0);
  return STEPS.slice(0, last + 1).map(({ name: step }) => {
    const own = settled.filter((one) => one.step === step);
    if (own.length === 0) return { step, result: "pass" };
    const { ruling, item } = weightiest(own);
    return { step, result: ruling.verdict, detail: ruling.because ?? `The level is ${item.finding.level}.` };
  });
}

function decideAs(items: readonly Item[], facts: Facts, state: GateState, mode: Mode, profile: Profile): Decision {
  const reminded = Object.keys(state.reminded).length === 0 ? [] : (state.reminded[facts.key()] ?? []);
  const isBypass = mode === "bypassPermissions";
  const trial: Trial = {
    items,
    facts,
    state,
    profile,
    reminded,
    mode: isBypass ? "auto" : mode,
    bypasses: isBypass && facts.ceiling === undefined,
  };
  const settled = items.map((item) => settle(trial, item));
  const { item, ruling, step } = weightiest(settled);
  const { verdict } = ruling;
  const deciding = settled.filter((one) => one.ruling.verdict === verdict);
  const loss = lossOf(items, facts.where);
  const stillMatches = (id: string) =>
    facts.standing.rules.some(
      (one) => one.id === id && items.some(({ subject }) => matches(one.rule, subject, facts.where)),
    );
  return {
    verdict,
    level: items.reduce<Level>(
      (most, { finding }) => (rank(finding.level) > rank(most) ? finding.level : most),
      "read",
    ),
    reason: reasonOf(facts.tool, item, ruling, loss),
    because: ruling.because && printable(ruling.because),
    effects: items.map(({ effect }) => effect).filter((effect) => effect !== undefined),
    findings: settled
      .filter((one) => one.item.effect)
      .map((one) => Object.assign({ verdict: one.ruling.verdict, step: one.step }, one.item.finding)),
    trace: traceOf(settled),
    step,
    rules: [...new Set(deciding.map(({ ruling }) => ruling.by?.id))].filter((id) => id !== undefined),
    overrides: reminded.filter(stillMatches),
    warnings: warningsOf(trial),
    loss,
    denial: verdict === "deny" ? denialOf(item, ruling) : undefined,
  };
}

/** Decides on a call. It touches nothing: the same effects, facts and state give the same decision. */
export function evaluate(effects: readonly CallEffect[], facts: Facts, state: GateState): Decision {
  const items = itemsOf(effects, facts);
  const decision = decideAs(items, facts, state, state.mode, facts.profile);
  const { mode, profile } = facts.ceiling ?? {};
  if (mode === undefined && profile === undefined) return decision;
  // Modes and profiles are not ordered, so a child that clamps down is judged both ways.
  const ownProfile = profile === undefined ? facts.profile : facts.standing.profiles[profile];
  if (ownProfile === undefined) throw new Error(`there is no profile named "${profile}"`);
  const clamped = decideAs(items, facts, state, mode ?? state.mode, ownProfile);
  return isStricter(clamped.verdict, decision.verdict) ? clamped : decision;
}
