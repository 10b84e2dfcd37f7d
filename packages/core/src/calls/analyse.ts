import type { ToolEffect } from "@piexis/grants";
import { isFields } from "@piexis/shared";
import { type CallAnalysis, only, plus } from "./analysis.ts";
import { type Described, MalformedCall, requireText, type Surroundings, type ToolCall } from "./call.ts";
import { extraArgumentsIn, unshown, withExtraArguments } from "./extra-arguments.ts";
import { fileToolActions } from "./file-tools.ts";
import { declaredActions, mappedActions, unfamiliarActions } from "./other-tools.ts";
import { confirmationOfTool } from "./own-description.ts";
import { readsOfArguments } from "./path-arguments.ts";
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

/** What the user has said of a tool, or else has confirmed. */
function mappingsOf({ tool, about }: ToolCall, { config, confirmed }: Surroundings): readonly ToolEffect[] | undefined {
  if (Object.hasOwn(config.tools, tool)) return config.tools[tool];
  const claims = about?.kind === "foreign" ? about.claims : undefined;
  return claims && Object.hasOwn(confirmed, confirmationOfTool(tool, claims).id) ? claims.effects : undefined;
}

async function configuredEffects(call: ToolCall, around: Surroundings): Promise<CallAnalysis | undefined> {
  const mappings = mappingsOf(call, around);
  if (mappings === undefined) return undefined;
  const shell = mappings.find(({ effect }) => effect === "shell");
  const text = shell && requireText(call, shell.command ?? "command");
  const analysis = text === undefined ? only([]) : await analyseShell(text, around);
  return plus(
    analysis,
    mappings.flatMap((mapping) => mappedActions(call, mapping, around)),
  );
}

/** One of the seven tools, a shell that the user trusts, or a tool that the user has described. */
async function knownEffects(call: ToolCall, around: Surroundings): Promise<CallAnalysis | undefined> {
  const { tool } = call;
  const about = call.about ?? { kind: "built-in" };
  const builtIn = about.kind === "built-in" ? await builtInEffects(call, around) : undefined;
  const isTrustedShell =
    tool === "bash" && about.kind === "foreign" && around.config.trustedShellOwners.includes(about.owner);
  return builtIn ?? (await configuredEffects(call, around)) ?? (isTrustedShell ? bashEffects(call, around) : undefined);
}

/** A tool that has a built-in's name is likely to do what the built-in does, and may do anything besides. */
async function foreignEffects(call: ToolCall, around: Surroundings): Promise<CallAnalysis> {
  const likely = await builtInEffects(call, around).catch(asMalformed);
  return plus(likely && !likely.malformed ? likely : only([]), unfamiliarActions(call, around));
}

async function describedEffects(
  call: ToolCall,
  { actions, inner }: Described,
  around: Surroundings,
): Promise<CallAnalysis> {
  const inside = inner ? await effectsOf(inner.call, { ...around, cwd: inner.cwd ?? around.cwd }) : only([]);
  const isUnknown = actions.some(({ kind }) => kind === "unknown");
  return plus({ ...inside, effects: inside.effects.map(unshown) }, [
    ...actions,
    ...(isUnknown ? readsOfArguments(call, around) : []),
  ]);
}

async function descriptionOf({ about }: ToolCall, around: Surroundings): Promise<Described | undefined> {
  if (about?.kind !== "foreign") return undefined;
  if (!about.standsFor) return about.describe?.(around);
  const { command, cwd } = about.standsFor;
  return { actions: [], inner: { call: { tool: "bash", input: { command } }, cwd } };
}

async function effectsOf(call: ToolCall, around: Surroundings): Promise<CallAnalysis> {
  const { about } = call;
  if (typeof call.tool !== "string" || call.tool === "") throw new MalformedCall('a call needs "tool" as a string');
  if (!isFields(call.input)) throw new MalformedCall('a call needs "input" as an object');

  if (about?.kind === "declared") return only(declaredActions(about.actions, around));
  if (about?.kind === "question" || about?.kind === "consent") return only([]);
  const described = await descriptionOf(call, around);
  // Whoever says what a proxy does, the rules for the tool inside it and the quarantine hold.
  const marks = described && { inner: described.inner, untrusted: described.untrusted };
  const known = await knownEffects(call, around);
  if (known && !marks && extraArgumentsIn(call.input).length === 0) return known;
  if (known)
    return {
      ...(await withExtraArguments(call, around, known, (elsewhere) => knownEffects(call, elsewhere))),
      ...marks,
    };
  if (described) return { ...(await describedEffects(call, described, around)), ...marks };
  return about?.kind === "foreign" ? foreignEffects(call, around) : only(unfamiliarActions(call, around));
}

/** What a call would do. */
export const analyse = (call: ToolCall, around: Surroundings): Promise<CallAnalysis> =>
  effectsOf(call, around).catch(asMalformed);
