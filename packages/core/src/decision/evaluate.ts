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

/** What a step or an adjustment said about a part. `order` is the place of the step that ruled. */
interface Said {
  readonly part: Part;
  readonly ruling: Ruling;
  readonly step: TraceEntry["step"];
  readonly order: number;
}

/** The first step that rules on a part, with the ruling as adjusted. All that was said on the way goes into `history`. */
function settle(context: Context, part: Part, history: Said[]) {
  let order = -1;
  for (const entry of STEPS) {
    order++;
    let ruling = entry[1](context, part);
    if (ruling === undefined) continue;
    const [step] = entry;
    history.push({ part, ruling, step, order });
    for (const [name, adjust] of ADJUSTMENTS) {
      const stricter = adjust(ruling, context, part);
      if (stricter) history.push({ part, ruling: (ruling = stricter), step: name, order });
    }
    return { part, ruling, step, order };
  }
  throw new Error("The last step must rule on everything");
}

const firmness = ({ ruling }: Said) => (ruling.denial?.class === "policy" ? 0 : 1);

/** Whether `one` explains the call better: a stricter verdict, a firmer denial, an earlier denial, a higher level. */
function outweighs(one: Said, other: Said): boolean {
  if (one.ruling.verdict !== other.ruling.verdict) return isStricter(one.ruling.verdict, other.ruling.verdict);
  if (firmness(one) !== firmness(other)) return firmness(one) > firmness(other);
  if (one.ruling.verdict === "deny" && one.order !== other.order) return one.order < other.order;
  return rank(one.part.finding.level) > rank(other.part.finding.level);
}

const weightiest = <T extends Said>(said: readonly T[]) =>
  said.reduce((best, one) => (outweighs(one, best) ? one : best));

/** The steps as far as any part went, and then the adjustments that changed something. */
function traceOf(history: readonly Said[], mode: Mode): TraceEntry[] {
  function entryOf(step: TraceEntry["step"]): TraceEntry {
    let best: Said | undefined;
    for (const one of history) if (one.step === step && (!best || outweighs(one, best))) best = one;
    if (best === undefined) return { step, result: "pass" };
    const { ruling, part } = best;
    const { verdict, because = describeCell(mode, part.finding.level, verdict) } = ruling;
    return { step, result: verdict, detail: because };
  }
  const last = history.reduce((most, { order }) => Math.max(most, order), 0);
  const trace = STEPS.slice(0, last + 1).map((entry) => entryOf(entry[0]));
  for (const [name] of ADJUSTMENTS) if (history.some(({ step }) => step === name)) trace.push(entryOf(name));
  return trace;
}

function decideAs(parts: readonly Part[], facts: Facts, state: GateState, mode: Mode, profile: Profile): Decision {
  const reminded = (facts.digests && state.reminded[facts.digests.key]) ?? [];
  const isBypass = mode === "bypassPermissions";
  const bypasses = isBypass && facts.ceiling === undefined;
  const context: Context = { facts, state, profile, reminded, bypasses, mode: isBypass ? "auto" : mode };
  const history: Said[] = [];
  const settled = parts.map((part) => settle(context, part, history));

  const { part, ruling, step } = weightiest(settled);
  const { verdict } = ruling;
  const rules = new Set<string>();
  for (const one of settled) if (one.ruling.by && one.ruling.verdict === verdict) rules.add(one.ruling.by.id);
  const loss = lossOf(parts, facts.where);
  // What a rule or a ceiling forbids is not described either.
  const held = settled.filter((one) => one.step === "floor" || one.step === "plan").map((one) => one.part);
  const instead = held.length > 0 ? insteadOf(held, facts.where) : undefined;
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
    effects: settled
      .map(
        ({ part: { effect, finding }, ruling, step }) =>
          effect && { ...effect, finding, verdict: ruling.verdict, step },
      )
      .filter((effect) => effect !== undefined),
    trace: traceOf(history, context.mode),
    step,
    rules: [...rules],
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
