import type { Decision, Gate } from "@piexis/core";
import { showCall } from "./answers.ts";
import type { Command } from "./command.ts";
import { describeMode, type Item, itemsOf } from "./items.ts";

const MAX_EFFECTS = 12;

const section = (heading: string, lines: readonly string[]) =>
  lines.length === 0 ? [] : ["", heading, ...lines.map((line) => `  ${line}`)];

const HEADINGS: Readonly<Record<Item["kind"], string>> = {
  grant: "Session grants (/permissions revoke <id>)",
  rule: "Rules",
  learned: "Learned denials",
  confirmed: "Confirmed (/permissions revoke <id>)",
  unconfirmed: "Ignored until you run /permissions confirm",
  denial: "Recent denials (/permissions approve <id>)",
  problem: "Problems",
};

const lineOf = ({ kind, id, text, note }: Item) =>
  `${id ? `${id}  ` : ""}${text}${kind === "denial" ? `: ${note}` : ""}`;

export const list: Command = async ({ session, gate }) => {
  const { config } = await gate.store.load();
  const items = await itemsOf(session, gate);
  const { quarantine, roots, denials } = gate.state;
  return [
    describeMode(gate),
    `Workspace: ${[gate.where.workspace, ...config.roots, ...roots].join(", ")}`,
    ...(quarantine === undefined ? [] : [`Quarantine: ${quarantine} (/permissions rearm lifts it)`]),
    `Denials: ${denials.total} in this request, ${denials.ever} in all.${denials.stopped ? " The run was stopped." : ""}`,
    ...Object.entries(HEADINGS).flatMap(([kind, heading]) =>
      section(heading, items.filter((item) => item.kind === kind).map(lineOf)),
    ),
  ];
};

/** The effects that held the call come first. Of the steps, only those that had something to say are named. */
function grounds({ effects, trace, rules }: Pick<Decision, "effects" | "trace" | "rules">, heading: string): string[] {
  const rows = effects
    .toSorted((one, other) => Number(one.verdict === "allow") - Number(other.verdict === "allow"))
    .map(({ verdict, finding }) => `${verdict.padEnd(6)} ${finding.does} (${finding.level})`);
  const distinct = [...new Set(rows)];
  const more = distinct.length > MAX_EFFECTS ? [`and ${distinct.length - MAX_EFFECTS} more`] : [];
  const steps = trace.flatMap(({ step, result }) => (result === "pass" ? [] : `${step} (${result})`));
  return [
    ...section(heading, [...distinct.slice(0, MAX_EFFECTS), ...more]),
    ...(steps.length > 0 ? [`Steps: ${steps.join(", ")}${rules.length > 0 ? `, by ${rules.join(", ")}` : ""}`] : []),
  ];
}

const ANSWERERS = {
  policy: "",
  user: " by you",
  reviewer: " by the reviewer",
  nobody: ", with nobody to ask",
  host: " by Pi",
};

/** A denial keeps only its reason, so the rest is found again. */
export async function explainDenial(gate: Gate, id: string): Promise<{ lines: string[]; canApprove: boolean }> {
  const denial = gate.state.denials.recent.find((one) => one.id === id);
  if (!denial) throw new Error(`There is no recent denial ${id}.`);
  const now = await gate.decide(denial.call);
  return {
    lines: [`Denied: ${denial.reason}`, `Call: ${showCall(denial.call)}`, ...grounds(now, "Its effects, judged now")],
    canApprove: denial.approvable || now.verdict !== "deny",
  };
}

export const why: Command = async ({ gate, argument }) => {
  if (argument) return (await explainDenial(gate, argument)).lines;
  if (!gate.last) return ["No call has been judged yet."];
  const { call, outcome } = gate.last;
  const { verdict, reason, answeredBy, denial } = outcome;
  return [
    `${verdict === "deny" ? "Denied" : "Allowed"}${ANSWERERS[answeredBy]}: ${reason}`,
    `Call: ${showCall(call)}`,
    ...(denial ? [`The agent was told: ${denial.next}`] : []),
    ...grounds(outcome, "Its effects"),
  ];
};
