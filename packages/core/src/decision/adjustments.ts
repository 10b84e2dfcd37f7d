import type { AdjustmentName } from "./decision.ts";
import type { Part } from "./parts.ts";
import type { Context, Ruling } from "./ruling.ts";

/** Gives a stricter ruling in place of this one, or leaves it alone. */
type Adjustment = (ruling: Ruling, context: Context, part: Part) => Ruling | undefined;

const reviewWrites: Adjustment = ({ verdict }, { mode, facts }, { effect }) => {
  const isWrite = effect?.kind === "write" || effect?.kind === "delete";
  return verdict === "allow" && mode === "auto" && facts.ceiling?.reviewWrites && isWrite
    ? { verdict: "review" }
    : undefined;
};

const noReviewer: Adjustment = (ruling, { facts }) =>
  ruling.verdict === "review" && facts.standing.config.classifier === "off" ? { ...ruling, verdict: "ask" } : undefined;

const dontAsk: Adjustment = (ruling, { mode }) => {
  if (ruling.verdict !== "ask" || mode !== "dontAsk") return undefined;
  const because = `${ruling.because ?? ""} Don't Ask mode opens no dialog.`.trim();
  return { ...ruling, verdict: "deny", because, denial: { class: "correctness" } };
};

/** Every ruling goes through all of these, in this order, whichever step gave it. */
export const ADJUSTMENTS: readonly (readonly [AdjustmentName, Adjustment])[] = [
  ["review-writes", reviewWrites],
  ["no-reviewer", noReviewer],
  ["dont-ask", dontAsk],
];
