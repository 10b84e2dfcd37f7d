import { type Mode, MODES, rank } from "@piexis/grants";
import type { ToolCall } from "../calls/call.ts";
import type { Decision } from "../decision/decision.ts";
import { evaluate } from "../decision/evaluate.ts";
import { allowingRules } from "../dialog/choices.ts";
import { examine, failure } from "./examine.ts";
import type { Actor } from "./setting.ts";
import type { Forecast } from "./types.ts";

const inEachMode = (decide: (mode: Mode) => Decision) =>
  Object.fromEntries(MODES.map((mode) => [mode, decide(mode)])) as Record<Mode, Decision>;

/** Examines a call once, and decides on it in every mode. Every error denies. */
export async function foresee(actor: Actor, call: ToolCall): Promise<Forecast> {
  try {
    const examined = await examine(actor, call, actor.state());
    const { analysis, facts, state, decision } = examined;
    const dangerous = rank(decision.level) >= rank("restricted") || decision.warnings.length > 0;
    const isHeld = decision.verdict === "ask" || decision.verdict === "review";
    return {
      decisions: inEachMode((mode) =>
        mode === state.mode ? decision : evaluate(analysis.effects, facts, { ...state, mode }),
      ),
      dangerous,
      rules: (isHeld && !dangerous && allowingRules(examined)) || [],
    };
  } catch (error) {
    return { decisions: inEachMode(() => failure(error)), dangerous: false, rules: [] };
  }
}
