import { printable } from "@piexis/shared";
import type { Session } from "../session/session.ts";
import { ignoreStrayEnter } from "./stray-keys.ts";

/** Asks before something is widened. Without a UI the answer is no. */
export async function confirm(
  session: Session,
  title: string,
  lines: readonly string[],
  runSignal?: AbortSignal,
): Promise<boolean> {
  const { ui, mode } = session.ctx;
  const [heading, body] = [printable(title), lines.map(printable).join("\n")];
  const answer = await session.dialog(async (signal): Promise<unknown> => {
    if (mode !== "tui") return ui.confirm(heading, body, { signal });
    // Pi's own dialog starts on Yes, where a second Enter would answer it unread.
    const picked = ui.select(`${heading}\n${body}`, ["No", "Yes"], { signal, blockedKind: "permission" });
    return (await picked.finally(ignoreStrayEnter(ui, "list"))) === "Yes";
  }, runSignal);
  return answer === true;
}
