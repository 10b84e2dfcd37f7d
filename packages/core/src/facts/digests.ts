import { resolve } from "node:path";
import { isFed } from "@piexis/grants";
import { digest, memoise } from "@piexis/shared";
import { localFiles, realPath, stampOf } from "@piexis/shared/disk";
import type { Command } from "@piexis/shell-analyzer";
import type { CallAnalysis } from "../calls/analysis.ts";
import { type CallEffect, callKey, definedIn, type ToolCall } from "../calls/call.ts";
import type { Digests, GatheredEffect } from "./facts.ts";
import { findProgram, type Lookup } from "./lookup.ts";

const MAX_OPERANDS = 8;
/** A log or a database changes by itself, and would void every answer. */
const SOURCE_FILE = /\/[^./]+$|\.(?:py|[cm]?[jt]sx?|rb|pl|php|lua|R|jl|go|exs?|\w*sh|sql|ya?ml|json|tf|toml)$/;
/** What these amount to may be decided by the command's input. */
const OBEYING = new Set<CallEffect["kind"]>(["unknown", "remote", "send"]);

const versionOf = (path: string | undefined) => path && stampOf(realPath(path));
/** Stored answers hash an action without these. They follow from its command's words, or show in its facts. */
const DERIVED = new Set([
  "command",
  "span",
  "selects",
  "port",
  "adds",
  "keeps",
  "addsWorktree",
  "manifests",
  "worktreeOf",
  "untracked",
  "restages",
  "vacates",
  "indirect",
  "isVariable",
]);
const actionOf = (effect: object): object =>
  Object.fromEntries(
    Object.entries(effect).flatMap(([name, value]) =>
      DERIVED.has(name) ? [] : [[name, name === "push" ? actionOf(value) : value]],
    ),
  );
const pathsOf = (wanted: "read" | "run", effects: readonly CallEffect[]) =>
  effects.flatMap((effect) => (effect.kind === wanted ? (effect.path ?? []) : []));

/** The first file that a command names, as an argument or as a Python module. */
function firstFile({ argv, cwd }: Command): string | undefined {
  const names = argv.slice(1).map((word, at) => (argv[at] === "-m" ? `${word.replaceAll(".", "/")}.py` : word));
  return names
    .slice(0, MAX_OPERANDS)
    .map((name) => resolve(cwd ?? "/", name))
    .find((path) => localFiles.kind(path) === "file");
}

/** The files that say what one command's effects amount to: code that we cannot read, and what it applies elsewhere. */
function definingOne(effects: readonly CallEffect[]): string[] {
  const unknown = effects.filter((effect) => effect.kind === "unknown");
  const applied = effects.some(({ kind }) => kind === "remote") ? pathsOf("read", effects) : [];
  // `python3 deploy.py` has no origin, for its warning word. A file that is read is data, and may change.
  const command = unknown.find((effect) => !definedIn(effect))?.command;
  const first = command && firstFile(command);
  const isCode = first && (pathsOf("run", effects).includes(first) || !pathsOf("read", effects).includes(first));
  const named = [...applied, ...(isCode ? [first] : [])].filter((path) => SOURCE_FILE.test(path));
  return [...unknown.flatMap((effect) => definedIn(effect) ?? []), ...named];
}

export function filesDefining(effects: readonly CallEffect[]): string[] {
  if (!effects.some(({ kind }) => kind === "unknown" || kind === "remote")) return [];
  return [...new Set([...Map.groupBy(effects, ({ command }) => command?.id).values()].flatMap(definingOne))];
}

/** The versions of the files that define these effects. An answer holds only while they stay the same. */
export const definitionsOf = (effects: readonly CallEffect[]): string[] =>
  filesDefining(effects)
    .flatMap((file) => versionOf(file) ?? [])
    .toSorted();

/** A grant is bound to the script text and the executables of a command, and an exact one to its effects too. */
function bindingsOf(lookup: Lookup, { effects: all, scripts, text }: CallAnalysis): Digests["bindings"] {
  const onPath = memoise((name) => versionOf(findProgram(lookup, name)));
  const executableOf = ({ argv: [name = ""], cwd = lookup.cwd }: Command) =>
    name.includes("/") ? versionOf(resolve(cwd, name)) : onPath(name);

  function bind(effects: readonly CallEffect[]) {
    const commands = [...new Set(effects.flatMap(({ command }) => command ?? []))];
    const files = new Set(commands.flatMap(({ via }) => via.flatMap((step) => ("file" in step ? step.file : []))));
    const runs = pathsOf("run", effects);
    const programs = commands.map((command) => JSON.stringify([executableOf(command), command.environment]));
    const code = [
      definitionsOf(effects),
      [...new Set(programs)].toSorted(),
      scripts.filter(({ file }) => files.has(file) || runs.includes(file)),
      files.size === 0 && effects.some(({ kind }) => kind === "run") ? scripts : [],
    ];
    const obeysInput = effects.some(({ kind, command }) => OBEYING.has(kind) && isFed(command));
    return {
      command: digest([effects.map(actionOf), ...code]) + (obeysInput ? digest(text) : ""),
      // Operands may vary within a family, and the effects that they bring are checked one by one.
      family: digest([[], ...code]),
    };
  }

  const byStart = Map.groupBy(all, ({ command }) => command?.span.start ?? -1);
  return Object.fromEntries([...byStart].map(([start, own]) => [start, bind(own.filter(({ redirect }) => !redirect))]));
}

/** A call, as it was found at one moment. */
export interface GatheredCall {
  readonly call: ToolCall;
  readonly analysis: CallAnalysis;
  readonly lookup: Lookup;
  readonly effects: readonly GatheredEffect[];
  readonly definitions: readonly string[];
}

export const fingerprintOf = ({ analysis, effects, definitions }: GatheredCall): string =>
  digest([
    analysis.scripts,
    analysis.effects.map(actionOf),
    definitions,
    effects.map(({ facts: { location, credentials, taken, processes } }) => [
      location?.resolved,
      credentials,
      taken?.unsaved ?? [],
      ...(processes ? [processes.map(({ id }) => id)] : []),
    ]),
  ]);

export const digestsOf = (found: GatheredCall): Digests => ({
  key: callKey(found.call),
  identity: callKey({ ...found.call, cwd: realPath(found.lookup.cwd) }),
  fingerprint: fingerprintOf(found),
  bindings: bindingsOf(found.lookup, found.analysis),
});
