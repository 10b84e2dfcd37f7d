// The decision order of docs/modes.md, written again as plainly as can be, to be compared with `evaluate`.
// It takes each part's level and the matching of one rule as given.
import {
  grantCovers,
  isBroad,
  isBroadGrant,
  matches,
  namesOneFile,
  namesOneToolOrHost,
  profileAnswer,
} from "@piexis/grants";
import { beyondCeiling } from "../src/decision/ceiling.ts";

function table(mode, level, kind) {
  if (level === "read") return "allow";
  if (level === "catastrophic") return "deny";
  const grave = level === "restricted" || level === "floor";
  if (mode === "default") return "ask";
  if (mode === "acceptEdits") return level === "edit" ? "allow" : "ask";
  if (mode === "plan") return !grave && level !== "edit" && ["list", "read", "fetch"].includes(kind) ? "ask" : "deny";
  if (mode === "auto" && !grave) return level === "consequential" ? "review" : "allow";
  return "deny";
}

function order(part, facts, state, given, profile) {
  const { effect, subject, finding } = part;
  const { level } = finding;
  const { about, ceiling, digests, standing, where } = facts;
  const mode = given === "bypassPermissions" ? "auto" : given;
  const byMode = table(mode, level, effect?.kind);
  const byProfile = profileAnswer(profile, subject, where);
  const rules = (action) =>
    standing.rules.filter(({ rule }) => rule.action === action && matches(rule, subject, where));
  const quarantined =
    state.quarantine && level === "consequential" && /network|unknown/.test(finding.activities.join());
  const oneCredential =
    level === "restricted" &&
    effect?.kind === "read" &&
    part.facts.location?.credential &&
    part.facts.location.kind !== "directory";
  const ruleAllows = rules("allow")
    .filter(({ rule, source }) => !oneCredential || (source === "user" && namesOneFile(rule)))
    .filter(({ rule, source }) => !quarantined || (source === "user" && namesOneToolOrHost(rule)))
    .some(({ rule }) => mode !== "auto" || !isBroad(rule));
  const grantAllows = state.grants
    .map((grant) =>
      !quarantined || grant.scopes.every(({ kind }) => kind === "tool")
        ? grant
        : { ...grant, scopes: grant.scopes.filter(({ kind }) => kind === "host") },
    )
    .filter((grant) => !isBroadGrant(grant) || mode === "default" || mode === "acceptEdits")
    .filter((grant) => mode !== "auto" || grant.request === state.intent.request)
    .some((grant) => grantCovers(grant, subject));
  const grave = level === "floor" || level === "restricted";
  const allowed = effect && !finding.opaque && (!grave || oneCredential) && (ruleAllows || grantAllows);
  const damaged =
    standing.problems.some(({ mayHideDeny }) => mayHideDeny) && (level !== "read" || effect?.kind === "read");

  if (about?.kind === "question") return ["question", "allow"];
  if (ceiling && beyondCeiling(ceiling, facts.tool, part)) return ["ceiling", "deny"];
  if (facts.marker) return ["marker", "deny"];
  if (given === "bypassPermissions" && !ceiling && !about?.byUser) return ["bypass", "allow"];
  if (state.denials.stopped || facts.malformed || part.facts.location?.problem || level === "catastrophic")
    return ["refusal", "deny"];
  if (rules("deny").some(({ id }) => !state.reminded[digests.key]?.includes(id))) return ["deny-rules", "deny"];
  if (mode === "plan" && byMode === "deny") return ["plan", "deny"];
  if (state.approvals[digests.key] === digests.fingerprint) return ["approval", "allow"];
  if (state.refusals[digests.key] && state.mode === "auto" && level !== "read") return ["approval", "deny"];
  if (grave && !allowed) return ["floor", byProfile === "deny" ? "deny" : byMode];
  if (rules("ask").length > 0) return ["ask-rules", "ask"];
  if (about?.byUser) return ["consent", "ask"];
  if (damaged) return ["damaged-rules", byProfile === "deny" ? "deny" : "ask"];
  if (allowed) return ["allow-rules", "allow"];
  if (byProfile === "deny" || byProfile === "ask") return ["profile", byProfile];
  if (byProfile && mode !== "auto" && !finding.opaque && about?.kind !== "consent" && !quarantined)
    return ["profile", "allow"];
  return ["mode", byMode];
}

function adjust(verdict, { effect }, { ceiling, standing }, mode) {
  const isAuto = mode === "auto" || mode === "bypassPermissions";
  if (verdict === "allow" && isAuto && ceiling?.reviewWrites && ["write", "delete"].includes(effect?.kind))
    verdict = "review";
  if (verdict === "review" && standing.config.classifier === "off") verdict = "ask";
  return verdict === "ask" && mode === "dontAsk" ? "deny" : verdict;
}

const VERDICTS = ["allow", "review", "ask", "deny"];

/** The call's verdict, and the step and verdict of each effect. */
export function model(parts, facts, state) {
  function judge(mode, profile) {
    const each = parts.map((part) => {
      const [step, verdict] = order(part, facts, state, mode, profile);
      return { step, verdict: adjust(verdict, part, facts, mode) };
    });
    const verdict = VERDICTS.findLast((one) => each.some((ruling) => ruling.verdict === one));
    return { verdict, effects: each.filter((_, index) => parts[index].effect) };
  }
  const parents = judge(state.mode, facts.profile);
  const own = judge(
    facts.ceiling?.mode ?? state.mode,
    facts.standing.profiles[facts.ceiling?.profile] ?? facts.profile,
  );
  return VERDICTS.indexOf(own.verdict) > VERDICTS.indexOf(parents.verdict) ? own : parents;
}
