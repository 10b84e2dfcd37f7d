import { callKey, type ToolCall } from "../calls/call.ts";
import { type Decision, isStricter } from "../decision/decision.ts";
import { changesOf } from "../facts/changes.ts";
import type { Changes } from "../state/ledger.ts";
import { type AnyOutcome, conclude } from "./conclude.ts";
import { askUser } from "../dialog/ask.ts";
import { examine, type Examined, failure } from "./examine.ts";
import { quarantineBy } from "./quarantine.ts";
import { review } from "../review/review.ts";
import { discard, keepSafe, prune, type Safekeeping } from "./safekeeping.ts";
import type { Actor } from "./setting.ts";
import { CANCELLED, OVERTAKEN, setAside, type Settlement } from "./settlement.ts";
import type { AuthorizeOptions } from "./types.ts";

export interface Request extends AuthorizeOptions {
  /** Whether the host opens the dialog itself. */
  readonly handOver?: (decision: Decision) => boolean;
}

/** What an allow rested on, so that it can be checked again just before the call runs. */
interface Basis {
  readonly actor: Actor;
  readonly examined: Examined;
  readonly kept: Safekeeping;
}

const bases = new WeakMap<object, Basis>();

/** The steps whose denials stand in for a dialog. */
const APPROVABLE = new Set<Decision["step"]>(["approval", "floor", "ask-rules", "mode"]);

const byPolicy = ({ denial = { class: "security", next: "" }, step }: Decision): Settlement => ({
  verdict: "deny",
  answeredBy: "policy",
  denial,
  counts: "both",
  approvable: APPROVABLE.has(step),
});

/** Whether an answer to `before` is still an answer to `now`. A rule saved by that answer may have loosened the verdict. */
const stillHolds = (before: Examined, now: Examined) =>
  !isStricter(now.decision.verdict, before.decision.verdict) && now.facts.fingerprint() === before.facts.fingerprint();

const about = ({ call, facts: { key, commands }, decision }: Examined) => ({ call, key, commands, decision });

/** Tells the ledger what a call is about to do. That replaces the claims of an attempt which never ran. */
function noteStart({ setting, state, dispatch }: Actor, { decision, facts }: Examined, changes: Changes): void {
  if (decision.level === "read" && setting.options.host?.notesReads) return;
  const { pending } = state().ledger;
  const isNews = changes.changed.length + changes.own.length + changes.seen.length + changes.carried.length > 0;
  if (isNews || (Object.keys(pending).length > 0 && facts.key() in pending))
    dispatch({ type: "started", key: facts.key(), changes });
}

/** Records that a call runs. */
async function letRun(
  actor: Actor,
  examined: Examined,
  settlement: Settlement,
  earlier?: Safekeeping,
): Promise<AnyOutcome> {
  const { decision, facts, survey, state } = examined;
  const finish = (how: Settlement, undoId?: string) => conclude(actor, { ...about(examined), settlement: how, undoId });
  const kept = await keepSafe(actor, examined, earlier);
  const changes = await changesOf(survey, decision.effects, facts.each);

  // From here to the dispatches nothing waits, so no other call can get in between.
  const approvalGone = decision.step === "approval" && actor.state().approvals[facts.key()] === undefined;
  const copyLost = earlier?.id !== undefined && kept.failure !== undefined;
  if (actor.state().revision !== state.revision || approvalGone || copyLost) {
    await discard(actor.setting.piexisHome, kept);
    return finish(copyLost ? setAside("The promised undo copy could not be made.", "Make the call again.") : OVERTAKEN);
  }
  if (Object.keys(state.approvals).length > 0) actor.dispatch({ type: "approval-used", key: facts.key() });
  noteStart(actor, examined, changes);
  const quarantine = quarantineBy(examined);
  if (quarantine) actor.dispatch(quarantine);

  if (kept.id !== undefined) await prune(actor, examined);
  if (kept.failure && earlier === undefined) actor.setting.notify("warning", `${decision.reason} ${kept.note?.text}`);
  const note = settlement.verdict === "ask" ? kept.note?.text : undefined;
  const outcome = await finish(note ? { ...settlement, because: note } : settlement, kept.id);
  bases.set(outcome, { actor, examined, kept });
  return outcome;
}

