import { describeRule, type Gate, type StandingRule } from "@piexis/core";
import { unconfirmedTools } from "../gate/own-descriptions.ts";
import { describeProblem } from "../gate/standing.ts";
import { MODES } from "../session/modes.ts";
import type { Session } from "../session/session.ts";
import { grantsOf, showCall } from "./answers.ts";

/** One thing that is in force or awaits the user. The list, its text form and the completion of ids all show these. */
export interface Item {
  readonly kind: "denial" | "grant" | "rule" | "learned" | "confirmed" | "unconfirmed" | "problem";
  /** What `approve`, `why` or `revoke` takes. */
  readonly id?: string;
  /** Not yet printable, like `note`. */
  readonly text: string;
  readonly note?: string;
  readonly canRevoke?: boolean;
}

function ruleItem({ id, rule, source, file, line }: StandingRule): Item {
  const [kind, text] = [source === "learned" ? "learned" : "rule", describeRule(rule)] as const;
  if (source === "user" || source === "learned") return { kind, id, text, canRevoke: true };
  return { kind, id, text: `${text} (from the repository)`, note: `Only editing ${file}:${line} can remove it.` };
}

/** What a user most likely came for is first: the newest denial. */
export async function itemsOf(session: Session, gate: Gate): Promise<Item[]> {
  const { rules, problems, unconfirmed, confirmed } = await gate.store.load();
  const { items: tools } = await unconfirmedTools(session, gate);
  const { denials } = gate.state;
  return [
    ...denials.recent
      .toReversed()
      .map(({ id, call, reason }): Item => ({ kind: "denial", id, text: showCall(call), note: reason })),
    ...problems.map((problem): Item => ({ kind: "problem", text: describeProblem(problem, gate) })),
    ...[...unconfirmed, ...tools].map(({ description }): Item => ({ kind: "unconfirmed", text: description })),
    ...grantsOf(session, gate).map(({ id, text }): Item => ({ kind: "grant", id, text, canRevoke: true })),
    ...rules.map(ruleItem),
    ...Object.entries(confirmed).map(([id, text]): Item => ({ kind: "confirmed", id, text, canRevoke: true })),
  ];
}

export const describeMode = ({ state }: Gate): string => `Mode: ${MODES[state.mode].name}. Profile: ${state.profile}.`;
