import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { isKeyRelease, matchesKey } from "@earendil-works/pi-tui";

/** How long the keyboard must be still before a new dialog takes keys. */
export const STILL_MS = 600;

/**
 * Keeps an Enter that was meant for the editor from answering one of Pi's own dialogs. Enter counts after a pause or an
 * arrow key, and in a field after any key. Gives the way to stop.
 */
export function ignoreStrayEnter(ui: ExtensionUIContext, dialog: "list" | "field"): () => void {
  let readyAt = performance.now() + STILL_MS;
  return ui.onTerminalInput((data) => {
    if (isKeyRelease(data)) return undefined;
    const isEnter = matchesKey(data, "enter");
    const isStray = isEnter && performance.now() < readyAt;
    const isMeant = dialog === "field" ? !isEnter : matchesKey(data, "up") || matchesKey(data, "down");
    readyAt = isMeant ? 0 : performance.now() + STILL_MS;
    return isStray ? { consume: true } : undefined;
  });
}
