import type { Ending, Session } from "../session.ts";

/** On the process, since a reload loads this module anew. */
const NOTE = Symbol.for("piexis.farewell");
const holder = globalThis as { [NOTE]?: string };

/** Tells the user something as a session ends. A terminal is about to be cleared, so there it comes afterwards. */
export function sayFarewell({ ctx }: Session, ending: Ending, text: string): void {
  const print = () => void process.stderr.write(`${text}\n`);
  if (!ctx.hasUI) print();
  else if (ctx.mode !== "tui" || ending === "branch") ctx.ui.notify(text, "warning");
  else if (ending === "shutdown") process.once("exit", print);
  else holder[NOTE] = text;
}

export function showFarewell(session: Session): void {
  if (holder[NOTE]) session.notify(holder[NOTE], "warning");
  delete holder[NOTE];
}
