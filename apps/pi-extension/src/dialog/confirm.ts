import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { printable } from "@piexis/shared";
import type { Session } from "../session/session.ts";
import { alertUser } from "./alert.ts";
import { sheetOf } from "./choose.ts";
import { NO } from "./sheet.ts";
import { showInTerminal } from "./show.ts";

/** Yes and No stand where Allow and Deny do. */
const PLACES = [{ label: "Yes", value: true }, "–", { label: "No", value: false }];

interface Confirmation {
  readonly title: string;
  readonly body: readonly string[];
  readonly start: number;
  readonly isDangerous?: boolean;
}

/** For a caller that has its turn in the queue already. */
export async function showConfirmation({ ui, mode }: ExtensionContext, asked: Confirmation, signal: AbortSignal) {
  const answer: unknown =
    mode === "tui"
      ? (await showInTerminal(ui, sheetOf({ ...asked, places: PLACES }), signal))?.value
      : await ui.confirm(printable(asked.title), asked.body.map(printable).join("\n"), { signal });
  return answer === true;
}

/** Without a UI the answer is no. It starts on No, as suits what widens. What holds for one time starts on `YES`. */
export async function confirm(
  session: Session,
  title: string,
  body: readonly string[],
  runSignal?: AbortSignal,
  start = NO,
): Promise<boolean> {
  const answer = await session.dialog((signal) => {
    if (!session.ctx.isIdle()) void alertUser(session, "waiting");
    return showConfirmation(session.ctx, { title, body, start }, signal);
  }, runSignal);
  return answer === true;
}
