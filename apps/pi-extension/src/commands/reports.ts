import { describeGrant, describeRule, type StandingRule } from "@piexis/core";
import { unconfirmedTools } from "../gate/own-descriptions.ts";
import { describeProblem } from "../gate/standing.ts";
import { MODES } from "../session/modes.ts";
import { showCall } from "./answers.ts";
import type { Command } from "./command.ts";

const section = (heading: string, lines: readonly string[]) =>
  lines.length === 0 ? [] : ["", heading, ...lines.map((line) => `  ${line}`)];

const ruleLine = ({ id, rule, source }: StandingRule) =>
  `${id}  ${describeRule(rule)}${source === "repository" ? " (from the repository)" : ""}`;

export const list: Command = async ({ session, gate }) => {
  const { rules, problems, unconfirmed, confirmed, config } = await gate.store.load();
  const { items } = await unconfirmedTools(session, gate);
  const { mode, profile, quarantine, grants, roots, denials } = gate.state;
  const { where } = gate;
  const folders = [where.workspace, ...config.roots, ...roots];
  const denied = denials.recent.map(({ id, call, reason }) => `${id}  ${showCall(call)}: ${reason}`);
  return [
    `Mode: ${MODES[mode].name}. Profile: ${profile}.`,
    `Workspace: ${folders.join(", ")}`,
    ...(quarantine === undefined ? [] : [`Quarantine: ${quarantine} (/permissions rearm lifts it)`]),
    `Denials: ${denials.total} in this request, ${denials.ever} in all.${denials.stopped ? " The run was stopped." : ""}`,
    ...section(
      "Session grants (/permissions revoke <id>)",
      grants.map((grant) => `${grant.id}  ${describeGrant(grant, where)}`),
    ),
    ...section("Rules", rules.filter(({ source }) => source !== "learned").map(ruleLine)),
    ...section("Learned denials", rules.filter(({ source }) => source === "learned").map(ruleLine)),
    ...section(
      "Confirmed (/permissions revoke <id>)",
      Object.entries(confirmed).map(([id, description]) => `${id}  ${description}`),
    ),
    ...section(
      "Ignored until you run /permissions confirm",
      [...unconfirmed, ...items].map(({ description }) => description),
    ),
    ...section("Recent denials (/permissions approve <id>)", denied),
    ...section(
      "Problems",
      problems.map((problem) => describeProblem(problem, gate)),
    ),
  ];
};

export const why: Command = ({ gate: { last } }) => {
  if (!last) return ["No call has been judged yet."];
  const { verdict, level, reason, answeredBy, effects, trace, rules, denial } = last.outcome;
  return [
    showCall(last.call),
    `${verdict} (${level}), answered by ${answeredBy}: ${reason}`,
    ...(denial ? [`Next: ${denial.next}`] : []),
    ...(rules.length > 0 ? [`By: ${rules.join(", ")}`] : []),
    ...section(
      "Effects",
      effects.map(({ verdict, finding }) => `${verdict.padEnd(6)} ${finding.level.padEnd(13)} ${finding.does}`),
    ),
    ...section(
      "Steps",
      trace.map(({ step, result, detail }) => `${step.padEnd(11)} ${result}${detail ? `: ${detail}` : ""}`),
    ),
  ];
};
