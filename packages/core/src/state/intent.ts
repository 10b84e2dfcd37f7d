import type { UserMessage } from "@piexis/classifier";
import { maskLabelled } from "@piexis/shared";
import { digest } from "../digest.ts";

/** Something that the real user said. */
interface Statement {
  readonly text: string;
  /** The number of the request that it belongs to. */
  readonly request: number;
  /** The agent's question, if `text` answers one. */
  readonly question?: string;
  /** The end of the agent's reply that `text` answers. */
  readonly proposal?: string;
  readonly template?: string;
  readonly plan?: string;
  readonly images?: number;
}

/** All that can authorize a call. */
export interface Intent {
  readonly statements: readonly Statement[];
  /** The current request. A message that we cannot trace to the user starts one too, which then has no statement. */
  readonly request: number;
  /** The stored history no longer matches what the user was seen to send. */
  readonly altered: boolean;
}

export const NO_INTENT: Intent = { statements: [], request: 0, altered: false };

/** A message that the host saw the user send. */
interface UserMessageEvent {
  readonly type: "user-message";
  readonly text: string;
  readonly images?: number;
  /** Adds it to the request that is running. */
  readonly steering?: boolean;
  /** The visible reply that the user is answering, without thinking or tool output. Only its end is kept. */
  readonly proposal?: string;
  /** The text of a template or skill that they invoked by name, if that text is their own or they have confirmed it. */
  readonly template?: string;
  /** A plan that they approve by this message. */
  readonly plan?: string;
}

export type IntentEvent =
  | UserMessageEvent
  /** A message in the user's role from anyone else, which starts a run. `byUser`: theirs, but rewritten on its way. */
  | { readonly type: "unverified-message"; readonly byUser?: boolean }
  /** A task or subagent of this request has reported back. The request goes on, and the notice authorizes nothing. */
  | { readonly type: "notice" }
  | { readonly type: "user-answer"; readonly question: string; readonly answer: string };

const MAX_PROPOSAL = 1500;
/** For all proposals, templates and plans together. Those of the oldest messages go first. */
const MAX_ADDED = 80_000;
const MAX_PROPOSALS = 12;

/** Masked before it is cut, and cut between words, since half a secret is not recognised. */
export function endOf(reply: string): string {
  const text = maskLabelled(reply.trim());
  return text.length <= MAX_PROPOSAL ? text : `…${text.slice(1 - MAX_PROPOSAL).replace(/^\S*/, "")}`;
}

/** Drops what stands beside the user's own text, from the oldest statement on, until the rest is within bounds. */
function bounded(statements: readonly Statement[]): Statement[] {
  let room = MAX_ADDED;
  function fits(text: string | undefined): string | undefined {
    if (!text || text.length > room) return undefined;
    room -= text.length;
    return text;
  }
  return statements
    .toReversed()
    .map((said, age) => ({
      ...said,
      proposal: age < MAX_PROPOSALS ? fits(said.proposal) : undefined,
      plan: fits(said.plan),
      template: fits(said.template),
    }))
    .toReversed();
}

export function recordIntent(intent: Intent, event: Exclude<IntentEvent, { type: "notice" }>): Intent {
  if (event.type === "unverified-message") return { ...intent, request: intent.request + 1 };
  if (event.type === "user-answer") {
    const answer = { text: event.answer, question: event.question, request: intent.request };
    return { ...intent, statements: [...intent.statements, answer] };
  }
  const { text, images, steering, proposal, template, plan } = event;
  const request = intent.request + (steering ? 0 : 1);
  const statement = {
    text,
    request,
    images: images || undefined,
    proposal: proposal && endOf(proposal),
    template,
    plan,
  };
  return { ...intent, request, statements: bounded([...intent.statements, statement]) };
}

/** What a host stores beside a message to prove, on resume, where it came from. It holds no copy of the message. */
export interface Provenance {
  readonly digest: string;
  readonly time: number;
  /** How it arrived, such as `interactive`. `undefined` marks a message that did not come from the user. */
  readonly source?: string;
  /** For a skill or template, the text that the user typed. Only that counts. */
  readonly typed?: string;
  readonly steering?: boolean;
}

export const attest = (delivered: string, origin: Omit<Provenance, "digest" | "time">): Provenance => ({
  ...origin,
  digest: digest(delivered),
  time: Date.now(),
});

/** The entries of a stored conversation that bear on intent, in order. Provenance stands directly before its message. */
export type HistoryItem =
  | { readonly kind: "provenance"; readonly provenance: Provenance }
  | { readonly kind: "message"; readonly text: string; readonly images?: number }
  | { readonly kind: "answer"; readonly question: string; readonly answer: string }
  /** A message of the assistant. */
  | { readonly kind: "reply" };

/** The event for a delivered message, or none for steering from someone else, which changes nothing. */
export function messageEvent(
  text: string,
  images: number,
  provenance: Provenance | undefined,
): Exclude<IntentEvent, { type: "notice" }> | undefined {
  if (provenance?.source === undefined) return provenance?.steering ? undefined : { type: "unverified-message" };
  return { type: "user-message", text: provenance.typed ?? text, images, steering: provenance.steering ?? false };
}

/** Rebuilds the record from a stored conversation. */
export function replayIntent(history: readonly HistoryItem[]): Intent {
  let intent = NO_INTENT;
  // Going back in a conversation leaves provenance with no message. The next provenance replaces it.
  let waiting: Provenance | undefined;
  for (const item of history) {
    if (item.kind === "provenance") {
      waiting = item.provenance;
      continue;
    }
    const intact = waiting === undefined || (item.kind === "message" && digest(item.text) === waiting.digest);
    if (!intact) intent = { ...intent, altered: true };
    const event =
      item.kind === "message"
        ? messageEvent(item.text, item.images ?? 0, intact ? waiting : undefined)
        : item.kind === "answer" && ({ type: "user-answer", question: item.question, answer: item.answer } as const);
    if (event) intent = recordIntent(intent, event);
    waiting = undefined;
  }
  return intent;
}

/** The record as the reviewer sees it. Only the statements of `request` can authorize. */
export const userMessages = ({ statements }: Intent, request: number): UserMessage[] =>
  statements.map(({ request: own, ...said }, index) => ({ id: `u${index + 1}`, current: own === request, ...said }));
