import type { Config, Standing } from "@piexis/grants";
import type { Environment } from "@piexis/path-policy";
import type { Action, Analysis, Command, Reading } from "@piexis/shell-analyzer";
import type { CallEffect, ToolCall } from "./call.ts";

/** What a call of any tool would do. */
export interface CallAnalysis extends Omit<Analysis, "effects"> {
  readonly effects: readonly CallEffect[];
  /** The shell text into which the spans point. */
  readonly text?: string;
  /** Why its tool would not accept the call. */
  readonly malformed?: string;
  readonly inner?: InnerCall;
  /** Its result holds text from the web or from an MCP server, whatever its effects are. */
  readonly untrusted?: boolean;
}

/** The call that a proxy makes, and the other names that its tool may have. */
export interface InnerCall {
  readonly call: ToolCall;
  readonly mayBe?: readonly string[];
}

/** What a known package's tool does, besides what its `inner` call does. */
export interface Described extends Pick<CallAnalysis, "inner" | "untrusted"> {
  readonly actions: readonly Action[];
}

/** Where a call is made. */
export interface Surroundings {
  readonly cwd: string;
  readonly home: string;
  readonly env: Environment;
  readonly config: Config;
  readonly confirmed: Standing["confirmed"];
  readonly reading?: Reading;
}

export const only = (effects: readonly CallEffect[]): CallAnalysis => ({
  effects,
  commands: [],
  scripts: [],
  contents: [],
  secrets: [],
  writes: [],
});

export const plus = (analysis: CallAnalysis, more: readonly CallEffect[]): CallAnalysis => ({
  ...analysis,
  effects: [...analysis.effects, ...more],
});

/** Changes each command, in the list and on its effects. */
export function mapCommands(analysis: CallAnalysis, change: (command: Command) => Command): CallAnalysis {
  // The many effects of a glob go on sharing one command.
  const changed = new Map<number, Command>();
  function once(command: Command): Command {
    const result = changed.get(command.id) ?? change(command);
    changed.set(command.id, result);
    return result;
  }
  const effects = analysis.effects.map((effect) =>
    effect.command ? { ...effect, command: once(effect.command) } : effect,
  );
  return { ...analysis, effects, commands: analysis.commands.map(once) };
}
