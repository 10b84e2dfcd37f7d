import {
  grantCovers,
  inQuarantine,
  isBroad,
  isBroadGrant,
  isGrantable,
  matches,
  namesOneFile,
  namesOneToolOrHost,
} from "@piexis/grants";
import type { Part } from "./parts.ts";
import type { Context, Ruling } from "./ruling.ts";

/** Whether the quarantine suspends the standing allows for a part. */
export const isQuarantined = ({ state }: Context, { finding }: Part): boolean =>
  state.quarantine !== undefined &&
  finding.level === "consequential" &&
  finding.activities.some((activity) => activity === "network" || activity === "unknown");

/** The rule or grant that allows a part, if there is one that holds here. */
export function standingAllow(context: Context, part: Part): Ruling | undefined {
  const { facts, state, mode } = context;
  const { finding, subject } = part;
  if (finding.opaque || !isGrantable(subject)) return undefined;
  const isCredential = finding.level === "restricted";
  const quarantined = isQuarantined(context, part);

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
      (isBroadGrant(grant)
        ? mode === "default" || mode === "acceptEdits"
        : mode !== "auto" || grant.request === state.intent.request) &&
      grantCovers(quarantined ? inQuarantine(grant) : grant, subject),
  );
  return grant && { verdict: "allow", by: grant, because: `Grant ${grant.id} allows it.` };
}
