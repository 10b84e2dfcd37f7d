import type { Fields } from "@piexis/shared";
import type { HookedHost, Stage } from "../hosts/host.ts";
import type { SessionGate } from "./session-gate.ts";
import type { Session } from "./sessions.ts";

/** The name of the event that our own script sends. */
export const SHELL_EVENT = "PiexisShell";

export interface HookEvent {
  readonly stage: Stage;
  readonly session: string;
  readonly cwd: string;
  readonly fields: Fields;
}

/** One event, and all that is needed to answer it. */
export interface Turn extends SessionGate {
  readonly host: HookedHost;
  readonly event: HookEvent;
  readonly session: Session;
  /** Shows the user a printable line. The agent does not get it. */
  readonly tell: (text: string) => void;
}
