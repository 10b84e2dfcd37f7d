import { matches, type Problem, profileAnswer, type StandingRule } from "@piexis/grants";
import { showPath } from "@piexis/shared";
import type { Facts } from "../facts/facts.ts";
import { isQuarantined, standingAllow } from "./allows.ts";
import { beyondCeiling } from "./ceiling.ts";
import type { StepName } from "./decision.ts";
import { MODE_NAMES, tableVerdict } from "./modes.ts";
import type { Part } from "./parts.ts";
import type { Context, Ruling } from "./ruling.ts";

/** Rules on one part that is still open, or leaves it to the later steps. */
type Step = (context: Context, part: Part) => Ruling | undefined;

const needsUser = ({ about }: Facts) => about?.kind === "consent" && about.byUser;

const question: Step = ({ facts }) =>
  facts.about?.kind === "question"
    ? { verdict: "allow", because: "The agent may always ask you a question.", alone: true }
    : undefined;

const ceiling: Step = ({ facts }, part) => {
  const because = facts.ceiling && beyondCeiling(facts.ceiling, facts.tool, part);
  const next = "Stay within what you were given, and say in your result what you could not do.";
  return because ? { verdict: "deny", because, denial: { next } } : undefined;
};

/** Results are masked in Bypass too, so there as well a marker would take the place of the real value. */
const marker: Step = ({ facts }) => {
  if (facts.marker === undefined) return undefined;
  const because = `The call holds ${facts.marker}, which only stands for a secret that was masked in a result.`;
  const next = "Leave the real value where it is: change only the text around it, or refer to its variable.";
  return { verdict: "deny", because, alone: true, denial: { class: "correctness", next } };
};

const bypass: Step = ({ bypasses, facts }) =>
  bypasses && !needsUser(facts) ? { verdict: "allow", because: "Bypass skips the checks." } : undefined;

