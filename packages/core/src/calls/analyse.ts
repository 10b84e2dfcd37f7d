import { type CallAnalysis, only, plus, type Surroundings } from "./analysis.ts";
import { MalformedCall, requireText, type ToolCall } from "./call.ts";
import { fileToolActions } from "./file-tools.ts";
import { mappedActions, unfamiliarActions } from "./other-tools.ts";
import { analyseShell, bashEffects } from "./shell.ts";

function asMalformed(error: unknown): CallAnalysis {
  if (error instanceof MalformedCall) return { ...only([]), malformed: error.message };
  throw error;
}

async function builtInEffects(call: ToolCall, around: Surroundings): Promise<CallAnalysis | undefined> {
  if (call.tool === "bash") return bashEffects(call, around);
  const actions = fileToolActions(call, around);
  return actions && only(actions);
}

async function configuredEffects(call: ToolCall, around: Surroundings): Promise<CallAnalysis | undefined> {
  const { tools } = around.config;
  const mappings = Object.hasOwn(tools, call.tool) ? tools[call.tool] : undefined;
  if (mappings === undefined) return undefined;
  const shell = mappings.find(({ effect }) => effect === "shell");
  const text = shell && requireText(call, shell.command ?? "command");
  const analysis = text === undefined ? only([]) : await analyseShell(text, around);
  return plus(
    analysis,
    mappings.flatMap((mapping) => mappedActions(call, mapping, around)),
  );
}

/** A tool that has a built-in's name is likely to do what the built-in does, and may do anything besides. */
async function foreignEffects(call: ToolCall, owner: string, around: Surroundings): Promise<CallAnalysis> {
  if (call.tool === "bash" && around.config.trustedShellOwners.includes(owner)) return bashEffects(call, around);
  const likely = await builtInEffects(call, around).catch(asMalformed);
  return plus(likely && !likely.malformed ? likely : only([]), unfamiliarActions(call, around));
}

async function effectsOf(call: ToolCall, around: Surroundings): Promise<CallAnalysis> {
  const { about } = call;
  if (typeof call.tool !== "string" || call.tool === "") throw new MalformedCall('a call needs "tool" as a string');
  if (typeof call.input !== "object" || call.input === null || Array.isArray(call.input))
    throw new MalformedCall('a call needs "input" as an object');

  if (about?.kind === "declared") return only(about.actions);
  if (about?.kind === "question" || about?.kind === "consent") return only([]);
  const builtIn = about === undefined || about.kind === "built-in" ? await builtInEffects(call, around) : undefined;
  const known = builtIn ?? (await configuredEffects(call, around));
  if (known) return known;
  return about?.kind === "foreign" ? foreignEffects(call, about.owner, around) : only(unfamiliarActions(call, around));
}

/** What a call would do. */
export const analyse = (call: ToolCall, around: Surroundings): Promise<CallAnalysis> =>
  effectsOf(call, around).catch(asMalformed);
