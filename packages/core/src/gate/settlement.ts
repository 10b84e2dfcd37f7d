import type { Decision, Denial } from "../decision/decision.ts";
import type { Denied } from "../state/denials.ts";
import type { Outcome } from "./types.ts";

/** How a call was settled, before it is counted and logged. */
export type Settlement = { readonly answeredBy: Outcome["answeredBy"]; readonly because?: string } & (
  | { readonly verdict: "allow" | "ask" }
  | {
      readonly verdict: "deny";
      readonly denial: Denial;
      readonly counts: Denied["counts"];
      readonly approvable: boolean;
      readonly narrower?: Outcome["narrower"];
    }
);

/** The steps whose denials stand in for a dialog. */
const APPROVABLE = new Set<Decision["step"]>(["approval", "floor", "ask-rules", "damaged-rules", "mode"]);

/** For a decision that needs no answer. */
export function byPolicy({ verdict, step, denial = { class: "security", next: "" } }: Decision): Settlement {
  if (verdict === "allow") return { verdict: "allow", answeredBy: step === "approval" ? "user" : "policy" };
  return { verdict: "deny", answeredBy: "policy", denial, counts: "both", approvable: APPROVABLE.has(step) };
}

/** A denial that says nothing about the call, and so is not counted. */
export const setAside = (because: string, next: string): Settlement => ({
  verdict: "deny",
  answeredBy: "nobody",
  because,
  denial: { class: "correctness", next },
  counts: "none",
  approvable: false,
});

export const CANCELLED = setAside("The call was cancelled.", "Wait for the user.");
export const OVERTAKEN = setAside(
  "The request or the permissions changed while the call waited for its answer.",
  "Read any new message, then make the call again if it is still wanted.",
);
export const CHANGED_MEANWHILE = setAside(
  "Its files or rules changed while it waited for its answer.",
  "Make the call again if it is still wanted.",
);
export const clashAt = (path: string) =>
  setAside(
    `It clashes at ${path} with an earlier call that has not finished: together they could do more than each alone.`,
    "Make the call again by itself if it is still wanted.",
  );
export const NO_COPY = setAside("The promised undo copy could not be made.", "Make the call again.");