const refusal: Step = ({ state, facts }, { finding, facts: { location } }) => {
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

const SOURCES: Partial<Record<StandingRule["source"], string>> = {
  learned: "Learned denial",
  repository: "The repository's rule",
};

const ruleSays = ({ id, source, rule }: StandingRule, what: string) =>
  `${SOURCES[source] ?? "Rule"} ${id} ${what}${rule.reason ? `: ${rule.reason}` : "."}`;

const placeOf = ({ file, line }: Problem, where: Facts["where"]) =>
  `${showPath(file, where)}${line === undefined ? "" : `:${line}`}`;

const denyRules: Step = ({ facts, reminded }, { subject }) => {
  const found = facts.standing.rules.filter(
    ({ id, rule }) => rule.action === "deny" && !reminded.includes(id) && matches(rule, subject, facts.where),
  );
  const by = found.find(({ rule }) => rule.class !== "policy") ?? found[0];
  if (by === undefined) return undefined;
  const fault = facts.standing.problems.find(({ file, line }) => file === by.file && line === by.line);
  const because = ruleSays(by, "denies it") + (fault ? ` See ${placeOf(fault, facts.where)}: ${fault.cause}` : "");
  const convention = {
    class: "policy",
    next: "Follow that convention. If it cannot apply here, repeat the call.",
  } as const;
  return { verdict: "deny", by, because, denial: by.rule.class === "policy" ? convention : undefined };
};

const plan: Step = ({ mode }, { effect, finding }) =>
  mode === "plan" && tableVerdict(mode, finding.level, effect) === "deny"
    ? {
        verdict: "deny",
        because: "Plan mode only reads.",
        denial: { next: "Go on researching, then present your plan. Only the user can leave Plan mode." },
      }
    : undefined;

const approval: Step = ({ state, facts: { digests } }, { finding }) => {
  if (digests === undefined) return undefined;
  if (state.approvals[digests.key] === digests.fingerprint)
    return { verdict: "allow", because: "You approved this call." };
  const refused = state.refusals[digests.key];
  return refused !== undefined && state.mode === "auto" && finding.level !== "read"
    ? { verdict: "deny", because: `The reviewer has refused it in this request: ${refused}` }
    : undefined;
};

function byProfile({ profile }: Context, verdict: "allow" | "ask" | "deny"): Ruling {
  return {
    verdict,
    because: `The ${profile.name} profile ${{ allow: "allows", ask: "asks about", deny: "denies" }[verdict]} it.`,
  };
}

function byMode(context: Context, part: Part): Ruling {
  const verdict = tableVerdict(context.mode, part.finding.level, part.effect);
  if (verdict === "allow") return { verdict };
  if (verdict === "deny") return { verdict, because: `${MODE_NAMES[context.mode]} mode does not allow that.` };
  return isQuarantined(context, part)
    ? { verdict, because: `The session is in quarantine after ${context.state.quarantine}.` }
    : { verdict };
}

const floor: Step = (context, part) => {
  const { level } = part.finding;
  if ((level !== "floor" && level !== "restricted") || standingAllow(context, part)) return undefined;
  return profileAnswer(context.profile, part.subject, context.facts.where) === "deny"
    ? byProfile(context, "deny")
    : byMode(context, part);
};

const askRules: Step = ({ facts: { standing, where } }, { subject }) => {
  const by = standing.rules.find(({ rule }) => rule.action === "ask" && matches(rule, subject, where));
  return by && { verdict: "ask", by, because: ruleSays(by, "asks about it") };
};

const consent: Step = ({ facts }) => (needsUser(facts) ? { verdict: "ask" } : undefined);

/** A line that cannot be read may have been a deny. Only the reads that it cannot have meant go on. */
const damagedRules: Step = (context, { subject, finding }) => {
  const { standing, where } = context.facts;
  const mayHaveMeantIt = ({ profile = context.profile.name, suspects }: Problem) =>
    profile === context.profile.name &&
    (suspects?.some((rule) => matches(rule, subject, where)) ?? subject.action?.kind === "read");
  const damage = standing.problems.find((one) => one.mayHideDeny && (finding.level !== "read" || mayHaveMeantIt(one)));
  if (damage === undefined) return undefined;
  if (profileAnswer(context.profile, subject, where) === "deny") return byProfile(context, "deny");
  const held = finding.level === "read" ? "A rule may deny it, so it is held" : "Nothing is automatic";
  return { verdict: "ask", because: `${held} until ${placeOf(damage, where)} is fixed: ${damage.cause}` };
};

const allowRules: Step = (context, part) => part.effect && standingAllow(context, part);

const profile: Step = (context, part) => {
  const answer = profileAnswer(context.profile, part.subject, context.facts.where);
  if (answer !== "allow") return answer && byProfile(context, answer);
  const ignored =
    context.mode === "auto" ||
    part.finding.opaque ||
    context.facts.about?.kind === "consent" ||
    isQuarantined(context, part);
  return ignored ? undefined : byProfile(context, answer);
};

const mode: Step = (context, part) => {
  const ruling = byMode(context, part);
  // There a denial only stands in for a dialog, so the call is judged afresh in another mode.
  return context.mode === "dontAsk" && ruling.verdict === "deny"
    ? { ...ruling, denial: { class: "correctness" } }
    : ruling;
};

/** The decision order. Each part takes the ruling of the first step that gives one. */
export const STEPS: readonly (readonly [StepName, Step])[] = [
  ["question", question],
  ["ceiling", ceiling],
  ["marker", marker],
  ["bypass", bypass],
  ["refusal", refusal],
  ["deny-rules", denyRules],
  ["plan", plan],
  ["approval", approval],
  ["floor", floor],
  ["ask-rules", askRules],
  ["consent", consent],
  ["damaged-rules", damagedRules],
  ["allow-rules", allowRules],
  ["profile", profile],
  ["mode", mode],
];
