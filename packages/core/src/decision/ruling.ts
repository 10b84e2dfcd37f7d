import type { Profile, StandingRule } from "@piexis/grants";
import type { Facts } from "../facts/facts.ts";
import type { GateState } from "../state/state.ts";
import type { Denial, Verdict } from "./decision.ts";
import type { CheckedMode } from "./modes.ts";

/** What a step sees, besides the part that it rules on. */
export interface Context {
  readonly facts: Facts;
  readonly state: GateState;
  /** A child of a Bypass parent is judged as in Auto. */
  readonly mode: CheckedMode;
  readonly bypasses: boolean;
  readonly profile: Profile;
  /** The `policy` rules that have refused this call once, and now let it by. */
  readonly reminded: readonly string[];
}

/** What a step says about one part. */
export interface Ruling {
  readonly verdict: Verdict;
  /** A sentence that says why, beyond what the part does. */
  readonly because?: string;
  /** `because` is the whole reason. */
  readonly alone?: true;
  /** The rule or grant that spoke. */
  readonly by?: Pick<StandingRule, "id">;
  readonly denial?: Partial<Denial>;
}
