import { describeRule } from "@piexis/grants";
import { messageOf } from "../text.ts";
import { choicesFor, denialRules, isDangerous } from "./choices.ts";
import type { Examined } from "./examine.ts";
import { unlessAborted } from "./queue.ts";
import type { Actor } from "./setting.ts";
import { CANCELLED, type Settlement } from "./settlement.ts";
import type { AuthorizeOptions, Choice, Question } from "./types.ts";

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
async function learn({ setting, child, state, dispatch }: Actor, examined: Examined): Promise<void> {
  const { facts } = examined;
  if (!facts.standing.config.learnDenials || child || facts.consent) return;
  const rules = state().declined.includes(facts.key()) ? denialRules(examined) : undefined;
  dispatch({ type: "declined", key: facts.key() });
  if (rules === undefined) return;
  await setting.store.learn(rules);
  setting.notify(
    "info",
    `You denied this twice, so it is now denied in this project: ${rules.map((rule) => describeRule(rule)).join("; ")}`,
  );
}

async function remember(actor: Actor, examined: Examined, choice: Choice): Promise<void> {
  try {
    if (choice.kind === "allow-session") actor.dispatch({ type: "granted", offer: choice.offer });
    if (choice.kind === "always-allow" || choice.kind === "always-deny")
      await actor.setting.store.addRules(choice.rules);
    if (choice.kind === "deny-once") await learn(actor, examined);
  } catch (error) {
    actor.setting.notify(
      "warning",
      `Your answer holds for this call only, as it could not be saved: ${messageOf(error)}`,
    );
  }
}

/** Puts a call to the user, and remembers a lasting answer. */
export async function askUser(
  actor: Actor,
  examined: Examined,
  undo: Question["undo"],
  { signal, details = [] }: AuthorizeOptions,
): Promise<Settlement> {
  const { ask } = actor.setting.options;
  if (ask === undefined) return NOBODY;
  const { call, decision } = examined;
  const dangerous = isDangerous(examined);
  const choices = choicesFor(examined, dangerous);
  const question: Question = { call, decision, choices, dangerous, undo, actor: actor.child?.name, details };
  const answer = await actor.setting.dialogs(
    async () => (signal?.aborted ? undefined : unlessAborted(ask(question, signal), signal)),
    signal,
  );
  if (signal?.aborted) return CANCELLED;
  if (answer === undefined || !choices.includes(answer.choice))
    return declined("The user dismissed the dialog.", GO_ON);

  const { choice, instruction } = answer;
  if (actor.state().revision === examined.state.revision) await remember(actor, examined, choice);
  switch (choice.kind) {
    case "allow-once":
    case "allow-session":
    case "always-allow":
      return { verdict: "allow", answeredBy: "user", because: "You allowed it." };
    case "deny-once":
    case "always-deny":
      return declined("The user denied it.", GO_ON);
    case "deny-and-instruct":
      return declined("The user denied it.", instruction?.trim() ? `The user says: ${instruction.trim()}` : GO_ON);
  }
}
