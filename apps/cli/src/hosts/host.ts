import type { Gate, GateOptions, IntentEvent, Mode, Origin, Rule, TemplateFile, ToolCall } from "@piexis/core";
import type { Fields } from "@piexis/shared";

export type Env = NonNullable<GateOptions["env"]>;

/** What is fixed at a session's first event. */
export interface Pinned {
  readonly id: string;
  readonly workspace: string;
  readonly transcript: string | undefined;
  /** A session that an earlier release began has none. */
  readonly startedAt?: number;
  /** Found anew each time that the host starts. */
  readonly shells?: Shells;
}

/** What is certain of a session's shells. */
interface Shells {
  /** They can tell us when they are about to run a command. */
  readonly reportStarts: boolean;
  readonly hasUgrep: boolean;
}

/** `pass` leaves the call to the host's own permissions. */
export type Reply =
  | { readonly verdict: "pass" }
  | { readonly verdict: "allow" | "ask" | "deny"; readonly reason: string; readonly stop?: boolean };

export type Stage =
  | "start"
  | "prompt"
  | "call"
  /** A shell line in the text of a skill or command. It has no prompt of its own, and no result. */
  | "line"
  /** The host is about to ask the user something. */
  | "dialog"
  /** A shell is about to run a command. The event comes from a script of ours, and not from the host. */
  | "shell"
  | "result"
  | "failure"
  /** The agent has ended its turn. */
  | "reply"
  /** A turn has been cut short, or a subagent's is over. */
  | "end";

/** Whether a failure of the hook must keep something from running. */
export const isGuard = (stage: Stage): boolean => stage === "call" || stage === "line";

/** The permission prompt of a host that lets a hook open it and skip it. */
export interface Prompt {
  /** Whether anybody could answer it. */
  readonly isAttended: (env: Env) => boolean;
  /** Whether its mode has the host ask about ordinary work itself, unless the user has allowed that. */
  readonly asksByItself: (event: Fields) => boolean;
  /** The file and the text that a file tool found there, by its result. */
  readonly replacedBy: (event: Fields) => { path: string; text: string } | undefined;
  /** Whether a file tool has failed, and done nothing, because its file had changed. */
  readonly wasOvertaken: (event: Fields) => boolean;
  /** Has each of the session's shells source a script, while that exists, between the answer and the command. */
  readonly prepareShells: (env: Env, config: string, script: string) => Shells | undefined;
  /** The agent's command, out of all the text that such a shell was given. */
  readonly commandIn: (shellText: string) => string | undefined;
}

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

/** One of a host's own permission rules, with the `rules` of ours that do the same, or else `why` there are none. */
export interface ForeignRule {
  readonly file: string;
  readonly action: Rule["action"];
  /** As it is written, but for secrets. */
  readonly text: string;
  readonly rules?: readonly Rule[];
  readonly why?: string;
}

/** An agent that Piexis works with. What only a command needs is loaded by that command. It holds no policy. */
export interface Host {
  /** Also the name of its program. */
  readonly name: string;
  readonly title: string;
  /** Where it keeps the user's settings. */
  readonly configFolder: (env: Env, home: string) => string;
  /** Its own folders for a session: `notes` are the agent's to change, `outputs` only to read. */
  readonly folders?: (session: Pinned, config: string) => { notes: string[]; outputs: string[] };
  readonly doctor: () => Promise<{
    /** Why the agent, started in the current directory, would not run a gate that is installed. */
    problemOf(config: string): Promise<string | undefined> | string | undefined;
    /** What would run there unjudged although it does. */
    gapsOf?(config: string): string[];
  }>;
  /** The permission rules that it would heed in the current directory. */
  readonly rules?: () => Promise<{ rulesOf(config: string, gate: Gate): Promise<ForeignRule[]> }>;
}

/** A host that is gated through its hooks, as all but Pi are. */
export interface HookedHost extends Host {
  readonly can: {
    /** Its settings can make a hook that fails or times out block. */
    readonly failClosed: boolean;
    /** It runs a hook's command in a POSIX shell. */
    readonly runPosix: boolean;
  };
  /** Loaded only for a call that needs an answer, and at the start of a session. */
  readonly prompt?: () => Promise<Prompt>;
  /** The events that we listen to, by the host's names. */
  readonly events: Readonly<Record<string, Stage>>;
  /** The file of hooks in its folder, the unit of their timeouts, and what the user must do after a change. */
  readonly settings: { readonly file: string; readonly timeoutIn: "s" | "ms"; readonly next: string };
  /** What `install` tells the user besides. */
  readonly hints?: readonly string[];
  /** If another program loads its settings: the error for an event of that program's. */
  readonly strangerIn?: (event: Fields) => string | undefined;
  readonly shellTool: string;
  /** Whether a `cd` lasts, so that a result reports the folder in which its call ended. */
  readonly keepsFolder?: boolean;
  /** If it runs commands in the user's own shell: the paths that it may take for that. */
  readonly userShells?: (env: Env) => string[];
  /** The least size at which it cuts what a tool prints. */
  readonly maxResultBytes: number;
  /** If it can give a command a terminal: the variable that marks that command's environment. */
  readonly marksWith?: string;
  /** A tool's name and input as a Piexis call. It never throws: what it cannot map is unknown or malformed. */
  readonly toCall: (tool: string, input: unknown, origin: Origin) => ToolCall | Promise<ToolCall>;
  /** The call of a hook event, where the event says more about it than its name and input. */
  readonly refine?: (call: ToolCall, event: Fields, session: Pinned) => ToolCall;
  /** For a call that invokes a skill: the shell lines in that skill's text. */
  readonly linesOf?: (event: Fields, places: Places) => Promise<string[]> | undefined;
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
  readonly reply: (reply: Reply, stage: Stage) => object | undefined;
  /** The answer to a `result` event that gives the model this result instead, and the report with it. */
  readonly replaceResult: (response: unknown, report: string | undefined) => object;
}
