import type { Analysis, Command } from "@piexis/shell-analyzer";
import type { CallEffect, Described } from "./call.ts";

/** What a call of any tool would do. */
export interface CallAnalysis extends Omit<Analysis, "effects">, Omit<Described, "actions"> {
  readonly effects: readonly CallEffect[];
  /** The shell text into which the spans point. */
  readonly text?: string;
  /** Why its tool would not accept the call. */
  readonly malformed?: string;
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
