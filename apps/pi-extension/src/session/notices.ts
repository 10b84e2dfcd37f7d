import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { ENTRY } from "./entries.ts";

export type Level = "info" | "warning" | "error";

/** Shows each notice once, and leaves it standing. */
export function createNotices(pi: ExtensionAPI) {
  // Pi's terminal writes a plain notice over the one before it, but keeps an entry. A notice may hold a secret, and is
  // stale in another process, so the entry has only a key to it.
  const texts = new Map<unknown, string>();
  const shown = new Set<string>();
  pi.registerEntryRenderer(ENTRY.notice, ({ data }, _options, theme) => {
    const text = texts.get(data);
    // A report brings its own colours.
    return text === undefined ? undefined : new Text(text.includes("\x1b") ? text : theme.fg("muted", text), 1, 0);
  });

  /** The user has asked for something, so what they were told before may be said again. */
  const startAfresh = () => shown.clear();
  pi.on("input", startAfresh);

  function show({ hasUI, mode, ui }: ExtensionContext, text: string, level: Level): void {
    if (shown.has(text)) return;
    shown.add(text);
    if (!hasUI) return void process.stderr.write(`${text}\n`);
    if (mode !== "tui" || level !== "info") return ui.notify(text, level);
    const key = crypto.randomUUID();
    texts.set(key, text);
    pi.appendEntry(ENTRY.notice, key);
  }
  return { show, startAfresh };
}
