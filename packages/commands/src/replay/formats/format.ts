import type { GateOptions, Origin, ToolCall } from "@piexis/core";
import type { Fields } from "@piexis/shared";

type Env = NonNullable<GateOptions["env"]>;

export interface Recorded {
  /** The same in every copy of the call that a fork or a resume makes. */
  readonly id: string;
  readonly call: ToolCall | Promise<ToolCall>;
}

/** How one host writes its transcripts. */
export interface Format {
  readonly name: string;
  readonly title: string;
  /** Where the host keeps the user's settings. */
  readonly configFolder: (env: Env, home: string) => string;
  /** Its own folders for a session: `notes` are the agent's to change, `outputs` only to read. */
  readonly folders?: (
    session: { workspace: string; transcript: string },
    config: string,
  ) => { notes: string[]; outputs: string[] };
  /** The folders that hold them, given the host's own. */
  readonly places: (config: string, env: Env, home: string) => string[];
  /** A line with none of these is not parsed. JSON escapes the quotes in text, so a message seldom holds one. */
  readonly markers: readonly string[];
  /** Whether only this host writes such an entry. */
  readonly owns: (entry: Fields) => boolean;
  /** The working directory from this entry on, if it names one. */
  readonly folderOf: (entry: Fields) => unknown;
  /** Throws if the entry is damaged. */
  readonly callsOf: (entry: Fields, origin: Origin) => Recorded[];
}

/** For a reader of transcripts, whose entry is damaged if this throws. */
export function requireText(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("a field is not text");
  return value;
}
