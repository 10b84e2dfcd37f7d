import { matches } from "./match.ts";
import { type Activity, type Answer, isAbove, type StandingRule, type Subject, type Where } from "../model.ts";

export interface Profile {
  name: string;
  description: string;
  /** An activity that is left out is the mode's to answer. */
  defaults: Partial<Record<Activity, Answer>>;
  rules: readonly StandingRule[];
}

export const BUILT_IN_NAMES = ["standard", "trusted", "focused", "cautious", "locked"] as const;

export const BUILT_IN_PROFILES: Readonly<Record<(typeof BUILT_IN_NAMES)[number], Profile>> = {
  standard: { name: "standard", description: "Leaves every answer to the mode.", defaults: {}, rules: [] },
  trusted: {
    name: "trusted",
    description: "Allows project work, commits, rewrites, the network and outside paths.",
    defaults: {
      project: "allow",
      commit: "allow",
      rewrite: "allow",
      network: "allow",
      "outside-read": "allow",
      "outside-write": "allow",
    },
    rules: [],
  },
  focused: {
    name: "focused",
    description: "Allows project work and commits. Denies rewrites, the network and outside writes.",
    defaults: { project: "allow", commit: "allow", rewrite: "deny", network: "deny", "outside-write": "deny" },
    rules: [],
  },
  cautious: {
    name: "cautious",
    description: "Allows project work. Asks about commits, rewrites, the network and unfamiliar programs.",
    defaults: { project: "allow", commit: "ask", rewrite: "ask", network: "ask", unknown: "ask" },
    rules: [],
  },
  locked: {
    name: "locked",
    description: "Allows project work. Denies commits, rewrites, the network, outside writes and unfamiliar programs.",
    defaults: {
      project: "allow",
      commit: "deny",
      rewrite: "deny",
      network: "deny",
      "outside-write": "deny",
      unknown: "deny",
    },
    rules: [],
  },
};

/** The strictest answer among the subject's activities and the profile's rules. `undefined` leaves it to the mode. */
export function profileAnswer(profile: Profile, subject: Subject, where: Where): Answer | undefined {
  const byActivity = subject.activities.map((activity) => profile.defaults[activity]);
  const byRule = profile.rules.filter(({ rule }) => matches(rule, subject, where)).map(({ rule }) => rule.action);
  const answers = [...byActivity, ...byRule];
  if (answers.includes("deny")) return "deny";
  if (answers.includes("ask")) return "ask";
  if (subject.action?.kind === "opaque" || isAbove(subject.level, "consequential")) return undefined;
  const allowsEveryActivity = byActivity.length > 0 && byActivity.every((answer) => answer === "allow");
  return allowsEveryActivity || byRule.length > 0 ? "allow" : undefined;
}
