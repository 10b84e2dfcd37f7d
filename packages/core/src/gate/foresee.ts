import { type Mode, MODES } from "@piexis/grants";
import type { ToolCall } from "../calls/call.ts";
import { type Decision, isDangerous, needsAnswer } from "../decision/decision.ts";
import { evaluate, failure } from "../decision/evaluate.ts";
import { allowingRules } from "../dialog/choices.ts";
import type { Agent } from "./agent.ts";
import { judge } from "./judge.ts";
import type { Forecast } from "./types.ts";

const inEachMode = (decide: (mode: Mode) => Decision) =>
  Object.fromEntries(MODES.map((mode) => [mode, decide(mode)])) as Record<Mode, Decision>;

/** Gathers a call's facts once, and decides on it in every mode. Every error denies. */
export async function foresee(agent: Agent, call: ToolCall): Promise<Forecast> {
  try {
    const judged = await judge(agent, call);
    const { effects, facts, state, decision } = judged;
    const dangerous = isDangerous(decision);
    return {
      decisions: inEachMode((mode) => (mode === state.mode ? decision : evaluate(effects, facts, { ...state, mode }))),
      dangerous,
      rules: (needsAnswer(decision) && !dangerous && allowingRules(judged)) || [],
    };
  } catch (error) {
    return { decisions: inEachMode(() => failure(error)), dangerous: false, rules: [] };
  }
}
