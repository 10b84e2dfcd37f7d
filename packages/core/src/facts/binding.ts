import { resolve } from "node:path";
import { localFiles } from "@piexis/path-policy";
import type { Command } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import { digest } from "../digest.ts";
import type { CallAnalysis } from "../calls/effects-of.ts";
import type { EffectFacts, Facts } from "./facts.ts";
import { inputTest } from "./input.ts";
import { stampOf } from "./stamp.ts";
import { findProgram, type Survey } from "./survey.ts";

const MOST_OPERANDS = 8;
/** A log or a database changes by itself, and would void every answer. */
const DEFINITION = /\/[^./]+$|\.(?:py|[cm]?[jt]sx?|rb|pl|php|lua|R|jl|go|exs?|\w*sh|sql|ya?ml|json|tf|toml)$/;

const versionOf = (path: string | undefined) => path && stampOf(localFiles.realPath(path) ?? path);

/** The first file that a command names, as an argument or as a Python module. */
function firstFile({ argv, cwd }: Command): string | undefined {
  const names = argv.slice(1).map((word, at) => (argv[at] === "-m" ? `${word.replaceAll(".", "/")}.py` : word));
  return names
    .slice(0, MOST_OPERANDS)
    .map((name) => resolve(cwd ?? "/", name))
    .find((path) => localFiles.kind(path) === "file");
}

/** The versions of the files that say what these effects amount to: scripts, and what is applied to a shared system. */
function definitionsOf(effects: readonly CallEffect[]): string[] {
  const pathsOf = (kind: "read" | "run", own: readonly CallEffect[]) =>
    own.flatMap((effect) => (effect.kind === kind ? (effect.path ?? []) : []));
  const files = [...Map.groupBy(effects, ({ command }) => command)].flatMap(([command, own]) => {
    const unknown = own.filter((effect) => effect.kind === "unknown");
    const applied = own.some(({ kind }) => kind === "remote") ? pathsOf("read", own) : [];
    // `python3 deploy.py` has no `definedIn`, for its warning word. A file that is read is data, and may change.
    const first = command && unknown.some(({ definedIn }) => !definedIn) ? firstFile(command) : undefined;
    const isCode =
      first !== undefined && (pathsOf("run", own).includes(first) || !pathsOf("read", own).includes(first));
    const named = [...applied, ...(isCode ? [first] : [])].filter((path) => DEFINITION.test(path));
    return [...unknown.flatMap(({ definedIn }) => definedIn ?? []), ...named];
  });
  return [...new Set(files)].flatMap((file) => versionOf(file) ?? []).toSorted();
}

function executableOf(survey: Survey, { argv: [program = ""], cwd }: Command): string | undefined {
  return versionOf(program.includes("/") ? resolve(cwd ?? survey.cwd, program) : findProgram(survey, program));
}

const actionOf = ({ command: _command, span: _span, ...action }: CallEffect) => action;

/** What these amount to may be decided by the command's input. */
const OBEYING = new Set<CallEffect["kind"]>(["unknown", "remote", "send"]);

type Breadth = Parameters<Facts["binding"]>[1];

/** Gives the binding of the command behind each effect. A glob's many effects share theirs. */
export function bindingsOf(survey: Survey, analysis: CallAnalysis): Facts["binding"] {
  const startOf = (effect: CallEffect | undefined) => effect?.command?.span.start;
  let byStart: Map<number | undefined, CallEffect[]> | undefined;
  const mayBeFed = inputTest(analysis.text);
  let input: string | undefined;
  const known: Record<string, string> = {};
  return (index, of) => {
    const start = startOf(analysis.effects[index]);
    byStart ??= Map.groupBy(
      analysis.effects.filter(({ redirect }) => !redirect),
      startOf,
    );
    const effects = byStart.get(start) ?? [];
    const obeysInput = () => effects.some(({ kind, command }) => OBEYING.has(kind) && command && mayBeFed(command));
    return (known[`${of} ${start}`] ??=
      bindingOf(survey, analysis, effects, of) +
      (of === "command" && obeysInput() ? (input ??= digest(analysis.text)) : ""));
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
    definitionsOf(effects),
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
    effects.map(actionOf),
    definitionsOf(effects),
    each.map(({ location, credentials, taken }) => [location?.resolved, credentials, taken?.unsaved ?? []]),
  ]);
