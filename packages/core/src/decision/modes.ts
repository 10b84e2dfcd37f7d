import type { Level, Mode } from "@piexis/grants";
import type { CallEffect } from "../calls/call.ts";
import type { Verdict } from "./decision.ts";

export const MODE_NAMES: Readonly<Record<Mode, string>> = {
  default: "Manual",
  acceptEdits: "Accept Edits",
  plan: "Plan",
  auto: "Auto",
  dontAsk: "Don't Ask",
  bypassPermissions: "Bypass",
};

/** The modes that check anything. */
export type CheckedMode = Exclude<Mode, "bypassPermissions">;

const TABLE: Readonly<Record<Level, Readonly<Record<CheckedMode, Verdict>>>> = {
  read: { default: "allow", acceptEdits: "allow", plan: "allow", auto: "allow", dontAsk: "allow" },
  edit: { default: "ask", acceptEdits: "allow", plan: "deny", auto: "allow", dontAsk: "deny" },
  local: { default: "ask", acceptEdits: "ask", plan: "deny", auto: "allow", dontAsk: "deny" },
  consequential: { default: "ask", acceptEdits: "ask", plan: "deny", auto: "review", dontAsk: "deny" },
  restricted: { default: "ask", acceptEdits: "ask", plan: "deny", auto: "deny", dontAsk: "deny" },
  floor: { default: "ask", acceptEdits: "ask", plan: "deny", auto: "deny", dontAsk: "deny" },
  catastrophic: { default: "deny", acceptEdits: "deny", plan: "deny", auto: "deny", dontAsk: "deny" },
};

/** The mode table. So that Plan can research, looking further afield is judged there as in Manual. */
export function tableVerdict(mode: CheckedMode, level: Level, effect: CallEffect | undefined): Verdict {
  const kind = effect?.kind;
  const isResearch =
    (kind === "list" || kind === "read" || kind === "fetch") && (level === "local" || level === "consequential");
  return TABLE[level][mode === "plan" && isResearch ? "default" : mode];
}
