export type { Completion, Model, Prompt, Review, Reviewer, ReviewRequest } from "@piexis/classifier";
export {
  anthropicModel,
  configuredModel,
  createReviewer,
  meansRefusal,
  openAiModel,
  WHAT_IS_SENT,
} from "@piexis/classifier";
export type { Config, Grant, Level, Mode, Problem, Profile, Rule, Standing, StandingRule, Store } from "@piexis/grants";
export { describeGrant, describeRule, LEVELS, MODES, parseRule, parseToolEffects } from "@piexis/grants";
export type { Location, PathPolicy } from "@piexis/path-policy";
export { findWorkspace } from "@piexis/path-policy";
export type { Action, Command, Span } from "@piexis/shell-analyzer";
export { showAction } from "@piexis/shell-analyzer";
export { printable } from "@piexis/shared";

export { readAuditLog } from "./audit/log.ts";
export { HOST_ANSWERS, type HostAnswer } from "./audit/answers.ts";
export type { AuditRecord } from "./audit/entries.ts";
export { type CallEffect, type OwnDescription, type ToolCall, type ToolFacts } from "./calls/call.ts";
export { confirmationOfTool } from "./calls/own-description.ts";
export type { DangerId } from "./decision/dangers.ts";
export type * from "./decision/decision.ts";
export { isOrdinary } from "./decision/decision.ts";
export { evaluate, failure } from "./decision/evaluate.ts";
export { asSentence, describeChain } from "./decision/explain.ts";
export type { Finding } from "./decision/finding.ts";
export { MODE_NAMES } from "./decision/modes.ts";
export type { Ceiling, EffectFacts, Facts, GatheredEffect } from "./facts/facts.ts";
export type { Origin } from "./hosts/mapping.ts";
export { createGate } from "./gate/gate.ts";
export { piexisHomeOf } from "./paths.ts";
export type * from "./gate/types.ts";
export { introduction } from "./review/introduction.ts";
export { readTemplate, type Template, type TemplateFile } from "./review/templates.ts";
export {
  attest,
  endOf,
  type HistoryItem,
  type IntentEvent,
  messageEvent,
  planApproval,
  type Provenance,
} from "./state/intent.ts";
export { redact } from "./secrets/redact.ts";
export { type DenialLimits, MAX_DENIALS, type RecentDenial } from "./state/denials.ts";
export { type GateState, reduce, type StateEvent } from "./state/state.ts";
export { chooseUndo, describeUndo, listRequests, listUndo, shortListOf, type UndoWish } from "./undo/choose.ts";
export type { UndoEntry } from "./undo/entries.ts";
export { previewUndo, type Restored, restoreUndo } from "./undo/restore.ts";
