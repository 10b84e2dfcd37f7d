import { isFields, lazy } from "@piexis/shared";
import { callKey, type ToolCall } from "../calls/call.ts";
import { failure } from "../decision/evaluate.ts";
import { NOT_SHOWN, storableText } from "../secrets/contents.ts";
import { changesOf } from "../state/changes.ts";
import type { UndoCopy } from "../undo/keep.ts";
import type { Agent } from "./agent.ts";
import { authorize, denyOnError, type IssueTicket } from "./authorize.ts";
import { judge, type JudgedCall, stillHolds } from "./judge.ts";
import { observe } from "./observe.ts";
import { upsetsOf } from "./rewrites.ts";
import { noteStart } from "./start.ts";
import type { GateEvent, HandOverOptions, Judge, Outcome } from "./types.ts";

/** What an allow rested on. */
interface Allowed {
  readonly judged: JudgedCall;
  readonly copy: UndoCopy;
}

/** An allow that is never checked again is forgotten once this many have followed it. */
const MAX_TICKETS = 100;

/** Whether nothing that matters has changed since a call was allowed. If so, its copy and its claims are brought up to date. */
async function confirm(
  agent: Agent,
  call: ToolCall,
  { judged, copy }: Allowed,
  signal?: AbortSignal,
): Promise<boolean> {
  const admit = agent.shared.unfinished.watch(agent);
  // Judged in the state of that moment: the call's own quarantine or used approval must not count against it.
  const now = await judge(agent, call, judged.state);
  if (callKey(now.call) !== callKey(judged.call) || !stillHolds(judged, now)) return false;
  const { failure } = copy;
  await copy.make(now, "start");
  // Whose a file is may have changed since, by an earlier call of the same message or by the user.
  const changes = await changesOf({ ...now, lookup: { ...now.lookup, ledger: agent.state().ledger } }, copy.look);
  if ((await admit(now, changes, upsetsOf(agent, now))) !== undefined) return false;
  const holds = !signal?.aborted && copy.failure === failure && agent.state().revision === judged.state.revision;
  if (holds) noteStart(agent, now, changes);
  else agent.shared.unfinished.forget(agent, now.call);
  return holds;
}

/** The methods that a gate and its children share. */
export function methodsOf(agent: Agent): Judge {
  const tickets = new Map<number | undefined, Allowed>();
  // A ticket of another gate, or of an earlier process, must find nothing.
  let last = Math.floor(Math.random() * 2 ** 48);
  const issue: IssueTicket = (judged, copy) => {
    tickets.set(++last, { judged, copy });
    tickets.delete(last - MAX_TICKETS);
    return last;
  };
  // Only a hand-over gives `ask`.
  const authorizeCall = (call: ToolCall, options?: HandOverOptions) =>
    authorize(agent, call, isFields(options) ? options : {}, issue) as Promise<Outcome>;

  // Many hosts use neither, so their code stays off the start-up path.
  const runner = lazy(async (): Promise<Judge["run"]> => (await import("./run.ts")).runnerOf(methods));
  const masks = lazy(async () => new (await import("../masks/masks.ts")).Masks(agent));

  const methods: Judge = {
    run: async (call, execute, options) => (await runner())(call, execute, options),
    maskResult: async (call, result) => (await masks()).apply(call, result),
    decide: (call) => judge(agent, call).then(({ decision }) => decision, failure),
    authorize: authorizeCall,
    async recheck(call, outcome, options) {
      const allowed = tickets.get(outcome?.ticket);
      tickets.delete(outcome?.ticket);
      try {
        if (allowed) agent.shared.unfinished.forget(agent, allowed.judged.call);
        if (outcome && allowed && (await confirm(agent, call, allowed, options?.signal)))
          return allowed.copy.id === outcome.undoId ? outcome : { ...outcome, undoId: allowed.copy.id };
        await allowed?.copy.discard();
      } catch (error) {
        return denyOnError(agent, call, error) as Promise<Outcome>;
      }
      return authorizeCall(call, options);
    },
    mask: (text, call) =>
      judge(agent, call).then(
        ({ analysis, decision }) => storableText(text, analysis, decision),
        () => NOT_SHOWN,
      ),
    observe: (event: GateEvent) => observe(agent, event),
    get state() {
      return agent.state();
    },
  };
  return methods;
}
