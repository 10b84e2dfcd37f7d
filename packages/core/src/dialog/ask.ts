import { messageOf, printable, shorten, unlessAborted } from "@piexis/shared";
import { consentOf, textArgument } from "../calls/call.ts";
import { digestsOf } from "../facts/digests.ts";
import type { Agent } from "../gate/agent.ts";
import type { JudgedCall } from "../gate/judge.ts";
import { CANCELLED, type Settlement } from "../gate/settlement.ts";
import type { AuthorizeOptions, Choice, Question } from "../gate/types.ts";
import { shellText, withoutSecrets } from "../secrets/contents.ts";
import { choicesFor, showsDanger } from "./choices.ts";
import type { Narrower } from "./searches.ts";

const declined = (because: string, next: string): Settlement => ({
  verdict: "deny",
  answeredBy: "user",
  because,
  denial: { class: "security", next },
  counts: "both",
  approvable: false,
});

const GO_ON = "Do not try another way to the same effect. Go on without it, or ask the user how to proceed.";

const NOBODY: Settlement = {
  verdict: "deny",
  answeredBy: "nobody",
  because: "It needs the user's approval, and there is nobody to ask.",
  denial: { class: "correctness", next: "Go on without it, and say in your result what needs approval." },
  counts: "both",
  approvable: true,
};

/** The second "Deny once" for one call becomes a standing deny, if the user has asked for that. */
async function learn({ shared, child, state, dispatch }: Agent, judged: JudgedCall): Promise<void> {
  const { call, facts } = judged;
  if (!facts.standing.config.learnDenials || child || consentOf(call)) return;
  const { key, identity } = digestsOf(judged);
  if (!state().declined.includes(key)) return dispatch({ type: "declined", key: key });
  // The user has seen no rule, so it covers no more than they denied.
  const subject =
    judged.analysis.text === undefined ? textArgument(call, "path") : shellText(judged.analysis, () => true);
  const shown = printable(
    shorten(await withoutSecrets(subject === undefined ? call.tool : `${call.tool} ${subject}`, judged.analysis), 160),
  );
  await shared.store.learn([{ action: "deny", call: identity, reason: `The user denied it twice: ${shown}` }]);
  shared.notify("info", `You denied this call twice, so it is now denied in this project: ${shown}`);
}

async function remember(agent: Agent, judged: JudgedCall, choice: Choice): Promise<void> {
  try {
    // A grant belongs to the request and the branch in which it was asked for. A rule does not.
    if (choice.kind === "allow-session" && agent.state().revision === judged.state.revision)
      agent.dispatch({ type: "granted", offer: choice.offer });
    if (choice.kind === "always-allow" || choice.kind === "always-deny")
      await agent.shared.store.addRules(choice.rules);
    if (choice.kind === "deny-once") await learn(agent, judged);
  } catch (error) {
    agent.shared.notify(
      "warning",
      `Your answer holds for this call only, as it could not be saved: ${messageOf(error)}`,
    );
  }
}

/** The narrower call goes through the gate like any other. The user has seen all that it does, so it is not asked about again. */
function allowInstead(agent: Agent, { judged, input, leftOut }: Narrower): Settlement {
  const { key, fingerprint } = digestsOf(judged);
  if (judged.decision.verdict !== "allow" && agent.state().revision === judged.state.revision)
    agent.dispatch({ type: "approved", key, fingerprint });
  const without = `without the files named ${leftOut}`;
  const note = `The user had this search run ${without}, which hold credentials. Any match in them is not shown. What ran: ${JSON.stringify(input)}`;
  return {
    verdict: "deny",
    answeredBy: "user",
    because: `The user allows it only ${without}.`,
    denial: { class: "correctness", next: `Call the tool again with ${JSON.stringify(input)}` },
    counts: "none",
    approvable: false,
    narrower: { input, note },
  };
}

/** Puts a call to the user, and remembers a lasting answer. */
export async function askUser(
  agent: Agent,
  judged: JudgedCall,
  undo: Question["undo"],
  { signal, details = [], title, patch }: AuthorizeOptions,
  narrower?: Narrower,
): Promise<Settlement> {
  const { ask } = agent.shared.options;
  if (ask === undefined) return NOBODY;
  const { call, decision } = judged;
  const dangerous = showsDanger(judged);
  const withDigests = { ...judged, facts: { ...judged.facts, digests: digestsOf(judged) } };
  const choices = await choicesFor(withDigests, dangerous, agent.child, narrower);
  const question: Question = {
    call,
    decision,
    choices,
    dangerous,
    undo,
    actor: agent.child?.name,
    details,
    title,
    patch,
  };
  const answer = await agent.shared.dialogs(
    async () => (signal?.aborted ? undefined : unlessAborted(ask(question, signal), signal)),
    signal,
  );
  if (signal?.aborted) return CANCELLED;
  if (answer === undefined || !choices.includes(answer.choice))
    return declined("The user dismissed the dialog.", GO_ON);

  const { choice, instruction } = answer;
  await remember(agent, judged, choice);
  switch (choice.kind) {
    case "allow-once":
    case "allow-session":
    case "always-allow":
      return { verdict: "allow", answeredBy: "user", because: "You allowed it." };
    case "allow-narrower":
      return narrower ? allowInstead(agent, narrower) : declined("The user denied it.", GO_ON);
    case "deny-once":
    case "always-deny":
      return declined("The user denied it.", GO_ON);
    case "deny-and-instruct":
      return declined("The user denied it.", instruction?.trim() ? `The user says: ${instruction.trim()}` : GO_ON);
  }
}
