import {
  deriveRules,
  describeScope,
  type GrantOffer,
  goesByScript,
  isGrantable,
  offerGrants,
  type Rule,
  type Subject,
} from "@piexis/grants";
import { printable } from "@piexis/shared";
import { consentOf } from "../calls/call.ts";
import { isDangerous } from "../decision/decision.ts";
import { evaluate } from "../decision/evaluate.ts";
import { type Part, partsOf } from "../decision/parts.ts";
import type { Agent } from "../gate/agent.ts";
import type { JudgedCall } from "../gate/judge.ts";
import { quarantineBy } from "../gate/quarantine.ts";
import type { Choice } from "../gate/types.ts";
import { reduce } from "../state/state.ts";
import { type Narrower, searchesOf } from "./searches.ts";

/** More deletes than these are too many to name in a lasting answer. */
const MAX_DELETES = 40;

/** The parts of a call that need an answer. */
function openParts({ facts, decision }: JudgedCall): Part[] {
  const parts = partsOf(decision.effects, facts);
  const open = parts.filter(({ effect }) => effect && effect.verdict !== "allow");
  // Otherwise an ask rule has matched a command that has no effect.
  return open.length > 0 ? open : parts;
}

const subjectsOf = (parts: readonly Part[]): Subject[] => parts.map(({ subject }) => subject);

/** Build output and scratch files come back to be deleted again. Work does not. */
async function withRemovalsMarked({ lookup }: JudgedCall, parts: readonly Part[]): Promise<Part[]> {
  const deletes = parts.filter(({ effect, subject }) => effect?.kind === "delete" && !goesByScript(subject));
  const forGood = new Set<Part>();
  for (const part of deletes.slice(0, MAX_DELETES)) {
    const state = part.facts.location && (await lookup.disk.saveState(part.facts.location));
    if (state === "saved" || state === "unsaved") forGood.add(part);
  }
  return parts.map((part) =>
    forGood.has(part) ? { ...part, subject: { ...part.subject, removesForGood: true } } : part,
  );
}

/** A lasting answer is offered only if the call, judged again with it, gets that answer. */
function settlingRules(judged: JudgedCall, action: "allow" | "deny", open: readonly Part[]): Rule[] | undefined {
  const { effects, facts, state } = judged;
  const rules = deriveRules(action, subjectsOf(open), facts.where);
  if (!rules?.length) return undefined;
  const added = rules.map((rule) => ({ id: "new", rule, source: "user" as const, file: "", line: 0 }));
  const standing = { ...facts.standing, rules: [...facts.standing.rules, ...added] };
  const { verdict, step } = evaluate(effects, { ...facts, standing }, state);
  return verdict === action && (action === "allow" || step === "deny-rules") ? rules : undefined;
}

export const allowingRules = (judged: JudgedCall): Rule[] | undefined =>
  settlingRules(judged, "allow", openParts(judged));

/** A grant is tried in the quarantine that the call itself would start, since it is for the calls that follow. */
function settlingOffers(judged: JudgedCall, open: readonly Part[]): GrantOffer[] {
  const { effects, facts } = judged;
  const quarantine = quarantineBy(judged);
  const state = quarantine ? reduce(judged.state, quarantine) : judged.state;
  return offerGrants(subjectsOf(open), facts.where).filter(
    (offer) => evaluate(effects, facts, reduce(state, { type: "granted", offer })).verdict === "allow",
  );
}

/** Reading one credential file, or a search that comes across some, is asked about calmly. */
export function showsDanger(judged: JudgedCall): boolean {
  const { decision } = judged;
  if (decision.level !== "restricted" || decision.warnings.length > 0) return isDangerous(decision);
  if (searchesOf(decision).length > 0) return false;
  return openParts(judged).some((part) => part.finding.level === "restricted" && !isGrantable(part.subject));
}

function lastingLabel(action: "allow" | "deny", rules: readonly Rule[], project: string): string {
  const isHere = rules.every((rule) => rule.project === project);
  const scope = describeScope(...rules.map((rule) => (isHere ? { ...rule, project: undefined } : rule)));
  return printable(`Always ${action}${isHere ? " in this project" : ""}: ${scope}`);
}

/** The choices of a dialog. Dangerous calls and those that need consent get nothing lasting, and a child's no rule. */
export async function choicesFor(
  judged: JudgedCall,
  dangerous: boolean,
  child: Agent["child"],
  narrower: Narrower | undefined,
): Promise<Choice[]> {
  const allowOnce: Choice = { kind: "allow-once", label: "Allow once" };
  const denials: Choice[] = [
    { kind: "deny-once", label: "Deny once" },
    { kind: "deny-and-instruct", label: "Deny and tell the agent what to do instead" },
  ];
  if (narrower)
    return [allowOnce, { kind: "allow-narrower", label: `Allow once, without ${narrower.leftOut}` }, ...denials];
  const isSearch = searchesOf(judged.decision).length > 0;
  if (dangerous || isSearch || (child && !child.keepsGrants) || consentOf(judged.call)) return [allowOnce, ...denials];

  const open = await withRemovalsMarked(judged, openParts(judged));
  const session = settlingOffers(judged, open)
    .filter(({ broad }) => !child || !broad)
    .map((offer): Choice => ({
      kind: "allow-session",
      offer,
      label: printable(`Allow for this ${child ? "task" : "session"}: ${offer.label}`),
    }));
  if (child) return [allowOnce, ...session, ...denials];
  const always = (action: "allow" | "deny"): Choice[] => {
    const rules = settlingRules(judged, action, open);
    return rules
      ? [{ kind: `always-${action}`, rules, label: lastingLabel(action, rules, judged.facts.where.project) }]
      : [];
  };
  return [allowOnce, ...session, ...always("allow"), ...denials, ...always("deny")];
}
