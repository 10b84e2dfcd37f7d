import { MODES } from "@piexis/grants";
import { fieldsOf } from "@piexis/shared";
import type { Ceiling } from "../facts/facts.ts";
import {
  amount,
  anyText,
  callback,
  fields,
  flag,
  listOf,
  object,
  oneOf,
  optional,
  settings,
  type Shape,
  shape,
  taggedBy,
  text,
} from "../shapes.ts";
import type { DenialLimits } from "../state/denials.ts";
import type { ChildOptions, GateEvent, GateOptions, HandOverOptions, HostOptions } from "./types.ts";

const orFunction = (words: string, test: (value: unknown) => boolean) =>
  shape(`${words}, or a function that gives that`, (value) => typeof value === "function" || test(value));

const texts = listOf(anyText);

const HOST = settings<HostOptions>({
  name: optional(anyText),
  session: optional(anyText),
  adapter: optional(callback),
  approveWith: optional(anyText),
  undoWith: optional(anyText),
  configDirName: optional(anyText),
  protectedPaths: optional(texts),
  referencePaths: optional(callback),
  maxResultBytes: optional(amount),
  hasPendingInput: optional(callback),
  notesReadsLate: optional(flag),
  notify: optional(callback),
  onChange: optional(callback),
});

/** Modes, profiles and limits are checked where they are looked up. */
export const GATE_OPTIONS = settings<GateOptions>({
  workspace: text,
  mode: optional(anyText),
  defaultMode: optional(anyText),
  profile: optional(anyText),
  projectTrusted: optional(orFunction("true or false", (value) => typeof value === "boolean")),
  ask: optional(callback),
  reviewer: optional(orFunction("what createReviewer gives", (value) => typeof fieldsOf(value).review === "function")),
  limits: optional(settings<DenialLimits>({ repeat: optional(amount), total: optional(amount) })),
  state: optional(object),
  env: optional(object),
  host: optional(HOST),
});

export const CALL_OPTIONS = settings<HandOverOptions>({
  signal: optional(shape("an AbortSignal", (value) => typeof fieldsOf(value).aborted === "boolean")),
  details: optional(texts),
  title: optional(anyText),
  patch: optional(anyText),
  rechecks: optional(flag),
  handOver: optional(callback),
  reportsStart: optional(flag),
});

export const CHILD_OPTIONS = settings<ChildOptions>({
  workspace: text,
  ceiling: settings<Ceiling>({
    tools: optional(texts),
    paths: optional(texts),
    sharesAllBut: optional(text),
    mode: optional(oneOf(MODES)),
    profile: optional(anyText),
    reviewWrites: optional(flag),
  }),
  name: optional(anyText),
  brief: optional(anyText),
  request: optional(anyText),
  keepsGrants: optional(flag),
  env: optional(object),
});

const EVENTS: Record<GateEvent["type"], Shape> = {
  "user-message": fields({
    text: anyText,
    proposal: optional(anyText),
    template: optional(anyText),
    plan: optional(anyText),
  }),
  "unverified-message": object,
  "user-answer": fields({ question: anyText, answer: anyText }),
  "task-started": fields({ task: anyText }),
  notice: fields({ tasks: optional(texts) }),
  history: fields({ items: listOf(object) }),
  "tool-result": fields({ call: object, failed: optional(flag) }),
  mode: fields({ mode: anyText }),
  profile: fields({ profile: anyText }),
  "add-root": fields({ path: text }),
  revoke: fields({ id: anyText }),
  "clear-grants": object,
  rearm: object,
};

export const EVENT = taggedBy("type", EVENTS);
