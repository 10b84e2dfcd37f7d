import type { Config, Standing, ToolEffect } from "@piexis/grants";
import type { Environment } from "@piexis/path-policy";
import { asText, digest, fieldsOf, type Write } from "@piexis/shared";
import type { Action, Command, Files, Reading, Span } from "@piexis/shell-analyzer";

/** A tool call. Without `about`, only `bash`, `read`, `write`, `edit`, `grep`, `find` and `ls` are known. */
export interface ToolCall {
  readonly tool: string;
  readonly input: unknown;
  /** Where relative paths start. The default is the workspace. */
  readonly cwd?: string;
  /** What the host knows about the tool. It must never come from the model. */
  readonly about?: ToolFacts;
}

export type ToolFacts =
  /**
   * The host's own tool, which is the default. `prefix` is shell text that runs first, `shell` the shell's path,
   * or those of all that it may be. `openInput` says that the agent can go on typing into a command, unseen.
   */
  | {
      readonly kind: "built-in";
      readonly prefix?: string;
      readonly shell?: string | readonly string[];
      readonly openInput?: boolean;
      /** The host reports back at once, and leaves the command running. */
      readonly background?: boolean;
      /** The shell has, or may have, Claude Code's function `grep`, which runs ugrep. */
      readonly grep?: "ugrep" | "either";
    }
  /** A tool of some extension, whatever its name. Only the reviewer sees a `description`, marked as untrusted. */
  | {
      readonly kind: "foreign";
      readonly owner: string;
      readonly description?: string;
      /** The published package that registered it, if the host is sure of that. */
      readonly package?: string;
      /** Set by a host's adapter that knows that package. */
      readonly describe?: (around: Surroundings) => Promise<Described | undefined>;
      readonly claims?: OwnDescription;
      /** A shell command that does the same, and by which it is judged. Rules may name either. */
      readonly standsFor?: { readonly command: string; readonly cwd: string };
    }
  | { readonly kind: "mcp"; readonly readOnly: boolean; readonly description?: string }
  /** A tool whose effects the host has worked out. Paths are absolute. `writes` may say what it puts into them. */
  | { readonly kind: "declared"; readonly actions: readonly Action[]; readonly writes?: () => readonly Write[] }
  /** A tool that only puts a question to the user. */
  | { readonly kind: "question" }
  | ({ readonly kind: "consent" } & Consent);

/** What an extension says that its tool does. It counts once the user has confirmed it. */
export interface OwnDescription {
  /** The extension's file. */
  readonly by: string;
  readonly effects: readonly ToolEffect[];
}

/** The call that a proxy makes, and the other names that its tool may have. */
export interface InnerCall {
  readonly call: ToolCall;
  readonly mayBe?: readonly string[];
  /** Where it is made, if not where the proxy is called. */
  readonly cwd?: string;
}

/** What a known package's tool does, besides what its `inner` call does. */
export interface Described {
  readonly actions: readonly Action[];
  readonly inner?: InnerCall;
  /** Its result holds text from the web or from an MCP server, whatever its effects are. */
  readonly untrusted?: boolean;
}

/** Where a call is made. */
export interface Surroundings {
  readonly cwd: string;
  readonly home: string;
  readonly env: Environment;
  readonly config: Config;
  readonly confirmed: Standing["confirmed"];
  readonly reading?: Reading;
  /** What a shell would find, if not the disk as it is now. */
  readonly files?: Files;
}

/** A tool that no rule, grant or profile can allow: each call needs an answer. */
interface Consent {
  /** Finishes "This call ...". */
  readonly does: string;
  /** Only the user can give it, in Auto and Bypass too. */
  readonly byUser: boolean;
}

export const consentOf = ({ about }: ToolCall) => (about?.kind === "consent" ? about : undefined);

/** An effect of any tool. Only those of a shell have a command and a span. */
export type CallEffect = Action & { readonly command?: Command; readonly span?: Span; readonly redirect?: true };

export type EffectOf<Kind> = Extract<CallEffect, { kind: Kind }>;

/** The file that is all we do not know of an effect. If it is the project's, so is the code. */
export const definedIn = (effect: CallEffect): string | undefined =>
  effect.kind === "unknown" && effect.origin && "file" in effect.origin ? effect.origin.file : undefined;

/** Equal for calls that would do the same, so that another timeout does not make a retry a new call. */
export const callKey = (call: ToolCall): string =>
  digest([call.tool, call.cwd, call.tool === "bash" ? (textArgument(call, "command") ?? call.input) : call.input]);

/** One argument of a call. */
export const argumentOf = ({ input }: ToolCall, name: string): unknown => fieldsOf(input)[name];

export const textArgument = (call: ToolCall, name: string): string | undefined => asText(argumentOf(call, name));

/** Thrown for a call whose arguments its tool would not accept. */
export class MalformedCall extends Error {}

export function requireText(call: ToolCall, name: string): string {
  const value = textArgument(call, name);
  if (value === undefined) throw new MalformedCall(`${call.tool} needs "${name}" as a string`);
  return value;
}

export const onlyLooks = (effects: readonly Pick<CallEffect, "kind">[]): boolean =>
  effects.every(({ kind }) => kind === "list" || kind === "read" || kind === "fetch");
