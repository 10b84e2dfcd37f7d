import type { Category } from "./categories.ts";

export interface UserMessage {
  /** `u1`, `u2`, ... */
  id: string;
  /** Already redacted. */
  text: string;
  /** Part of the current request: its message, steering added to it, or an answer within it. */
  current: boolean;
  /** Set if `text` answers a question. The agent wrote the question. */
  question?: string;
  /** The end of the reply that `text` answers. The agent wrote it. */
  proposal?: string;
  /** A prompt template or skill that the user invoked by name, and a plan that they approved. Both are their words. */
  template?: string;
  plan?: string;
  /** `text` is a standing request in the user's own configuration. It is never `current`. */
  standing?: boolean;
  /** How many images were attached. The reviewer never sees them. */
  images?: number;
}

export interface ReviewRequest {
  /** Oldest first. Only text that is known to come from the user. */
  messages: readonly UserMessage[];
  action: {
    tool: string;
    command?: string;
    path?: string;
    /** Bounded JSON, for tools that have neither a command nor a path. */
    input?: string;
    /** What the tool's maker says that it does. */
    description?: string;
    cwd: string;
    workspace: string;
  };
  findings: {
    effects: readonly string[];
    loss?: string;
    quarantine?: string;
    /** Where the branch stands, for a call that depends on it. It is sent as it is given. */
    git?: Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;
  };
  /** Scopes that the user approved in this request. */
  approvals: readonly string[];
  /** Set for a worker's call. The agent wrote it, so it narrows and never authorizes. */
  delegation?: { brief: string; paths: readonly string[] };
  /** Scripts that the agent wrote and now runs. */
  scripts?: readonly { path: string; text: string }[];
}

/** Only `allow` lets a call run. */
export type Review =
  | { kind: "allow"; category: Category; evidence: readonly string[]; reason: string }
  /** `overridden`: the model allowed, and this package refused. */
  | { kind: "deny"; category: Category; reason: string; overridden?: true }
  /** A malformed reply, an unknown category, a refusal or a truncation. */
  | { kind: "invalid"; reason: string }
  /** A timeout, a provider error or a cancellation. */
  | { kind: "unavailable"; reason: string }
  /** Nothing was sent. */
  | { kind: "over-budget"; reason: string };

export interface Reviewer {
  /** Never rejects. */
  review(request: ReviewRequest, signal?: AbortSignal): Promise<Review>;
}
