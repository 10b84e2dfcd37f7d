import { deriveRules, describeScope, type GrantOffer, offerGrants, type Rule, type Subject } from "@piexis/grants";
import { printable } from "@piexis/shared";
import { readsOneCredential } from "../decision/allows.ts";
import { evaluate } from "../decision/evaluate.ts";
import { type Item, itemsOf } from "../decision/trial.ts";
import { reduce } from "../state/state.ts";
import type { Examined } from "../gate/examine.ts";
import type { Choice } from "../gate/types.ts";

/** The parts of a call that need an answer. */
function openItems({ analysis, facts, decision }: Examined): Item[] {
  const items = itemsOf(analysis.effects, facts);
  const open = items.filter((_, index) => (decision.findings[index]?.verdict ?? "allow") !== "allow");
  // Otherwise an ask rule has matched a command that has no effect.
  return open.length > 0 ? open : items;
}

const subjectsOf = (items: readonly Item[]): Subject[] => items.map(({ subject }) => subject);

/** A lasting answer is offered only if the call, judged again with it, gets that answer. */
function settlingRules(examined: Examined, action: "allow" | "deny", open: readonly Item[]): Rule[] | undefined {
  const { analysis, facts, state } = examined;
  const rules = deriveRules(action, subjectsOf(open), facts.where);
  if (!rules?.length) return undefined;
  const added = rules.map((rule) => ({ id: "new", rule, source: "user" as const, file: "", line: 0 }));
  const standing = { ...facts.standing, rules: [...facts.standing.rules, ...added] };
  const { verdict, step } = evaluate(analysis.effects, { ...facts, standing }, state);
  return verdict === action && (action === "allow" || step === "deny-rules") ? rules : undefined;
}

export const allowingRules = (examined: Examined): Rule[] | undefined =>
  settlingRules(examined, "allow", openItems(examined));

function settlingOffers({ analysis, facts, state }: Examined, open: readonly Item[]): GrantOffer[] {
  return offerGrants(subjectsOf(open), facts.where).filter(
    (offer) => evaluate(analysis.effects, facts, reduce(state, { type: "granted", offer })).verdict === "allow",
  );
}

export function isDangerous(examined: Examined): boolean {
  const { level, warnings } = examined.decision;
  const isRestricted = (item: Item) => item.finding.level === "restricted" && !readsOneCredential(item);
  return level === "floor" || warnings.length > 0 || (level === "restricted" && openItems(examined).some(isRestricted));
}

function lastingLabel(action: "allow" | "deny", rules: readonly Rule[], project: string): string {
  const isHere = rules.every((rule) => rule.project === project);
  const scopes = rules.map((rule) => describeScope(isHere ? { ...rule, project: undefined } : rule));
  return printable(`Always ${action}${isHere ? " in this project" : ""}: ${scopes.join("; ")}`);
}

/** The choices of a dialog. Dangerous calls, a child's calls and task tools get nothing lasting. */
export function choicesFor(examined: Examined, dangerous: boolean): Choice[] {
  const allowOnce: Choice = { kind: "allow-once", label: "Allow once" };
  const denials: Choice[] = [
    { kind: "deny-once", label: "Deny once" },
    { kind: "deny-and-instruct", label: "Deny and tell the agent what to do instead" },
  ];
  if (dangerous || examined.facts.ceiling || examined.facts.consent) return [allowOnce, ...denials];

  const open = openItems(examined);
  const session = settlingOffers(examined, open).map((offer): Choice => ({
    kind: "allow-session",
    offer,
    label: printable(`Allow for this session: ${offer.label}`),
  }));
  const always = (action: "allow" | "deny"): Choice[] => {
    const rules = settlingRules(examined, action, open);
    return rules
      ? [{ kind: `always-${action}`, rules, label: lastingLabel(action, rules, examined.facts.where.project) }]
      : [];
  };
  return [allowOnce, ...session, ...always("allow"), ...denials, ...always("deny")];
}
