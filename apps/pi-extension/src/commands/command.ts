import type { Gate } from "@piexis/core";
import { messageOf, printable } from "@piexis/shared";
import { confirm } from "../dialog/confirm.ts";
import type { Session } from "../session/session.ts";

export interface Context {
  readonly session: Session;
  readonly gate: Gate;
  /** What follows the subcommand, trimmed. */
  readonly argument: string;
  /** The user has just chosen this in a dialog. */
  readonly hasConsent?: boolean;
}

/** Gives the lines to show, which need not be printable. Throws a plain message if it changes nothing. */
export type Command = (context: Context) => Promise<readonly string[]> | readonly string[];

export function requireIdle({ ctx }: Session): void {
  if (!ctx.isIdle()) throw new Error("Permissions can change only while the agent is idle. Wait, or press Escape.");
}

/** For whatever widens: any extension can type a slash command, but only the user can answer a dialog. */
export async function requireConsent(session: Session, title: string, ...lines: string[]): Promise<void> {
  requireIdle(session);
  if (!session.ctx.hasUI) throw new Error("This needs your confirmation, and a headless run cannot ask for it.");
  if (!(await confirm(session, title, lines))) throw new Error("Nothing was changed.");
  requireIdle(session);
}

/** Tells the user how a command went. What `run` gives is printable. */
export async function tell(session: Session, run: () => Promise<string> | string): Promise<void> {
  session.startNoticesAfresh();
  try {
    const text = await run();
    if (text) session.notify(text);
  } catch (error) {
    session.notify(printable(messageOf(error)), "warning");
  }
}
