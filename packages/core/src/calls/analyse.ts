import { basename } from "node:path";
import type { Config } from "@piexis/grants";
import { localFiles } from "@piexis/shared/disk";
import { type Analysis, analyze, type Command, type Script } from "@piexis/shell-analyzer";
import { type CallEffect, MalformedCall, requireText, type ToolCall } from "./call.ts";
import { fileToolActions, type Origin } from "./file-tools.ts";
import { mappedActions, unfamiliarActions } from "./other-tools.ts";
import { promptsIn } from "./prompts.ts";

export interface CallAnalysis {
  readonly effects: readonly CallEffect[];
  readonly commands: readonly Command[];
  readonly scripts: readonly Script[];
  readonly writes?: Analysis["writes"];
  /** The shell text into which the spans point. */
  readonly text?: string;
  /** Why its tool would not accept the call. */
  readonly malformed?: string;
}

interface Surroundings extends Origin {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly config: Config;
}

const only = (effects: readonly CallEffect[]): CallAnalysis => ({ effects, commands: [], scripts: [] });
const plus = (analysis: CallAnalysis, more: readonly CallEffect[]): CallAnalysis => ({
  ...analysis,
  effects: [...analysis.effects, ...more],
});

function asMalformed(error: unknown): CallAnalysis {
  if (error instanceof MalformedCall) return { ...only([]), malformed: error.message };
  throw error;
}

async function analyzeShell(
  text: string,
  { cwd, home, env, config }: Surroundings,
  openInput = false,
): Promise<Analysis> {
  const analysis = await analyze(text, { cwd, home, env, files: localFiles, specs: config.commands, openInput });
  return openInput ? { ...analysis, effects: [...analysis.effects, ...promptsIn(text, analysis)] } : analysis;
}

/** Makes spans point into the command again. Those of the prefix become empty. */
function withoutPrefix({ effects, ...rest }: Analysis, length: number): CallAnalysis {
  const back = (offset: number) => Math.max(0, offset - length);
  const moved = <T extends Pick<Command, "span">>(item: T): T => ({
    ...item,
    span: { start: back(item.span.start), end: back(item.span.end) },
  });
  const all = [...rest.commands, ...effects.map(({ command }) => command)];
  const commands = new Map(all.map((command) => [command, moved(command)]));
  return {
    ...rest,
    commands: [...commands.values()],
    effects: effects.map((effect) => ({ ...moved(effect), command: commands.get(effect.command) })),
  };
}

async function bashEffects(call: ToolCall, around: Surroundings): Promise<CallAnalysis> {
  const command = requireText(call, "command");
  const { prefix, shell, openInput } = call.about?.kind === "built-in" ? call.about : {};
  const found = prefix
    ? withoutPrefix(await analyzeShell(`${prefix}\n${command}`, around, openInput), prefix.length + 1)
    : await analyzeShell(command, around, openInput);
  const analysis = { ...found, text: command };
  if (shell === undefined || /^bash(?:\.exe)?$/.test(basename(shell))) return analysis;
  return plus(analysis, [{ kind: "opaque", note: `would run in ${shell}, which is not Bash` }]);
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
  const analysis = text === undefined ? only([]) : { ...(await analyzeShell(text, around)), text };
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
