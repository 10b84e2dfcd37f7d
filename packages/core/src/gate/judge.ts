import { resolve } from "node:path";
import { type Profile, resolvePaths, type Rule, type Standing } from "@piexis/grants";
import { isFields, lazy, type Write } from "@piexis/shared";
import type { Files } from "@piexis/shell-analyzer";
import { analyse } from "../calls/analyse.ts";
import { consentOf, type ToolCall } from "../calls/call.ts";
import { CALL } from "../calls/checks.ts";
import { writesOf } from "../calls/writes.ts";
import { type Decision, isStricter } from "../decision/decision.ts";
import { evaluate } from "../decision/evaluate.ts";
import { weighNames } from "../decision/trust.ts";
import { definitionsOf, digestsOf, fingerprintOf, type GatheredCall } from "../facts/digests.ts";
import { EarlierSteps } from "../facts/earlier-steps.ts";
import type { Facts } from "../facts/facts.ts";
import { gather } from "../facts/gather.ts";
import type { Lookup } from "../facts/lookup.ts";
import { newMarker } from "../facts/marker-facts.ts";
import { withOpenedFiles } from "../facts/opened.ts";
import { withScriptsRead } from "../facts/readings.ts";
import { demand } from "../shapes.ts";
import type { GateState } from "../state/state.ts";
import type { Agent } from "./agent.ts";

/** A call, with all that was found out about it at one moment, and the decision on that. */
export interface JudgedCall extends GatheredCall {
  readonly facts: Facts;
  readonly state: GateState;
  readonly decision: Decision;
}

export function profileNamed({ profiles }: Standing, name: string): Profile {
  const profile = Object.hasOwn(profiles, name) ? profiles[name] : undefined;
  if (profile) return profile;
  throw new Error(`There is no profile named "${name}". The profiles are ${Object.keys(profiles).join(", ")}.`);
}

function lookupFor(agent: Agent, cwd: string, standing: Standing, state: GateState, writes: () => Write[]): Lookup {
  const disk = agent.paths(standing, state).snapshot();
  const real = (path: string) => disk.locate(path, { forRead: true, unshown: true }).resolved;
  return {
    disk,
    withRoot: (folder) => agent.paths(standing, state, folder).snapshot(),
    ledger: state.ledger,
    earlier: new EarlierSteps(),
    workspace: agent.where.workspace,
    cwd,
    env: agent.env,
    writes: lazy(() =>
      writes().map((write) => ({ ...write, path: real(write.path), from: write.from && real(write.from) })),
    ),
    maxResultBytes: agent.shared.options.host?.maxResultBytes ?? 50 * 1024,
  };
}

const hasEarlierAnswers = ({ grants, approvals, refusals, reminded }: GateState, { rules }: Standing) =>
  [grants, approvals, refusals, reminded].some((answers) => Object.keys(answers).length > 0) ||
  rules.some(({ rule }) => rule.call !== undefined);

/** Each rule that a decision may try, and each that a damaged line may have been. */
function rulesFor(child: Agent["child"], standing: Standing, state: GateState): Rule[] {
  const childRules = standing.profiles[child?.ceiling.profile ?? ""]?.rules ?? [];
  const rules = [...standing.rules, ...profileNamed(standing, state.profile).rules, ...childRules];
  return [...rules.map(({ rule }) => rule), ...standing.problems.flatMap((problem) => problem.suspects ?? [])];
}

function factsAbout(
  { where, shared, child }: Agent,
  gathered: GatheredCall,
  standing: Standing,
  state: GateState,
): Facts {
  const { call, analysis, effects } = gathered;
  const profile = profileNamed(standing, state.profile);
  const uses = effects.map((action) => ({ action, command: action.command, path: action.facts.location }));
  const { projectTrusted = true } = shared.options;
  return {
    tool: call.tool,
    inner: analysis.inner && { tool: analysis.inner.call.tool, mayBe: analysis.inner.mayBe },
    about: call.about?.kind === "question" ? call.about : consentOf(call),
    commands: analysis.commands,
    malformed: analysis.malformed,
    marker: newMarker(gathered),
    where: resolvePaths(rulesFor(child, standing, state), uses, where),
    projectTrusted: typeof projectTrusted === "function" ? projectTrusted() : projectTrusted,
    standing,
    profile,
    ceiling: child?.ceiling,
    digests: hasEarlierAnswers(state, standing) ? digestsOf(gathered) : undefined,
  };
}

const isHeldByPathRule = (decision: Decision, { rules }: Standing) =>
  (decision.step === "damaged-rules" && decision.level === "read") ||
  rules.some(({ id, rule }) => rule.path && rule.action !== "allow" && decision.rules.includes(id));

/** A call as its host means it. All that the gate remembers of a call is filed under this form. */
export const adapted = ({ shared }: Agent, given: ToolCall): ToolCall => shared.options.host?.adapter?.(given) ?? given;

async function placeCall(agent: Agent, given: ToolCall) {
  const { shared, where, env } = agent;
  if (!isFields(given)) throw new TypeError('a call must be an object with "tool" and "input".');
  demand("a call", CALL, given);
  const call = adapted(agent, given);
  const standing = await shared.store.load();
  const cwd = typeof call.cwd === "string" ? resolve(where.workspace, call.cwd) : where.workspace;
  const { config, confirmed } = standing;
  return { call, standing, cwd, around: { cwd, home: where.home, env, config, confirmed } };
}

/** A call as its host means it, and what it would do. */
export async function readCall(agent: Agent, given: ToolCall) {
  const { call, standing, cwd, around } = await placeCall(agent, given);
  return { call, standing, cwd, found: await analyse(call, around) };
}

/** Turns a call into effects, gathers their facts, and decides. It changes nothing. */
export async function judge(agent: Agent, given: ToolCall, state = agent.state(), files?: Files): Promise<JudgedCall> {
  const { call, standing, cwd, around } = await placeCall(agent, given);
  const lookup: Lookup = lookupFor(agent, cwd, standing, state, () => writesOf(call, analysis));
  const found = await withScriptsRead(lookup, (reading) => analyse(call, { ...around, reading, files }));
  const analysis = { ...found, effects: found.effects.flatMap(weighNames) };
  const effects = await gather(lookup, analysis.effects);
  const gathered = { call, analysis, lookup, effects, definitions: definitionsOf(effects) };
  const facts = factsAbout(agent, gathered, standing, state);
  const decision = evaluate(effects, facts, state);
  if (!isHeldByPathRule(decision, standing)) return { ...gathered, facts, state, decision };

  const closer = await withOpenedFiles(lookup, effects, rulesFor(agent.child, standing, state), facts.where);
  return { ...gathered, effects: closer, facts, state, decision: evaluate(closer, facts, state) };
}

/** Whether an answer to `before` is still an answer to `now`. A rule saved by that answer may have loosened the verdict. */
export const stillHolds = (before: JudgedCall, now: JudgedCall): boolean =>
  !isStricter(now.decision.verdict, before.decision.verdict) && fingerprintOf(now) === fingerprintOf(before);
