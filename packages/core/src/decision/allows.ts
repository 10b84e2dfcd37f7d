import { grantCovers, isBroad, isBroadGrant, matches, namesOneFile, namesOneToolOrHost } from "@piexis/grants";
import type { Item, Ruling, Trial } from "./trial.ts";

/** Whether the quarantine suspends the standing allows for an item. */
export const isQuarantined = ({ state }: Trial, { finding }: Item): boolean =>
  state.quarantine !== undefined &&
  finding.level === "consequential" &&
  finding.activities.some((activity) => activity === "network" || activity === "unknown");

/** A plain read of one credential file, which is the only `restricted` effect that can be allowed for good. */
export const readsOneCredential = ({ effect, finding, facts }: Item): boolean =>
  finding.level === "restricted" &&
  effect?.kind === "read" &&
  facts.location?.credential !== undefined &&
  facts.location.kind !== "directory";

/** The rule or grant that allows an item, if there is one that holds here. */
export function standingAllow(trial: Trial, item: Item): Ruling | undefined {
  const { facts, state, mode } = trial;
  const { finding, subject } = item;
  const isCredential = readsOneCredential(item);
  if (finding.opaque || finding.level === "floor" || (finding.level === "restricted" && !isCredential))
    return undefined;
  const quarantined = isQuarantined(trial, item);

  const rule = facts.standing.rules.find(
    ({ rule, source }) =>
      rule.action === "allow" &&
      (!isCredential || (source === "user" && namesOneFile(rule))) &&
      (!quarantined || (source === "user" && namesOneToolOrHost(rule))) &&
      !(mode === "auto" && isBroad(rule)) &&
      matches(rule, subject, facts.where),
  );
  if (rule) return { verdict: "allow", by: rule, because: `Rule ${rule.id} allows it.` };

  const grant = state.grants.find(
    (grant) =>
      (!quarantined || grant.scopes.every(({ kind }) => kind === "tool")) &&
      (isBroadGrant(grant)
        ? mode === "default" || mode === "acceptEdits"
        : mode !== "auto" || grant.request === state.intent.request) &&
      grantCovers(grant, subject),
  );
  return grant && { verdict: "allow", by: grant, because: `Grant ${grant.id} allows it.` };
}
