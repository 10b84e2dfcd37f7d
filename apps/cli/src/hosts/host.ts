import type { GateOptions, IntentEvent, Mode, Origin, TemplateFile, ToolCall } from "@piexis/core";
import type { Fields } from "@piexis/shared";

type Env = NonNullable<GateOptions["env"]>;

/** What is fixed at a session's first event. */
export interface Pinned {
  readonly id: string;
  readonly workspace: string;
  readonly transcript: string | undefined;
  /** A session that an earlier release began has none. */
  readonly startedAt?: number;
}

/** `pass` leaves the call to the host's own permissions. */
export type Reply =
  | { readonly verdict: "pass" }
  | { readonly verdict: "allow" | "ask" | "deny"; readonly reason: string; readonly stop?: boolean };

/** `reply`: the agent has ended its turn. `dialog`: the host is about to ask the user something. */
export type Stage = "start" | "prompt" | "call" | "result" | "failure" | "reply" | "dialog";

/** Where a host looks for commands and skills. */
export interface Places {
  readonly config: string;
  readonly home: string;
  /** From the working directory up to the workspace. */
  readonly folders: readonly string[];
}

/** The commands and skills that a prompt invokes. */
export interface Invocation {
  readonly files: readonly TemplateFile[];
  /** What the user typed, if the host has already put the template's text in its place. */
  readonly typed?: string;
}

/** What an entry of a transcript says, besides its calls. */
export type Turn =
  | IntentEvent
  /** The agent's visible words, or the text of the template that the user has just invoked. */
  | { readonly type: "reply"; readonly text: string }
  | { readonly type: "template"; readonly text: string }
  | { readonly type: "task-ended"; readonly task: string };

/** An agent that Piexis works with. What only a command needs is loaded by that command. It holds no policy. */
export interface Host {
  /** Also the name of its program. */
  readonly name: string;
  readonly title: string;
  /** Where it keeps the user's settings. */
  readonly configFolder: (env: Env, home: string) => string;
  /** Its own folders for a session: `notes` are the agent's to change, `outputs` only to read. */
  readonly folders?: (session: Pinned, config: string) => { notes: string[]; outputs: string[] };
  /** `problemOf` says why the agent, started in the current directory, would not run a gate that is installed. */
  readonly doctor: () => Promise<{ problemOf(config: string): Promise<string | undefined> | string | undefined }>;
}

/** A host that is gated through its hooks, as all but Pi are. */
export interface HookedHost extends Host {
  readonly can: {
    /** A hook can open the host's permission prompt, and can skip it. */
    readonly ask: boolean;
    /** Its settings can make a hook that fails or times out block. */
    readonly failClosed: boolean;
    /** It runs a hook's command in a POSIX shell. */
    readonly runPosix: boolean;
  };
  /** The events that we listen to, by the host's names. */
  readonly events: Readonly<Record<string, Stage>>;
  /** The file of hooks in its folder, the unit of their timeouts, and what the user must do after a change. */
  readonly settings: { readonly file: string; readonly timeoutIn: "s" | "ms"; readonly next: string };
  readonly shellTool: string;
  /** If it runs commands in the user's own shell: the paths that it may take for that. */
  readonly userShells?: (env: Env) => string[];
  /** The least size at which it cuts what a tool prints. */
  readonly maxResultBytes: number;
  /** If it can give a command a terminal: the variable that marks that command's environment. */
  readonly marksWith?: string;
  /** A tool's name and input as a Piexis call. It never throws: what it cannot map is unknown or malformed. */
  readonly toCall: (tool: string, input: unknown, origin: Origin) => ToolCall | Promise<ToolCall>;
  /** The call of a hook event, where the event says more about it than its name and input. */
  readonly refine?: (call: ToolCall, event: Fields) => ToolCall;
  /** Whether the call asks the host for something that we do not judge, so that only the host may allow it. */
  readonly asksForMore?: (event: Fields) => boolean;
  readonly modeOf?: (event: Fields) => Mode | undefined;
  /** The text of a prompt that the call would have the host submit later. */
  readonly schedules?: (event: Fields) => string | undefined;
  /** What a prompt or a result shows of the user's wishes. `isScheduled`: it holds text that the agent scheduled. */
  readonly intentOf: (stage: Stage, event: Fields, isScheduled: boolean) => IntentEvent[];
  /** The field of a `reply` event that holds the agent's visible text. */
  readonly replyField: string;
  /** Whether it reports a prompt that was typed during a run only once that run is over. */
  readonly holdsPromptsBack: (env: Env) => boolean;
  /** Loaded only for a prompt of the user's. */
  readonly templates: () => Promise<{ invoked(prompt: string, places: Places): Invocation }>;
  /** For a host that approves plans by itself when nobody is there: its dialog for one, and the file that it approved. */
  readonly plans?: { isDialog(event: Fields): boolean; approvedFile(event: Fields): string | undefined };
  /** The JSON for standard output, if any. */
  readonly reply: (reply: Reply) => object | undefined;
  /** The answer to a `result` event that gives the model this result instead, and the report with it. */
  readonly replaceResult: (response: unknown, report: string | undefined) => object;
}
