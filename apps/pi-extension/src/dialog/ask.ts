import type { Answer, Choice, Question } from "@piexis/core";
import type { Session } from "../session/session.ts";
import { alertUser } from "./alert.ts";
import { showConfirmation } from "./confirm.ts";
import { titleFor, WHOLE_TITLE } from "./layout.ts";
import { optionOf, roleOf, sheetFor } from "./places.ts";
import { NO, type Picked } from "./sheet.ts";
import { showInTerminal, showToClient } from "./show.ts";

const ALL_OF_BASH = {
  title: "Allow all Bash commands for this session?",
  body: [
    "Without asking, the agent could then push, publish, install, delete single unsaved files, change files outside the project and run unfamiliar programs.",
    "Your rules still hold. A command that is dangerous or cannot be read still asks.",
    "Auto ignores this grant, and /permissions revokes it.",
  ],
  start: NO,
  isDangerous: true,
};

/** Shows a question of the gate. The caller has queued it. */
export async function ask(session: Session, question: Question, signal: AbortSignal): Promise<Answer | undefined> {
  const { ctx } = session;
  const sheet = sheetFor(question);
  const titleSize = question.patch === undefined ? undefined : WHOLE_TITLE;
  const isMeant = async ({ value }: Picked<Choice>) =>
    roleOf(value) !== "bash" || showConfirmation(ctx, ALL_OF_BASH, signal);

  // With the agent at rest, the user has asked for it themselves.
  if (question.actor !== undefined || !ctx.isIdle()) void alertUser(session, "waiting");
  // In the terminal, a no to the second question leads back to the first. A client may give one answer for ever.
  do {
    const picked = await (ctx.mode === "tui"
      ? showInTerminal(ctx.ui, sheet, signal)
      : showToClient(ctx.ui, titleFor(sheet, titleSize), question.choices.map(optionOf), signal));
    if (picked === undefined) return undefined;
    if (await isMeant(picked)) return { choice: picked.value, instruction: picked.text };
  } while (ctx.mode === "tui");
  return undefined;
}
