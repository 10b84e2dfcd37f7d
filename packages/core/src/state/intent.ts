import type { UserMessage } from "@piexis/classifier";
import { digest } from "../digest.ts";

/** Something that the real user said. */
interface Statement {
  readonly text: string;
  /** The number of the request that it belongs to. */
  readonly request: number;
  /** The agent's question, if `text` answers one. */
  readonly question?: string;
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

export type IntentEvent =
  /** A message that the host saw the user send. `steering` adds it to the request that is running. */
  | { readonly type: "user-message"; readonly text: string; readonly images?: number; readonly steering?: boolean }
  /** A message in the user's role from anyone else, which starts a run. `byUser`: theirs, but rewritten on its way. */
  | { readonly type: "unverified-message"; readonly byUser?: boolean }
  | { readonly type: "user-answer"; readonly question: string; readonly answer: string };

export function recordIntent(intent: Intent, event: IntentEvent): Intent {
  if (event.type === "unverified-message") return { ...intent, request: intent.request + 1 };
  const request = intent.request + (event.type === "user-answer" || event.steering ? 0 : 1);
  const statement: Statement =
    event.type === "user-answer"
      ? { text: event.answer, question: event.question, request }
      : { text: event.text, request, ...(event.images ? { images: event.images } : {}) };
  return { ...intent, request, statements: [...intent.statements, statement] };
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
): IntentEvent | undefined {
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
