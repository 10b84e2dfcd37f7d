import type { ToolCall } from "@piexis/core";
import { type Fields, fieldsOf } from "@piexis/shared";
import type { Host, Origin } from "../hosts/host.ts";

export interface Recorded {
  /** The same in every copy of the call that a fork or a resume makes. */
  readonly id: string;
  readonly call: ToolCall;
}

/** How one host writes its transcripts. */
export interface Format {
  readonly host: "pi" | "claude" | "codex";
  /** A line with none of these is not parsed. JSON escapes the quotes in text, so a message seldom holds one. */
  readonly markers: readonly string[];
  /** Whether only this host writes such an entry. */
  readonly owns: (entry: Fields) => boolean;
  /** The working directory from this entry on, if it names one. */
  readonly folderOf: (entry: Fields) => unknown;
  readonly folders?: Host["folders"];
  /** Throws if the entry is damaged. */
  readonly callsOf: (entry: Fields, origin: Origin) => Recorded[];
}

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

export function requireText(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("a field is not text");
  return value;
}
