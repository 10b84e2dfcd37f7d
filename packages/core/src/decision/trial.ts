import type { Profile, StandingRule, Subject } from "@piexis/grants";
import type { Command } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import type { EffectFacts, Facts } from "../facts/facts.ts";
import { inputTest } from "../facts/input.ts";
import type { GateState } from "../state/state.ts";
import type { Denial, Verdict } from "./decision.ts";
import { type Finding, finding } from "./finding.ts";
import { findingOf } from "./levels.ts";
import type { CheckedMode } from "./modes.ts";

/** One thing to rule on: an effect, or a command or call that has none, which deny and ask rules can still match. */
export interface Item {
  readonly effect: CallEffect | undefined;
  readonly facts: EffectFacts;
  readonly finding: Finding;
  readonly subject: Subject;
}

/** What the steps see. */
export interface Trial {
  readonly items: readonly Item[];
  readonly facts: Facts;
  readonly state: GateState;
  /** A child of a Bypass parent is judged as in Auto. */
  readonly mode: CheckedMode;
  readonly bypasses: boolean;
  readonly profile: Profile;
  /** The `policy` rules that have refused this call once, and now let it by. */
  readonly reminded: readonly string[];
}

export interface Ruling {
  readonly verdict: Verdict;
  /** A sentence that says why, beyond what the item does. */
  readonly because?: string;
  /** `because` is the whole reason. */
  readonly alone?: true;
  /** The rule or grant that spoke. */
  readonly by?: Pick<StandingRule, "id">;
  readonly denial?: Partial<Denial>;
}

const HARMLESS = finding("read", "changes nothing");
const NO_FACTS: EffectFacts = {};

const isScripted = ({ via }: Command) => via.some(({ kind }) => kind === "script");

export function itemsOf(effects: readonly CallEffect[], facts: Facts): Item[] {
  const { tool } = facts;
  const mayBeFed = inputTest(facts.text);
  let typed: Map<number, Command> | undefined;
  const typedAt = (start: number) =>
    (typed ??= new Map(facts.commands.flatMap((one) => (isScripted(one) ? [] : [[one.span.start, one]])))).get(start);
  const items = effects.map((effect, index): Item => {
    const own = facts.each[index] ?? NO_FACTS;
    const found = findingOf(effect, own, facts);
    const { location } = own;
    const { command } = effect;
    const subject: Subject = {
      tool,
      // To rules and grants as well, the project's own unfamiliar program is `run`.
      action: effect.kind === "unknown" && own.isProjects ? { kind: "run", path: effect.definedIn } : effect,
      command,
      typed: () => command && (isScripted(command) ? typedAt(command.span.start) : command),
      isFed: () => command !== undefined && mayBeFed(command),
      call: facts.identity,
      redirect: effect.redirect,
      level: found.level,
      path: location && {
        written: location.written,
        resolved: location.resolved,
        scratch: location.place === "scratch",
        opens: own.opens,
      },
      activities: found.activities,
      binding: (of) => facts.binding(index, of),
    };
    return { effect, facts: own, finding: found, subject };
  });
  const busy = new Set(effects.map(({ command, redirect }) => (redirect ? undefined : command)));
  const idle = facts.commands.filter((command) => !busy.has(command));
  for (const command of items.length + idle.length === 0 ? [undefined] : idle) {
    const subject: Subject = { tool, command, call: facts.identity, level: "read", activities: [], binding: () => "" };
    items.push({ effect: undefined, facts: NO_FACTS, finding: HARMLESS, subject });
  }
  return items;
}
