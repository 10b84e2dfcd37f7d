import type { Denial } from "../decision/decision.ts";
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
    }
);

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
