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
  only,
  optional,
  settings,
  settingsWith,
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

/** The restrictions, by the names under which they may be given by mistake. */
const OF_A_GATE = {
  mode: /^(?:permission|approval)s?_?mode$/i,
  projectTrusted: /trust/i,
  "host.protectedPaths": /protect/i,
};
const OF_A_CHILD = {
  "ceiling.tools": /tools$/i,
  "ceiling.paths": /paths$/i,
  "ceiling.mode": /mode$/i,
  "ceiling.profile": /profile$/i,
};

const HOST = settingsWith<HostOptions>(OF_A_GATE, {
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
export const GATE_OPTIONS = settingsWith<GateOptions>(OF_A_GATE, {
  workspace: text,
  mode: optional(anyText),
  defaultMode: optional(anyText),
  profile: optional(anyText),
  projectTrusted: optional(orFunction("true or false", (value) => typeof value === "boolean")),
  ask: optional(callback),
  reviewer: optional(orFunction("what createReviewer gives", (value) => typeof fieldsOf(value).review === "function")),
  limits: optional(only<DenialLimits>({ repeat: optional(amount), total: optional(amount) })),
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

export const CHILD_OPTIONS = settingsWith<ChildOptions>(OF_A_CHILD, {
  workspace: text,
  ceiling: only<Ceiling>({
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
