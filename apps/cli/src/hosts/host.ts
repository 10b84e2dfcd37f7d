import type { GateOptions, IntentEvent, Mode, ToolCall } from "@piexis/core";
import type { Fields } from "@piexis/shared";

export type Env = NonNullable<GateOptions["env"]>;

/** Where a call was made. */
export interface Origin {
  readonly cwd: string;
  readonly home: string;
  /** Folders in which the host keeps the agent's plans and memory. */
  readonly notes?: readonly string[];
  /** What lies at a path, links not followed. Without it, each path is taken for what it seems. */
  readonly kindOf?: (path: string) => "missing" | "link" | "other";
}

/** What is fixed at a session's first event. */
export interface Pinned {
  readonly id: string;
  readonly workspace: string;
  readonly transcript: string | undefined;
}

/** `pass` leaves the call to the host's own permissions. */
export type Reply =
  | { readonly verdict: "pass" }
  | { readonly verdict: "allow" | "ask" | "deny"; readonly reason: string; readonly stop?: boolean };

export type Stage = "start" | "prompt" | "call" | "result" | "failure";

/** How one agent's hooks speak. It holds no policy. */
export interface Host {
  readonly name: "claude" | "codex" | "gemini";
  readonly title: string;
  readonly can: {
    /** A hook can open the host's permission prompt, and can skip it. */
    readonly ask: boolean;
    /** Its settings can make a hook that fails or times out block. */
    readonly failClosed: boolean;
  };
  /** The events that we listen to, by the host's names. */
  readonly events: Readonly<Record<string, Stage>>;
  /** The user's own file of hooks. */
  readonly settingsFile: (env: Env, home: string) => string;
  /** The host's own folders for a session: `notes` are the agent's to change, `outputs` only to read. */
  readonly folders?: (session: Pinned, env: Env, home: string) => { notes: string[]; outputs: string[] };
  /** A tool's name and input as a Piexis call. It never throws: what it cannot map is unknown or malformed. */
  readonly toCall: (tool: string, input: unknown, origin: Origin) => ToolCall;
  /** The call of a hook event, where the event says more about it than its name and input. */
  readonly refine?: (call: ToolCall, event: Fields) => ToolCall;
  /** Whether the call asks the host for something that we do not judge, so that only the host may allow it. */
  readonly asksForMore?: (event: Fields) => boolean;
  readonly modeOf?: (event: Fields) => Mode | undefined;
  /** The text of a prompt that the call would have the host submit later. */
  readonly schedules?: (event: Fields) => string | undefined;
  /** What a prompt or a result shows of the user's wishes. `isScheduled`: it holds text that the agent scheduled. */
  readonly intentOf: (stage: Stage, event: Fields, isScheduled: boolean) => IntentEvent[];
  /** The JSON for standard output, if any. */
  readonly reply: (reply: Reply) => object | undefined;
}
