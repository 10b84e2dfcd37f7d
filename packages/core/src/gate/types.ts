import type { Reviewer } from "@piexis/classifier";
import type { Config, GrantOffer, Mode, Rule, Store, Where } from "@piexis/grants";
import type { PathPolicy } from "@piexis/path-policy";
import type { HostAnswer } from "../audit/answers.ts";
import type { ToolCall } from "../calls/call.ts";
import type { Decision } from "../decision/decision.ts";
import type { Ceiling } from "../facts/facts.ts";
import type { DenialLimits } from "../state/denials.ts";
import type { GateState, SessionEvent, StateEvent } from "../state/state.ts";

/** One answer that a dialog offers. `label` is one printable line that states the exact scope. */
export type Choice = { readonly label: string } & (
  | { readonly kind: "allow-once" | "deny-once" }
  /** A search that would open credentials, without them. The call itself is denied: see `Outcome.narrower`. */
  | { readonly kind: "allow-narrower" }
  /** The host then asks the user what the agent should do instead. */
  | { readonly kind: "deny-and-instruct" }
  | { readonly kind: "allow-session"; readonly offer: GrantOffer }
  | { readonly kind: "always-allow" | "always-deny"; readonly rules: readonly Rule[] }
);

export interface Question extends Pick<AuthorizeOptions, "title" | "patch"> {
  readonly call: ToolCall;
  readonly decision: Decision;
  /** "Allow once" is always first. */
  readonly choices: readonly Choice[];
  /** A dialog for such a call should look different and start on "Deny once". It offers nothing lasting. */
  readonly dangerous: boolean;
  /** Whether what the call takes can be brought back, in words. Absent if it takes nothing. */
  readonly undo?: { readonly possible: boolean; readonly text: string };
  /** The worker or subagent that asks. */
  readonly actor?: string;
  /** More lines to show, as given to `authorize`. Not yet made printable. */
  readonly details: readonly string[];
}

export interface Answer {
  /** One of the question's own choices. */
  readonly choice: Choice;
  readonly instruction?: string;
}

/** Shows a dialog. `undefined` is a dismissal. A gate and its children open one at a time. */
export type Ask = (question: Question, signal: AbortSignal | undefined) => Promise<Answer | undefined>;

/** A settled decision. */
export interface Outcome<Settled = "allow" | "deny"> extends Omit<Decision, "verdict"> {
  readonly verdict: Settled;
  readonly answeredBy: "policy" | "user" | "reviewer" | "nobody" | "host";
  /** What to tell the agent about a denial: the reason, and the next step. */
  readonly message: string;
  /** The denial limits have stopped the run. The host should end it. */
  readonly stopped: boolean;
  /** Set if `approve` could let this denied call run. */
  readonly approvalId?: string;
  /**
   * On a denial: the arguments with which the user allows the tool instead. `message` tells the agent. A host that can
   * change a call may authorize that one in its place, and must then give the agent `note` with the result.
   */
  readonly narrower?: { readonly input: object; readonly note: string };
  /** The id under which undo lists the call, if it is known to take uncommitted files. */
  readonly undoId?: string;
  /** By this `recheck` knows an allow again. */
  readonly ticket?: number;
}

/** `ask` means that the call was handed over to the host's own prompt. */
export type AnyOutcome = Outcome<"allow" | "ask" | "deny">;

export interface Notice {
  readonly level: "info" | "warning";
  /** One printable line for the user. */
  readonly text: string;
}

