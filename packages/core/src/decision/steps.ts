import { matches, profileAnswer, type StandingRule } from "@piexis/grants";
import { showPath } from "@piexis/shared";
import { isQuarantined, standingAllow } from "./allows.ts";
import { beyondCeiling } from "./ceiling.ts";
import type { StepName } from "./decision.ts";
import { MODE_NAMES, tableVerdict } from "./modes.ts";
import type { Item, Ruling, Trial } from "./trial.ts";

interface Step {
  readonly name: StepName;
  /** Rules on one item that is still open, or leaves it to the later steps. */
  readonly rule: (trial: Trial, item: Item) => Ruling | undefined;
}

const ALLOW: Ruling = { verdict: "allow" };

const question: Step["rule"] = ({ facts }) =>
  facts.consent === "none"
    ? { verdict: "allow", because: "The agent may always ask you a question.", alone: true }
    : undefined;

const ceiling: Step["rule"] = ({ facts }, item) => {
  const because = facts.ceiling && beyondCeiling(facts.ceiling, facts.tool, item);
  const next = "Stay within what you were given, and say in your result what you could not do.";
  return because ? { verdict: "deny", because, denial: { next } } : undefined;
};

const bypass: Step["rule"] = ({ bypasses, facts }) =>
  bypasses && facts.consent !== "dialog" ? { verdict: "allow", because: "Bypass skips the checks." } : undefined;

const refusal: Step["rule"] = ({ state, facts }, { finding, facts: { location } }) => {
  const refuse = (because: string, next: string): Ruling => ({
    verdict: "deny",
    because,
    alone: true,
    denial: { class: "correctness", next },
  });
  if (state.denials.stopped)
    return refuse(
      "The run was stopped after too many denials.",
      "Tell the user what you need, and wait for their message.",
    );
  if (facts.malformed) return refuse(`The call cannot be judged: ${facts.malformed}.`, "Correct the call.");
  if (location?.problem)
    return refuse(`At ${showPath(location.written, facts.where)}, ${location.problem}.`, "Check the path.");
  if (finding.level !== "catastrophic") return undefined;
  return {
    verdict: "deny",
    because: "No mode that checks calls allows that.",
    denial: { next: "Do not try this in any form." },
  };
};

const describeSource = ({ id, source }: StandingRule) =>
  source === "learned"
    ? `Learned denial ${id}`
    : source === "repository"
      ? `The repository's rule ${id}`
      : `Rule ${id}`;

const denyRules: Step["rule"] = ({ facts, reminded }, { subject }) => {
  const found = facts.standing.rules.filter(
    ({ id, rule }) => rule.action === "deny" && !reminded.includes(id) && matches(rule, subject, facts.where),
  );
  const by = found.find(({ rule }) => rule.class !== "policy") ?? found[0];
  if (by === undefined) return undefined;
  const because = `${describeSource(by)} denies it${by.rule.reason ? `: ${by.rule.reason}` : "."}`;
  const convention = {
    class: "policy",
    next: "Follow that convention. If it cannot apply here, repeat the call.",
  } as const;
  return { verdict: "deny", by, because, denial: by.rule.class === "policy" ? convention : undefined };
};

const plan: Step["rule"] = ({ mode }, { effect, finding }) =>
  mode === "plan" && effect && tableVerdict(mode, finding.level, effect) === "deny"
    ? {
        verdict: "deny",
        because: "Plan mode only reads.",
        denial: { next: "Go on researching, then present your plan. Only the user can leave Plan mode." },
      }
    : undefined;

const approval: Step["rule"] = ({ state, facts }, { finding }) => {
  if (Object.keys(state.approvals).length + Object.keys(state.refusals).length === 0) return undefined;
  const approved = state.approvals[facts.key()];
  if (approved !== undefined && approved === facts.fingerprint())
    return { verdict: "allow", because: "You approved this call." };
  const refused = state.refusals[facts.key()];
  return refused !== undefined && state.mode === "auto" && finding.level !== "read"
    ? { verdict: "deny", because: `The reviewer has refused it in this request: ${refused}` }
    : undefined;
};

function byProfile({ profile }: Trial, verdict: "allow" | "ask" | "deny"): Ruling {
  return {
    verdict,
    because: `The ${profile.name} profile ${{ allow: "allows", ask: "asks about", deny: "denies" }[verdict]} it.`,
  };
}

const mode: Step["rule"] = (trial, item) => {
  const { effect, finding } = item;
  const verdict = effect ? tableVerdict(trial.mode, finding.level, effect) : "allow";
  if (verdict === "allow") return ALLOW;
  if (verdict === "deny") return { verdict, because: `${MODE_NAMES[trial.mode]} mode does not allow that.` };
  return isQuarantined(trial, item)
    ? { verdict, because: `The session is in quarantine after ${trial.state.quarantine}.` }
    : { verdict };
};

const floor: Step["rule"] = (trial, item) => {
  const { level } = item.finding;
  if ((level !== "floor" && level !== "restricted") || standingAllow(trial, item)) return undefined;
  return profileAnswer(trial.profile, item.subject, trial.facts.where) === "deny"
    ? byProfile(trial, "deny")
    : mode(trial, item);
};

const askRules: Step["rule"] = (trial, { subject, finding }) => {
  const { standing, where, consent } = trial.facts;
  const by = standing.rules.find(({ rule }) => rule.action === "ask" && matches(rule, subject, where));
  if (by)
    return {
      verdict: "ask",
      by,
      because: `${describeSource(by)} asks about it${by.rule.reason ? `: ${by.rule.reason}` : "."}`,
    };
  if (consent === "dialog") return { verdict: "ask" };
  // A line that cannot be read may have been a deny.
  const damage = finding.level === "read" ? undefined : standing.problems.find(({ mayHideDeny }) => mayHideDeny);
  if (damage === undefined) return undefined;
  if (profileAnswer(trial.profile, subject, where) === "deny") return byProfile(trial, "deny");
  const place = `${showPath(damage.file, where)}${damage.line === undefined ? "" : `:${damage.line}`}`;
  return { verdict: "ask", because: `Nothing is automatic until ${place} is fixed: ${damage.cause}` };
};

const allowRules: Step["rule"] = (trial, item) =>
  item.effect === undefined || trial.facts.consent ? undefined : standingAllow(trial, item);

const profile: Step["rule"] = (trial, item) => {
  const answer = profileAnswer(trial.profile, item.subject, trial.facts.where);
  if (answer !== "allow") return answer && byProfile(trial, answer);
  const ignored = trial.mode === "auto" || item.finding.opaque || trial.facts.consent || isQuarantined(trial, item);
  return ignored ? undefined : byProfile(trial, answer);
};

/** The decision order. Each item takes the ruling of the first step that gives one. */
export const STEPS: readonly Step[] = [
  { name: "question", rule: question },
  { name: "ceiling", rule: ceiling },
  { name: "bypass", rule: bypass },
  { name: "refusal", rule: refusal },
  { name: "deny-rules", rule: denyRules },
  { name: "plan", rule: plan },
  { name: "approval", rule: approval },
  { name: "floor", rule: floor },
  { name: "ask-rules", rule: askRules },
  { name: "allow-rules", rule: allowRules },
  { name: "profile", rule: profile },
  { name: "mode", rule: mode },
];