/** Gets an answer from the reviewer or the user. */
async function seekAnswer(actor: Actor, examined: Examined, request: Request): Promise<AnyOutcome> {
  const { call, decision, facts } = examined;
  const { reviewer: given, ask } = actor.setting.options;
  const reviewer =
    decision.verdict !== "review" ? undefined : typeof given === "function" ? given(facts.standing.config) : given;
  if (reviewer === undefined && request.handOver?.(decision))
    return letRun(actor, examined, { verdict: "ask", answeredBy: "host" });

  // The answer is to the call as it is now, and the dialog must know whether a copy can be made.
  facts.fingerprint();
  const kept = reviewer || ask === undefined ? undefined : await keepSafe(actor, examined);
  let settlement: Settlement;
  try {
    settlement = reviewer
      ? await review(actor, examined, reviewer, request.signal)
      : await askUser(actor, examined, kept?.note, request);
  } catch (error) {
    await discard(actor.setting.piexisHome, kept);
    throw error;
  }
  if (settlement.verdict === "allow") {
    const now = await examine(actor, call, examined.state);
    if (stillHolds(examined, now)) return letRun(actor, { ...now, decision }, settlement, kept);
    settlement = setAside(
      "Its files or rules changed while it waited for its answer.",
      "Make the call again if it is still wanted.",
    );
  }
  await discard(actor.setting.piexisHome, kept);
  return conclude(actor, { ...about(examined), settlement });
}

async function settle(actor: Actor, examined: Examined, request: Request, queued: boolean): Promise<AnyOutcome> {
  const { call, decision } = examined;
  if (request.signal?.aborted) return conclude(actor, { ...about(examined), settlement: CANCELLED });
  switch (decision.verdict) {
    case "allow":
      return letRun(actor, examined, {
        verdict: "allow",
        answeredBy: decision.step === "approval" ? "user" : "policy",
      });
    case "deny":
      return conclude(actor, { ...about(examined), settlement: byPolicy(decision) });
    case "ask":
    case "review":
      if (queued) return seekAnswer(actor, examined, request);
      // An answer that was given meanwhile may have settled this call too.
      return actor.pending(
        async (waited) => settle(actor, waited ? await examine(actor, call, actor.state()) : examined, request, true),
        request.signal,
      );
  }
}

function denyOnError(actor: Actor, call: ToolCall, error: unknown): Promise<AnyOutcome> {
  const decision = failure(error);
  return conclude(actor, { call, key: () => callKey(call), decision, settlement: byPolicy(decision) }).catch(() => ({
    ...decision,
    verdict: "deny",
    answeredBy: "policy",
    message: decision.reason,
    stopped: false,
  }));
}

export async function authorize(actor: Actor, call: ToolCall, request: Request): Promise<AnyOutcome> {
  try {
    return await settle(actor, await examine(actor, call, actor.state()), request, false);
  } catch (error) {
    return denyOnError(actor, call, error);
  }
}

export async function recheck(
  actor: Actor,
  call: ToolCall,
  outcome: AnyOutcome | undefined,
  request: Request,
): Promise<AnyOutcome> {
  const basis = outcome && bases.get(outcome);
  if (outcome === undefined || basis?.actor !== actor) return authorize(actor, call, request);
  bases.delete(outcome);
  const { examined, kept } = basis;
  try {
    // Judged in the state of that moment: the call's own quarantine or used approval must not count against it.
    const now = await examine(actor, call, examined.state);
    if (stillHolds(examined, now) && now.facts.key() === examined.facts.key()) {
      const { id: undoId, failure: copyFailure } = await keepSafe(actor, now, kept);
      // Whose a file is may have changed since, by an earlier call of the same message or by the user.
      const changes = await changesOf(
        { ...now.survey, ledger: actor.state().ledger },
        now.decision.effects,
        now.facts.each,
      );
      if (copyFailure === kept.failure && actor.state().revision === examined.state.revision) {
        noteStart(actor, now, changes);
        return undoId === outcome.undoId ? outcome : { ...outcome, undoId };
      }
    }
    await discard(actor.setting.piexisHome, kept);
  } catch (error) {
    return denyOnError(actor, call, error);
  }
  return authorize(actor, call, request);
}
