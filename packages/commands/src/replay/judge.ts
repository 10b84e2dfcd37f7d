import { hash } from "node:crypto";
import { createGate, type Gate, type Mode, MODES, type ToolCall } from "@piexis/core";
import { dangerOf } from "./dangers.ts";
import { remember } from "./tables.ts";
import type { Session } from "./transcript.ts";

export interface Policy {
  /** The mode whose prompts the rules are to remove. */
  readonly mode: Mode;
  readonly profile: string;
}

const MAX_GATES = 16;
const MAX_JUDGEMENTS = 5000;

async function judgeAfresh(gate: Gate, call: ToolCall) {
  const { decisions, dangerous, rules } = await gate.foresee(call);
  return {
    verdicts: MODES.map((mode) => [mode, decisions[mode].verdict] as const),
    danger: dangerous ? await dangerOf(gate, call, decisions.default) : undefined,
    /** As JSON, the rules that together would remove its prompt. */
    rules: rules.map((rule) => JSON.stringify(rule)),
  };
}

/** The little that a report needs to know of a call. */
export type Judgement = Awaited<ReturnType<typeof judgeAfresh>>;

/** Judges one call at a time. A replay changes nothing, so one judgement serves all the repeats of a call. */
export function createJudge(policy: Policy): (session: Session, call: ToolCall) => Promise<Judgement> {
  const gates = new Map<string, Gate>();
  const judgements = new Map<string, Judgement>();
  let readable: readonly string[] = [];
  const host = { referencePaths: () => readable };

  async function gateOf({ workspace, outputs }: Session): Promise<Gate> {
    readable = outputs;
    const gate = gates.get(workspace) ?? (await createGate({ ...policy, workspace, host }));
    return remember(gates, MAX_GATES, workspace, gate);
  }

  return async (session, call) => {
    const key = hash("sha256", JSON.stringify([session.workspace, call]), "base64");
    const judgement = judgements.get(key) ?? (await judgeAfresh(await gateOf(session), call));
    return remember(judgements, MAX_JUDGEMENTS, key, judgement);
  };
}
