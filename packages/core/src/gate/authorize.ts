import type { ToolCall } from "../calls/call.ts";
import { needsAnswer } from "../decision/decision.ts";
import { failure } from "../decision/evaluate.ts";
import { askUser } from "../dialog/ask.ts";
import { withoutCredentials } from "../dialog/searches.ts";
import { review } from "../review/review.ts";
import { demand } from "../shapes.ts";
import { UndoCopy } from "../undo/keep.ts";
import type { Agent } from "./agent.ts";
import { CALL_OPTIONS } from "./checks.ts";
import { judge, type JudgedCall, stillHolds } from "./judge.ts";
import { conclude } from "./outcome.ts";
import { byPolicy, CANCELLED, CHANGED_MEANWHILE, type Settlement } from "./settlement.ts";
import { start } from "./start.ts";
import type { AnyOutcome, HandOverOptions } from "./types.ts";
import type { Admit } from "./unfinished.ts";

/** A call on its way through the gate. */
interface Attempt {
  readonly agent: Agent;
  readonly options: HandOverOptions;
  readonly copy: UndoCopy;
  /** Knows the calls that had not finished when the disk was last looked at for this one. */
  admit: Admit;
}

/** Remembers what an allow rested on, and gives the ticket by which `recheck` finds that again. */
export type IssueTicket = (judged: JudgedCall, copy: UndoCopy) => number;

/** A call's whole way: effects, facts and a decision; an answer if it needs one; the undo copy and the ledger; the log. */
export async function authorize(
  agent: Agent,
  call: ToolCall,
  options: HandOverOptions,
  issue: IssueTicket,
): Promise<AnyOutcome> {
  const copy = new UndoCopy(agent);
  const attempt = { agent, options, copy, admit: agent.shared.unfinished.watch(agent) };

  async function settle(judged: JudgedCall): Promise<AnyOutcome> {
    const answered = await answer(attempt, judged);
    const settlement =
      answered.verdict === "deny" ? answered : await start(agent, judged, answered, copy, options, attempt.admit);
    if (settlement.verdict !== "deny")
      return conclude(agent, judged, settlement, { undoId: copy.id, ticket: issue(judged, copy) });
    await copy.discard();
    return conclude(agent, judged, settlement);
  }

  try {
    demand("authorize", CALL_OPTIONS, options);
    const judged = await judgeWithCopy(attempt, call);
    if (!needsAnswer(judged.decision)) return await settle(judged);
    // One question at a time, since the answer to an earlier call may settle this one too.
    return await agent.pending(
      async (waited) => settle(waited ? await judgeWithCopy(attempt, call) : judged),
      options.signal,
    );
  } catch (error) {
    await copy.discard().catch(() => {});
    return denyOnError(agent, call, error);
  }
}

/** An unsaved file that the agent has read is its to replace only while undo can bring the file back. */
async function judgeWithCopy({ agent, copy }: Attempt, call: ToolCall): Promise<JudgedCall> {
  const judged = await judge(agent, call);
  const { decision, effects, state } = judged;
  const restsOnCopy = effects.some(({ facts }) => facts.taken?.expendable.some((path) => path in state.ledger.seen));
  if (decision.verdict === "deny" || !restsOnCopy) return judged;
  await copy.make(judged, "promise");
  return copy.failure ? judge(agent, call, { ...state, ledger: { ...state.ledger, seen: {} } }) : judged;
}

/** The answer of the policy, the reviewer, the host's own prompt or the user. */
async function answer(attempt: Attempt, judged: JudgedCall): Promise<Settlement> {
  const { agent, options, copy } = attempt;
  const { call, decision, facts, state } = judged;
  if (options.signal?.aborted) return CANCELLED;
  if (!needsAnswer(decision)) return byPolicy(decision);

  const { reviewer: given, ask } = agent.shared.options;
  const reviewer =
    decision.verdict !== "review" ? undefined : typeof given === "function" ? given(facts.standing.config) : given;
  if (reviewer === undefined && (await options.handOver?.(decision))) return { verdict: "ask", answeredBy: "host" };
  // The dialog says whether undo is possible, so the copy is made first.
  if (reviewer === undefined && ask) await copy.make(judged, "promise");
  const settlement = await (reviewer
    ? review(agent, judged, reviewer, options.signal)
    : askUser(agent, judged, copy.note, options, ask && (await withoutCredentials(agent, judged))));
  if (settlement.verdict === "deny") return settlement;
  attempt.admit = agent.shared.unfinished.watch(agent);
  return stillHolds(judged, await judge(agent, call, state)) ? settlement : CHANGED_MEANWHILE;
}

export function denyOnError(agent: Agent, call: ToolCall, error: unknown): Promise<AnyOutcome> {
  const decision = failure(error);
  return conclude(agent, { call, decision }, byPolicy(decision)).catch(() => ({
    ...decision,
    verdict: "deny",
    answeredBy: "policy",
    message: decision.reason,
    stopped: false,
  }));
}
