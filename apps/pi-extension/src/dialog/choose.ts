import { printable } from "@piexis/shared";
import type { Session } from "../session/session.ts";
import { alertUser } from "./alert.ts";
import { type BodyLine, textSection } from "./lines.ts";
import { isOption, type Picked, type Sheet } from "./sheet.ts";
import { showInTerminal, showToClient } from "./show.ts";

export interface Menu<T> extends Omit<Sheet<T>, "sections" | "escape"> {
  /** Of any length, and not yet printable. */
  readonly body: readonly (string | BodyLine)[];
  /** The user has just asked for it, and needs no calling. */
  readonly isExpected?: boolean;
}

export const sheetOf = <T>({ body, ...menu }: Menu<T>): Sheet<T> => ({
  ...menu,
  sections: (width) => ({ details: textSection(body, width) }),
  escape: "cancel",
});

/** Shows a text with numbered choices, in its turn. Gives `undefined` if it is dismissed, or there is nobody to ask. */
export function choose<T>(session: Session, menu: Menu<T>, runSignal?: AbortSignal): Promise<Picked<T> | undefined> {
  const { ui, mode } = session.ctx;
  return session.dialog((signal) => {
    if (!menu.isExpected) void alertUser(session, "waiting");
    if (mode === "tui") return showInTerminal(ui, sheetOf(menu), signal);
    const lines = [menu.title, ...menu.body].map((line) => printable(typeof line === "string" ? line : line.text));
    return showToClient(ui, lines.join("\n"), [...menu.places, ...(menu.more ?? [])].filter(isOption), signal);
  }, runSignal);
}
