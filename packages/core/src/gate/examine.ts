import { resolve } from "node:path";
import type { Profile, Standing } from "@piexis/grants";
import { messageOf, printable } from "@piexis/shared";
import { callKey, MalformedCall, type ToolCall } from "../calls/call.ts";
import type { Decision } from "../decision/decision.ts";
import { evaluate } from "../decision/evaluate.ts";
import { bindingsOf, fingerprintOf } from "../facts/binding.ts";
import type { Facts } from "../facts/facts.ts";
import { gather } from "../facts/gather.ts";
import { withOpenedFiles } from "../facts/opened.ts";
import type { Survey } from "../facts/survey.ts";
import type { GateState } from "../state/state.ts";
import { type CallAnalysis, effectsOf } from "../calls/effects-of.ts";
import { ownTool } from "../tools/own-tools.ts";
import { type Actor, realPathOf } from "./setting.ts";

/** A call, with all that was found out about it at one moment. */
export interface Examined {
  readonly call: ToolCall;
  readonly analysis: CallAnalysis;
  readonly survey: Survey;
  readonly facts: Facts;
  readonly state: GateState;
  readonly decision: Decision;
}

const NOTHING: CallAnalysis = { effects: [], commands: [], scripts: [] };

function once(compute: () => string): () => string {
  let value: string | undefined;
  return () => (value ??= compute());
}

export function profileNamed({ profiles }: Standing, name: string): Profile {
  const profile = Object.hasOwn(profiles, name) ? profiles[name] : undefined;
  if (profile) return profile;
  throw new Error(`There is no profile named "${name}". The profiles are ${Object.keys(profiles).join(", ")}.`);
}

/** Maps a call to effects, gathers their facts, and decides. */
export async function examine(actor: Actor, call: ToolCall, state: GateState): Promise<Examined> {
  const { where, env, setting } = actor;
  const { projectTrusted = true } = setting.options;
  const standing = await setting.store.load();
  const cwd = typeof call.cwd === "string" ? resolve(where.workspace, call.cwd) : where.workspace;

  let analysis = NOTHING;
  let malformed: string | undefined;
  try {
    analysis = await effectsOf(call, { cwd, home: where.home, env, config: standing.config });
  } catch (error) {
    if (!(error instanceof MalformedCall)) throw error;
    malformed = error.message;
  }

  const survey: Survey = {
    disk: actor.paths(standing, state).snapshot(),
    ledger: state.ledger,
    workspace: where.workspace,
    cwd,
    piexisHome: setting.piexisHome,
    searchPath: env.PATH ?? "",
  };
  const each = await gather(survey, analysis.effects);
  const facts: Facts = {
    tool: call.tool,
    each,
    commands: analysis.commands,
    text: analysis.text,
    consent: ownTool(call)?.consent,
    malformed,
    where,
    projectTrusted: typeof projectTrusted === "function" ? projectTrusted() : projectTrusted,
    standing,
    profile: profileNamed(standing, state.profile),
    ceiling: actor.child?.ceiling,
    key: once(() => callKey(call)),
    identity: once(() => callKey({ ...call, cwd: realPathOf(cwd) })),
    fingerprint: once(() => fingerprintOf(analysis, each)),
    binding: bindingsOf(survey, analysis),
  };
  const decision = evaluate(analysis.effects, facts, state);
  const isHeldByPath = standing.rules.some(
    ({ id, rule }) => rule.path && rule.action !== "allow" && decision.rules.includes(id),
  );
  if (!isHeldByPath) return { call, analysis, survey, facts, state, decision };
  const closer = { ...facts, each: await withOpenedFiles(survey, analysis.effects, each) };
  return { call, analysis, survey, facts: closer, state, decision: evaluate(analysis.effects, closer, state) };
}

/** Every error denies. */
export function failure(error: unknown): Decision {
  const reason = printable(`Piexis could not judge the call: ${messageOf(error)}`);
  return {
    verdict: "deny",
    level: "consequential",
    reason,
    effects: [],
    findings: [],
    trace: [{ step: "refusal", result: "deny", detail: reason }],
    step: "refusal",
    rules: [],
    overrides: [],
    warnings: [],
    denial: { class: "correctness", next: "Tell the user about this error." },
  };
}
