import type { Reviewer } from "@piexis/classifier";
import { callKey } from "../calls/call.ts";
import type { Denial } from "../decision/decision.ts";
import type { JudgedCall } from "../gate/judge.ts";
import { holdsSecret, reviewRequest } from "./request.ts";
import type { Agent } from "../gate/agent.ts";
import { CANCELLED, setAside, type Settlement } from "../gate/settlement.ts";

const ASK_FIRST =
  "If the user may want this, propose it to them, naming the operation and its target, and wait for their answer.";
const STEERING = setAside(
  "The user has typed a message that you have not been given yet.",
  "Read it before you go on.",
);

const refused = (answeredBy: "policy" | "reviewer", because: string, denial: Denial, outage = false): Settlement => ({
  verdict: "deny",
  answeredBy,
  because,
  denial,
  counts: outage ? "repeat" : "both",
  approvable: true,
});

/** What stops a review before anything is sent. */
async function objection({ child }: Agent, judged: JudgedCall): Promise<Settlement | undefined> {
  const { intent } = judged.state;
  const refuse = (because: string, next: string) => refused("policy", because, { class: "security", next });
  if (intent.altered)
    return refuse(
      "The stored conversation no longer matches what the user sent.",
      "Ask the user to start a new session.",
    );
  const request = child?.request ?? intent.request;
  if (!intent.statements.some((statement) => statement.request === request))
    return refuse(
      "The current request was not seen to come from the user.",
      "Ask the user to state the request themselves.",
    );
  if (await holdsSecret(judged))
    return refuse(
      "The call holds what looks like a secret, so it is not sent for review.",
      "Keep secrets out of the call.",
    );
  return undefined;
}

/** One review of a call against what the user asked for. */
export async function review(
  agent: Agent,
  judged: JudgedCall,
  reviewer: Reviewer,
  signal?: AbortSignal,
): Promise<Settlement> {
  const { hasPendingInput } = agent.shared.options.host ?? {};
  // Steering is delivered only after the call has returned, so waiting for it would never end.
  if (hasPendingInput?.()) return STEERING;
  const stopped = await objection(agent, judged);
  if (stopped) return stopped;

  const answer = await reviewer.review(await reviewRequest(agent, judged), signal);
  if (signal?.aborted) return CANCELLED;
  if (hasPendingInput?.()) return STEERING;
  const retry = {
    class: "correctness",
    next: "This says nothing about the call. Go on with other work, or try it once more.",
  } as const;
  switch (answer.kind) {
    case "allow":
      return { verdict: "allow", answeredBy: "reviewer", because: `The reviewer allowed it: ${answer.reason}` };
    case "deny":
      if (agent.state().revision === judged.state.revision)
        agent.dispatch({ type: "refused", key: callKey(judged.call), reason: answer.reason });
      return refused("reviewer", `The reviewer refused it (${answer.category}): ${answer.reason}`, {
        class: "security",
        next: ASK_FIRST,
      });
    case "invalid":
      return refused("reviewer", `The reviewer gave no usable answer: ${answer.reason}`, retry, true);
    case "unavailable":
      return refused("reviewer", `This is an outage and not a refusal. ${answer.reason}`, retry, true);
    case "over-budget":
      return refused("policy", answer.reason, {
        class: "correctness",
        next: "Tell the user that this call needs their approval.",
      });
  }
}
