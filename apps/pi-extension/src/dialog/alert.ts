import type { Session } from "../session/session.ts";

const BELL = "\x07";

/** Terminals ignore the forms that they do not know, but some know two and would show both. */
function notification(text: string): string {
  if (process.env.KITTY_WINDOW_ID) return `\x1b]99;;${text}\x1b\\`;
  return process.env.TERM_PROGRAM === "iTerm.app" ? `\x1b]9;${text}\x1b\\` : `\x1b]777;notify;Pi;${text}\x1b\\`;
}

const NEWS = { waiting: "Piexis is waiting for your answer", stopped: "Piexis has stopped the run" };

/** Calls a user who may be looking elsewhere. It says nothing of the call, since a desktop keeps its notifications. */
export async function alertUser(session: Session, news: keyof typeof NEWS): Promise<void> {
  if (session.ctx.mode !== "tui") return;
  const standing = await (await session.tryGate())?.store.load().catch(() => undefined);
  const alert = standing?.config.alert ?? "bell";
  if (alert !== "off") process.stdout.write(alert === "notification" ? notification(NEWS[news]) + BELL : BELL);
}
