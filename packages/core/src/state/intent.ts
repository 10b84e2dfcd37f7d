import type { UserMessage } from "@piexis/classifier";
import { digest, maskLabelled } from "@piexis/shared";

/** Something that the real user said. */
interface Statement extends Pick<UserMessage, "text" | "question" | "proposal" | "template" | "plan" | "images"> {
  /** The number of the request that it belongs to. */
  readonly request: number;
}

/** All that can authorize a call. */
export interface Intent {
  readonly statements: readonly Statement[];
  /** The current request. A message that we cannot trace to the user starts one too, which then has no statement. */
  readonly request: number;
  /** The stored history no longer matches what the user was seen to send. */
  readonly altered: boolean;
  /** The host's ids of the tasks and subagents that the current request has started. */
  readonly tasks?: readonly string[];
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
  /** The agent has started a task or subagent that will report back. */
  | { readonly type: "task-started"; readonly task: string }
  /**
   * Tasks or subagents have reported back, which authorizes nothing. If this request started them all, it goes on.
   * Otherwise this is an unverified message. Without `tasks`, the host vouches that it did.
   */
  | { readonly type: "notice"; readonly tasks?: readonly string[] }
  | { readonly type: "user-answer"; readonly question: string; readonly answer: string };

const MAX_PROPOSAL = 1500;
/** For all proposals, templates and plans together. Those of the oldest messages go first. */
const MAX_ADDED = 80_000;
const MAX_PROPOSALS = 12;
const MAX_TASKS = 200;

/** What a terminal that renders Markdown may not show: comments, link definitions and Unicode's tag characters. */
const UNSEEN = /<!--[^]*?(?:-->|$(?![^]))|^ {0,3}\[[^\]\n]+\]:\s.*|[\u{E0000}-\u{E007F}]/gmu;
/** The end of a key whose first line has been cut off. */
const REST_OF_KEY = /^[^]*-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----/;

/** Masked before it is cut, and cut between words, since half a secret is not recognised. */
export function endOf(reply: string): string {
  const text = maskLabelled(reply.replace(UNSEEN, "").trim());
  if (text.length <= MAX_PROPOSAL) return text;
  return `…${text
    .slice(1 - MAX_PROPOSAL)
    .replace(/^[!-~]*/, "")
    .replace(REST_OF_KEY, "")}`;
}

/** The user has approved this plan, which joins the current request. */
export const planApproval = (plan: string): IntentEvent => ({
  type: "user-message",
  text: "I approve this plan.",
  plan,
  steering: true,
});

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

const nextRequest = ({ statements, request, altered }: Intent): Intent => ({
  statements,
  request: request + 1,
  altered,
});

export function recordIntent(intent: Intent, event: IntentEvent): Intent {
  if (event.type === "unverified-message") return nextRequest(intent);
  if (event.type === "task-started")
    return { ...intent, tasks: [...(intent.tasks ?? []), event.task].slice(-MAX_TASKS) };
  if (event.type === "notice")
    return (event.tasks ?? []).every((task) => intent.tasks?.includes(task)) ? intent : nextRequest(intent);
  if (event.type === "user-answer") {
    const answer = { text: event.answer, question: event.question, request: intent.request };
    return { ...intent, statements: [...intent.statements, answer] };
  }
  const { text, images, steering, proposal, template, plan } = event;
  const joined = steering ? intent : nextRequest(intent);
  const statement = {
    text,
    request: joined.request,
    images: images || undefined,
    proposal: proposal && endOf(proposal),
    template,
    plan,
  };
  return { ...joined, statements: bounded([...intent.statements, statement]) };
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
  /** The text of that skill or template, if it counts as the user's words. */
  readonly template?: string;
  /** Identifies as much of a reply as the user could see when they typed. */
  readonly answers?: { readonly digest: string; readonly length: number };
}

/** `reply` is the agent's text that the user was answering. */
export const attest = (
  delivered: string,
  origin: Omit<Provenance, "digest" | "time" | "answers">,
  reply?: string,
): Provenance => ({
  ...origin,
  ...(reply && { answers: { digest: digest(reply), length: reply.length } }),
  digest: digest(delivered),
  time: Date.now(),
});

/** The entries of a stored conversation that bear on intent, in order. Provenance stands directly before its message. */
export type HistoryItem =
  | { readonly kind: "provenance"; readonly provenance: Provenance }
  | { readonly kind: "message"; readonly text: string; readonly images?: number }
  | { readonly kind: "answer"; readonly question: string; readonly answer: string }
  /** What the host told the gate and stored as it was, such as a task that started or a plan that was approved. */
  | { readonly kind: "event"; readonly event: IntentEvent }
  /** A message of the assistant, with its visible text. */
  | { readonly kind: "reply"; readonly text?: string };

/** The event for a delivered message, or none for steering from someone else, which changes nothing. */
export function messageEvent(
  text: string,
  images: number,
  provenance: Provenance | undefined,
  proposal?: string,
): IntentEvent | undefined {
  if (provenance?.source === undefined) return provenance?.steering ? undefined : { type: "unverified-message" };
  const { typed, steering = false, template } = provenance;
  return { type: "user-message", text: typed ?? text, images, steering, proposal, template };
}

/** What the user saw of one of these replies. Nothing, if it has been altered since. */
function answered(replies: readonly string[], { digest: wanted, length }: NonNullable<Provenance["answers"]>) {
  return replies
    .findLast((text) => text.length >= length && digest(text.slice(0, length)) === wanted)
    ?.slice(0, length);
}

/** Rebuilds the record from a stored conversation. */
export function replayIntent(history: readonly HistoryItem[]): Intent {
  let intent = NO_INTENT;
  const replies: string[] = [];
  function eventOf(item: Exclude<HistoryItem, { kind: "provenance" }>, provenance: Provenance | undefined) {
    switch (item.kind) {
      case "message":
        return messageEvent(
          item.text,
          item.images ?? 0,
          provenance,
          provenance?.answers && answered(replies, provenance.answers),
        );
      case "answer":
        return { type: "user-answer", question: item.question, answer: item.answer } as const;
      case "event":
        return item.event;
      case "reply":
        return undefined;
    }
  }

  // Going back in a conversation leaves provenance with no message. The next provenance replaces it.
  let waiting: Provenance | undefined;
  for (const item of history) {
    if (item.kind === "provenance") {
      waiting = item.provenance;
      continue;
    }
    const intact = waiting === undefined || (item.kind === "message" && digest(item.text) === waiting.digest);
    if (!intact) intent = { ...intent, altered: true };
    const event = eventOf(item, intact ? waiting : undefined);
    if (event) intent = recordIntent(intent, event);
    if (item.kind === "reply" && item.text) replies.push(item.text);
    waiting = undefined;
  }
  return intent;
}

/** The record as the reviewer sees it. Only the statements of `request` can authorize. */
export const userMessages = ({ statements }: Intent, request: number): UserMessage[] =>
  statements.map(({ request: own, ...said }, index) => ({ id: `u${index + 1}`, current: own === request, ...said }));
