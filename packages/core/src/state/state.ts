import type { Grant, GrantOffer, Mode } from "@piexis/grants";
import { countDenial, type Denials, type Denied, NO_DENIALS, resetCounts } from "./denials.ts";
import { type HistoryItem, type Intent, type IntentEvent, NO_INTENT, recordIntent, replayIntent } from "./intent.ts";
import { type Changes, EMPTY_LEDGER, finishChanges, type Ledger, type Made, startChanges, withMade } from "./ledger.ts";

/** All that a gate remembers. It is plain JSON, and changes only through {@link reduce}. */
export interface GateState {
  readonly version: 1;
  readonly mode: Mode;
  readonly profile: string;
  /** Workspace roots added in this session. */
  readonly roots: readonly string[];
  /** Goes up whenever an answer that is still on its way may no longer be used. */
  readonly revision: number;
  readonly intent: Intent;
  readonly grants: readonly Grant[];
  readonly grantsEver: number;
  /** How often all grants have been ended. By this, those of children end too. */
  readonly clearings: number;
  /** Approvals for one use, by call key. The value is the fingerprint of what the user was shown. */
  readonly approvals: Readonly<Record<string, string>>;
  /** The reviewer's refusals since the user last spoke, by call key. */
  readonly refusals: Readonly<Record<string, string>>;
  /** The `policy` rules that each call has been refused by once. */
  readonly reminded: Readonly<Record<string, readonly string[]>>;
  /** The calls that the user has answered with "Deny once". */
  readonly declined: readonly string[];
  readonly denials: Denials;
  /** What armed the quarantine. */
  readonly quarantine: string | undefined;
  /** Only the first read in an untrusted project arms it. */
  readonly hasReadUntrusted: boolean;
  readonly ledger: Ledger;
  /** For masks in hooks: where the workspace's credential files were found, and in which request. */
  readonly credentialFiles?: { readonly request: number; readonly paths: readonly string[] };
}

/** What a host tells its gate. Only the user may cause the ones that widen anything. */
export type SessionEvent =
  | IntentEvent
  /** The conversation was resumed, or moved to another branch. */
  | { readonly type: "history"; readonly items: readonly HistoryItem[] }
  | { readonly type: "mode"; readonly mode: Mode }
  | { readonly type: "profile"; readonly profile: string }
  | { readonly type: "add-root"; readonly path: string }
  | { readonly type: "revoke"; readonly id: string }
  | { readonly type: "clear-grants" }
  | { readonly type: "rearm" };

/** What a gate tells itself. */
type OwnEvent =
  | { readonly type: "granted"; readonly offer: GrantOffer }
  | { readonly type: "approved"; readonly key: string; readonly fingerprint: string }
  | { readonly type: "approval-used"; readonly key: string }
  | { readonly type: "refused"; readonly key: string; readonly reason: string }
  | { readonly type: "reminded"; readonly key: string; readonly rules: readonly string[] }
  | { readonly type: "declined"; readonly key: string }
  | { readonly type: "denied"; readonly denial: Denied }
  | { readonly type: "quarantine"; readonly source: string; readonly untrustedRead: boolean }
  | { readonly type: "started"; readonly key: string; readonly changes: Changes }
  | {
      readonly type: "finished";
      readonly key: string;
      readonly stamps: Readonly<Record<string, string>>;
      readonly failed?: boolean;
    }
  | { readonly type: "made"; readonly made: Made }
  | { readonly type: "credential-files"; readonly request: number; readonly paths: readonly string[] }
  | { readonly type: "rule-removed" };

export type StateEvent = SessionEvent | OwnEvent;

export const initialState = (mode: Mode, profile: string): GateState => ({
  version: 1,
  mode,
  profile,
  roots: [],
  revision: 0,
  intent: NO_INTENT,
  grants: [],
  grantsEver: 0,
  clearings: 0,
  approvals: {},
  refusals: {},
  reminded: {},
  declined: [],
  denials: NO_DENIALS,
  quarantine: undefined,
  hasReadUntrusted: false,
  ledger: EMPTY_LEDGER,
});

const MAX_DECLINED = 200;

export function reduce(state: GateState, event: StateEvent): GateState {
  const revised = (change: Partial<GateState>): GateState => ({ ...state, ...change, revision: state.revision + 1 });
  switch (event.type) {
    case "user-message":
      return revised({
        intent: recordIntent(state.intent, event),
        denials: resetCounts(state.denials),
        refusals: {},
        reminded: {},
      });
    case "user-answer":
      return revised({ intent: recordIntent(state.intent, event), refusals: {} });
    case "unverified-message":
      return revised({
        intent: recordIntent(state.intent, event),
        denials: event.byUser ? resetCounts(state.denials) : state.denials,
      });
    case "task-started":
      return { ...state, intent: recordIntent(state.intent, event) };
    case "notice": {
      const intent = recordIntent(state.intent, event);
      return intent === state.intent ? state : revised({ intent });
    }
    case "history":
      return revised({ intent: replayIntent(event.items), grants: [], approvals: {}, refusals: {} });
    case "mode":
      return revised({ mode: event.mode });
    case "profile":
      return revised({ profile: event.profile });
    case "add-root":
      return { ...state, roots: [...new Set([...state.roots, event.path])] };
    case "revoke":
      return revised({ grants: state.grants.filter(({ id }) => id !== event.id) });
    case "clear-grants":
      return revised({ grants: [], approvals: {}, clearings: state.clearings + 1 });
    case "rule-removed":
      return revised({});
    case "rearm":
      return { ...state, quarantine: undefined };
    case "granted": {
      const { scopes, level } = event.offer;
      const grantsEver = state.grantsEver + 1;
      const grant = { id: `g${grantsEver}`, scopes, level, request: state.intent.request };
      return { ...state, grantsEver, grants: [...state.grants, grant] };
    }
    case "approved":
      return { ...state, approvals: { ...state.approvals, [event.key]: event.fingerprint } };
    case "approval-used": {
      const { [event.key]: _used, ...approvals } = state.approvals;
      return { ...state, approvals };
    }
    case "refused":
      return { ...state, refusals: { ...state.refusals, [event.key]: event.reason } };
    case "reminded": {
      const rules = [...(state.reminded[event.key] ?? []), ...event.rules];
      return { ...state, reminded: { ...state.reminded, [event.key]: rules } };
    }
    case "declined":
      return { ...state, declined: [...state.declined, event.key].slice(-MAX_DECLINED) };
    case "denied": {
      const denials = countDenial(state.denials, event.denial);
      return denials.stopped && !state.denials.stopped ? revised({ denials }) : { ...state, denials };
    }
    case "quarantine":
      return {
        ...state,
        quarantine: state.quarantine ?? event.source,
        hasReadUntrusted: state.hasReadUntrusted || event.untrustedRead,
      };
    case "started":
      return { ...state, ledger: startChanges(state.ledger, event.key, event.changes) };
    case "credential-files":
      return { ...state, credentialFiles: { request: event.request, paths: event.paths } };
    case "made":
      return { ...state, ledger: withMade(state.ledger, event.made) };
    case "finished":
      return { ...state, ledger: finishChanges(state.ledger, event.key, event.stamps, event.failed) };
  }
}
