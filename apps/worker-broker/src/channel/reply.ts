// What a child is told of a decision. The whole of one repeats a command's words for each of its effects, so it can
// be larger than any message.
import type { Decision, Outcome } from "@piexis/core";

/** One sort of effect. Of its command and its path, a child may know only whether it has them. */
interface Sort {
  readonly kind: Decision["effects"][number]["kind"];
  readonly command?: unknown;
  readonly path?: unknown;
}

/** A subagent runs calls side by side, and orders them by the sorts of their effects. */
export interface Outline extends Pick<Decision, "verdict" | "reason"> {
  readonly effects: readonly Sort[];
}

export type Reply = Omit<Outline, "verdict"> &
  Pick<Outcome, "verdict" | "message" | "answeredBy" | "stopped" | "ticket"> &
  Partial<Pick<Outcome, "step" | "narrower">>;

function sortsOf(effects: readonly Sort[]): Sort[] {
  const sorts = effects.map((effect) => ({
    kind: effect.kind,
    ...(effect.command !== undefined && { command: true }),
    ...("path" in effect && { path: true }),
  }));
  return [...new Map(sorts.map((sort) => [JSON.stringify(sort), sort])).values()];
}

export const outlineOf = ({ verdict, reason, effects }: Outline): Outline => ({
  verdict,
  reason,
  effects: sortsOf(effects),
});

export function replyOf(outcome: Reply): Reply {
  const { verdict, message, answeredBy, stopped, ticket } = outcome;
  return { ...outlineOf(outcome), verdict, message, answeredBy, stopped, ticket };
}
