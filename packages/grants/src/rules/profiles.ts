import { type Activity, type Answer, ANSWERS, isAbove, type StandingRule, type Subject, type Where } from "../model.ts";
import { matches } from "./match.ts";

export interface Profile {
  name: string;
  description: string;
  /** An activity that is left out is the mode's to answer. */
  defaults: Partial<Record<Activity, Answer>>;
  rules: readonly StandingRule[];
}

function builtIn(name: string, description: string, answers: Partial<Record<Answer, Activity[]>>): Profile {
  const defaults = ANSWERS.flatMap((answer) => (answers[answer] ?? []).map((activity) => [activity, answer]));
  return { name, description, defaults: Object.fromEntries(defaults), rules: [] };
}

export const BUILT_IN_PROFILES = {
  standard: builtIn("standard", "Leaves every answer to the mode.", {}),
  trusted: builtIn("trusted", "Allows project work, commits, rewrites, the network and outside paths.", {
    allow: ["project", "commit", "rewrite", "network", "outside-read", "outside-write"],
  }),
  focused: builtIn("focused", "Allows project work and commits. Denies rewrites, the network and outside writes.", {
    allow: ["project", "commit"],
    deny: ["rewrite", "network", "outside-write"],
  }),
  cautious: builtIn(
    "cautious",
    "Allows project work. Asks about commits, rewrites, the network and unfamiliar programs.",
    { allow: ["project"], ask: ["commit", "rewrite", "network", "unknown"] },
  ),
  locked: builtIn(
    "locked",
    "Allows project work. Denies commits, rewrites, the network, outside writes and unfamiliar programs.",
    { allow: ["project"], deny: ["commit", "rewrite", "network", "outside-write", "unknown"] },
  ),
} as const;

/** The strictest answer among the subject's activities and the profile's rules. `undefined` leaves it to the mode. */
export function profileAnswer(profile: Profile, subject: Subject, where: Where): Answer | undefined {
  if (profile.rules.length === 0 && subject.activities.length === 0) return undefined;
  const byActivity = subject.activities.map((activity) => profile.defaults[activity]);
  const byRule = profile.rules.filter(({ rule }) => matches(rule, subject, where)).map(({ rule }) => rule.action);
  const answers = [...byActivity, ...byRule];
  if (answers.includes("deny")) return "deny";
  if (answers.includes("ask")) return "ask";
  if (subject.action?.kind === "opaque" || isAbove(subject.level, "consequential")) return undefined;
  const allowsEveryActivity = byActivity.length > 0 && byActivity.every((answer) => answer === "allow");
  return allowsEveryActivity || byRule.length > 0 ? "allow" : undefined;
}
