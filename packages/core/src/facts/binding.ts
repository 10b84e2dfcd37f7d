import { resolve } from "node:path";
import { localFiles } from "@piexis/path-policy";
import type { Command } from "@piexis/shell-analyzer";
import type { CallEffect } from "../call.ts";
import { digest } from "../digest.ts";
import type { CallAnalysis } from "../tools/effects-of.ts";
import type { EffectFacts, Facts } from "./facts.ts";
import { stampOf } from "./stamp.ts";
import { findProgram, type Survey } from "./survey.ts";

const versionOf = (path: string | undefined) => path && stampOf(localFiles.realPath(path) ?? path);

const definitionOf = (effect: CallEffect) => (effect.kind === "unknown" ? versionOf(effect.definedIn) : undefined);

function executableOf(survey: Survey, { argv: [program = ""], cwd }: Command): string | undefined {
  return versionOf(program.includes("/") ? resolve(cwd ?? survey.cwd, program) : findProgram(survey, program));
}

const actionOf = ({ command: _command, span: _span, ...action }: CallEffect) => action;

type Breadth = Parameters<Facts["binding"]>[1];

/** Gives the binding of the command behind each effect. A glob's many effects share theirs. */
export function bindingsOf(survey: Survey, analysis: CallAnalysis): Facts["binding"] {
  const startOf = (effect: CallEffect | undefined) => effect?.command?.span.start;
  let byStart: Map<number | undefined, CallEffect[]> | undefined;
  const known: Record<string, string> = {};
  return (index, of) => {
    const start = startOf(analysis.effects[index]);
    byStart ??= Map.groupBy(
      analysis.effects.filter(({ redirect }) => !redirect),
      startOf,
    );
    return (known[`${of} ${start}`] ??= bindingOf(survey, analysis, byStart.get(start) ?? [], of));
  };
}

/** What a grant for a command is bound to: its effects, its script text and its executables. */
function bindingOf(survey: Survey, analysis: CallAnalysis, effects: readonly CallEffect[], of: Breadth): string {
  const commands = [...new Set(effects.flatMap(({ command }) => command ?? []))];
  const files = new Set(
    commands.flatMap(({ via }) => via.flatMap((step) => (step.kind === "script" ? step.file : []))),
  );
  const distinct = (values: unknown[]) => [...new Set(values.map((value) => JSON.stringify(value)))].toSorted();
  return digest([
    // Operands may vary within a family, and the effects that they bring are checked one by one.
    of === "command" ? effects.map(actionOf) : [],
    distinct(effects.flatMap((effect) => definitionOf(effect) ?? [])),
    distinct(commands.map((command) => [executableOf(survey, command), command.environment])),
    analysis.scripts.filter(
      ({ file }) => files.has(file) || effects.some((one) => one.kind === "run" && one.path === file),
    ),
    files.size === 0 && effects.some(({ kind }) => kind === "run") ? analysis.scripts : [],
  ]);
}

/** What an approval of the whole call is bound to: what it would do, where, and what that would take. */
export const fingerprintOf = ({ effects, scripts }: CallAnalysis, each: readonly EffectFacts[]): string =>
  digest([
    scripts,
    effects.map((effect) => [actionOf(effect), definitionOf(effect)]),
    each.map(({ location, credentials, taken }) => [location?.resolved, credentials, taken?.unsaved ?? []]),
  ]);
