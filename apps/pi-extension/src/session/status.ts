import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import type { Mode } from "@piexis/core";
import { MODES } from "./modes.ts";

/** The keys under which Piexis publishes its statuses. The profile shows only when it is not `standard`. */
export const STATUS = {
  mode: "piexis-mode",
  nextMode: "piexis-next-mode",
  profile: "piexis-profile",
  progress: "piexis-progress",
  quarantine: "piexis-quarantine",
  tasks: "piexis-tasks",
} as const;

export function showMode(ui: ExtensionUIContext, mode: Mode): void {
  ui.setStatus(STATUS.mode, mode === "bypassPermissions" ? "Bypass: no checks" : MODES[mode].name);
}
