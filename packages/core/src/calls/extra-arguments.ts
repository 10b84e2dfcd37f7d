import { fieldsOf } from "@piexis/shared";
import { type CallAnalysis, mapCommands, plus } from "./analysis.ts";
import { type CallEffect, MalformedCall, type Surroundings, type ToolCall } from "./call.ts";
import { pathsOf } from "./file-tools.ts";

const FOLDER = /^(?:cwd|pwd|(?:work(?:ing)?|base|root|current)?[_-]?(?:dir(?:ectory)?|folder)(?:[_-]?path)?)$/i;
const STEERING = /^(?:env(?:ironment|[_-]?vars)?|shell|args|argv|stdin|user|sudo)$/i;

const isSet = (value: unknown) => (typeof value === "object" ? Object.keys(value ?? {}).length > 0 : Boolean(value));

/** The arguments that could move or steer a call. */
export const extraArgumentsIn = (input: unknown): [string, unknown][] =>
  Object.entries(fieldsOf(input)).filter(([name, value]) => (FOLDER.test(name) || STEERING.test(name)) && isSet(value));

/** For a read that may not reach the agent, as of one of two files that a name may mean. */
export const unshown = (effect: CallEffect): CallEffect =>
  effect.kind === "read" ? { ...effect, shown: undefined } : effect;

function together(first: CallAnalysis, other: CallAnalysis): CallAnalysis {
  const ids = [...first.commands, ...first.effects.flatMap(({ command }) => command ?? [])].map(({ id }) => id);
  const next = ids.reduce((most, id) => Math.max(most, id), 0);
  const { effects, commands, scripts, writes } = mapCommands(other, (command) => ({
    ...command,
    id: next + 1 + command.id,
  }));
  return {
    ...first,
    effects: [...first.effects, ...effects].map(unshown),
    commands: [...first.commands, ...commands],
    writes: [...first.writes, ...writes],
    scripts: [...first.scripts, ...scripts],
  };
}

/**
 * A known tool may be given more than we know it to take, and may or may not heed that. So a call that names a folder
 * is judged both there and where it was made, and one that sets its environment or its shell is not understood.
 */
export async function withExtraArguments(
  call: ToolCall,
  around: Surroundings,
  analysis: CallAnalysis,
  analyseIn: (around: Surroundings) => Promise<CallAnalysis | undefined>,
): Promise<CallAnalysis> {
  let whole = analysis;
  for (const [name, value] of extraArgumentsIn(call.input)) {
    if (STEERING.test(name))
      whole = plus(whole, [{ kind: "unknown", note: `has the argument "${name}", which could change what it does` }]);
    if (!FOLDER.test(name)) continue;
    if (typeof value !== "string") throw new MalformedCall(`${call.tool} needs "${name}" as a string`);
    for (const cwd of pathsOf(value, around, true)) {
      const there = cwd === around.cwd ? undefined : await analyseIn({ ...around, cwd });
      if (there) whole = together(whole, there);
    }
  }
  return whole;
}