export interface GateOptions {
  /** The project's top folder. `findWorkspace` gives it for a launch directory. */
  readonly workspace: string;
  /** The default is that of `state`, else the user's configured one, else `defaultMode`, else `default`. */
  readonly mode?: Mode;
  readonly defaultMode?: Mode;
  readonly profile?: string;
  /** Whether the host trusts the project's code. Default `true`. */
  readonly projectTrusted?: boolean | (() => boolean);
  /** Without it there is nobody to ask, and `ask` becomes `deny`. */
  readonly ask?: Ask;
  /** Without one, or with `"classifier": "off"`, Auto asks where it would review. A function is called for each review. */
  readonly reviewer?: Reviewer | ((config: Config) => Reviewer | undefined);
  /** From 1 to 50 each. */
  readonly limits?: Partial<DenialLimits>;
  /** A state that an earlier gate left, or the parts of it that the host keeps. */
  readonly state?: Partial<GateState>;
  /** The environment of the agent's shell, which also names `HOME` and `PIEXIS_HOME`. Default `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly host?: HostOptions;
}

/** What a full integration adds. */
export interface HostOptions {
  /** For the audit log. */
  readonly name?: string;
  /** Also lets a gate in a later process take the result of a call, and hear of an undo. */
  readonly session?: string;
  /**
   * Says what the host's own tools are, as `piCall` does for Pi. Every call goes through it, a child's too. It may be
   * given its own result again, and must then change nothing.
   */
  readonly adapter?: (call: ToolCall) => ToolCall;
  /** How the user approves a refused call here, such as `/permissions approve`. */
  readonly approveWith?: string;
  /** How the user runs undo here. Default `piexis undo`. */
  readonly undoWith?: string;
  /** The name of the host's folder in a project. */
  readonly configDirName?: string;
  /** Piexis's own installation, and whatever else of the host's no call may change. */
  readonly protectedPaths?: readonly string[];
  /** More places that are readable unasked. Called for each decision: return the same array while nothing changes. */
  readonly referencePaths?: () => readonly string[];
  /** Where the host cuts a tool's result. A file counts as read only if all of it fits. Default 50 KiB. */
  readonly maxResultBytes?: number;
  /** Whether the user has typed steering that the agent has not been given yet. */
  readonly hasPendingInput?: () => boolean;
  /** Reads are noted at their result, so that allowing one changes no state, and a hook has nothing to save. */
  readonly notesReadsLate?: boolean;
  readonly notify?: (notice: Notice) => void;
  /** Called after each change of the state. */
  readonly onChange?: (state: GateState, event: StateEvent) => void;
}

export interface ToolResult {
  readonly type: "tool-result";
  readonly call: ToolCall;
  readonly failed?: boolean;
}

export type GateEvent = SessionEvent | ToolResult;

export interface AuthorizeOptions {
  /** Cancels a dialog or a review, which denies the call. */
  readonly signal?: AbortSignal;
  /** More lines for the dialog. */
  readonly details?: readonly string[];
  /** The dialog's question, where the call's own arguments would say little. They are then not shown. */
  readonly title?: string;
  /** What the call changes, in Git's format, for the dialog. Like `title`, not yet made printable. */
  readonly patch?: string;
  /** A promise that `recheck` is called before the call runs, so that the checkpoint can wait until then. */
  readonly rechecks?: boolean;
}

export interface HandOverOptions extends AuthorizeOptions {
  /** For a host with a prompt of its own: where a dialog would open and this says yes, the verdict is `ask`. */
  readonly handOver?: (decision: Decision) => boolean | Promise<boolean>;
  /** A promise to tell `handedOver` when the call starts, so that what the user writes meanwhile is copied too. */
  readonly reportsStart?: boolean;
}

/** What a host can report of a call that was handed over to its own prompt. */
export interface HandedOver {
  /** The prompt has been answered, and the call is about to run. Brings its checkpoint up to date. */
  starts(call: ToolCall): Promise<void>;
  /** For a call that gives no such moment, before its result is observed: the text that it found in a file. */
  replaced(call: ToolCall, path: string, text: string): Promise<void>;
  /** Logs the answer. `ticket` is that of the outcome. */
  answered(ticket: number, answer: HostAnswer): void;
}

export interface ChildOptions {
  /** Its worktree, or the parent's own workspace. */
  readonly workspace: string;
  /** `paths` are relative to the child's workspace. */
  readonly ceiling: Ceiling;
  /** How dialogs and the audit log name it. */
  readonly name?: string;
  /** What it was told to do. The reviewer sees this as the agent's words, which authorize nothing. */
  readonly brief?: string;
  /** What the user asked of this child alone. It then stands in for the current request, which goes on undisturbed. */
  readonly request?: string;
  /** The environment of its shell. The default is the parent's. */
  readonly env?: GateOptions["env"];
  /** Its dialogs offer narrow grants "for this task". They hold for this child alone, until its `revoke` or the gate's `clear-grants`. */
  readonly keepsGrants?: boolean;
}

export interface Ran<T> {
  readonly outcome: Outcome;
  /** Masked. A denied call has none. */
  readonly result: T | undefined;
  /** What the call took of the user's work without saying so. Give it to the agent with the result. */
  readonly report: string | undefined;
}

/** Judges the calls of one agent. */
export interface Judge {
  /**
   * A call's whole way: authorizes it, lets it run alone if it may change anything, observes it and masks its result.
   * What `execute` throws is masked and thrown again. It may itself call `run`.
   */
  run<T>(call: ToolCall, execute: () => T | Promise<T>, options?: AuthorizeOptions): Promise<Ran<T>>;
  /** The result of a call that was allowed, in the same shape, with a marker in the place of each secret. */
  maskResult<T>(call: ToolCall, result: T): Promise<T>;
  /** No dialog, no model, no change of state. Never rejects: every error denies. */
  decide(call: ToolCall): Promise<Decision>;
  /** Asks or reviews, counts, logs and makes the checkpoint for undo. Never rejects. */
  authorize(call: ToolCall, options?: AuthorizeOptions): Promise<Outcome>;
  authorize(call: ToolCall, options: HandOverOptions): Promise<AnyOutcome>;
  /**
   * For the moment before a call runs. Gives `outcome` back if it was an allow of this very call, has not been used, and
   * neither the disk nor the user has changed anything that matters since. Otherwise authorizes the call afresh.
   */
  recheck(call: ToolCall, outcome: Outcome | undefined, options?: AuthorizeOptions): Promise<Outcome>;
  /** The call's command, or other text about it, without the secrets that can be known. For what a host stores. */
  mask(text: string, call: ToolCall): Promise<string>;
  /** Throws on an event that is not valid, or an unknown mode or profile. */
  observe(event: SessionEvent): void;
  /**
   * Report each finished call, failed ones too. It settles once the gate has looked at what the call really took, and
   * never rejects. If it gives text, add that to the tool's result.
   */
  observe(event: ToolResult): Promise<string | undefined>;
  observe(event: GateEvent): void;
  readonly state: GateState;
}

/** How a call would fare, whatever the mode. */
export interface Forecast {
  readonly decisions: Readonly<Record<Mode, Decision>>;
  /** It is `restricted` or worse, or carries a warning. */
  readonly dangerous: boolean;
  /** If the gate's own mode holds the call: the narrow rules that together would let it run. Often there are none. */
  readonly rules: readonly Rule[];
}

export interface Gate extends Judge {
  /** Like `decide`, for every mode at once. */
  foresee(call: ToolCall): Promise<Forecast>;
  /**
   * Opens the dialog for a recent denial, by default the last one that can be approved. If the user allows it, the same
   * call can run once. Rejects with a plain message if there is no such denial, or no approval could let it run.
   */
  approve(id?: string, options?: AuthorizeOptions): Promise<{ approved: boolean; call: ToolCall }>;
  /** Call it as a request begins. If it gives text, the user has undone something: tell the agent. Never rejects. */
  catchUp(): Promise<string | undefined>;
  /**
   * Judges a worker or subagent. It follows this gate's mode, profile, rules and quarantine as they change, but has none
   * of its grants, no Bypass, and denial counts of its own. Only the request in which it was made can authorize its calls.
   */
  child(options: ChildOptions): Judge;
  readonly handedOver: HandedOver;
  /** The user's files. Each change made here goes into the audit log. */
  readonly store: Store;
  /** Where paths are and how sensitive they are, as the gate sees it now. */
  paths(): Promise<PathPolicy>;
  readonly where: Where;
  readonly piexisHome: string;
  /** The last call that was authorized, a child's too. */
  readonly last: { readonly call: ToolCall; readonly outcome: AnyOutcome } | undefined;
}
