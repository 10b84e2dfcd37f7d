import { getSelectListTheme, type Theme } from "@earendil-works/pi-coding-agent";
import { type Component, SelectList, truncateToWidth, type TUI, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { printable } from "@piexis/shared";
import type { Session } from "../session/session.ts";

/** Its texts are not yet printable. */
export interface Row {
  readonly label: string;
  /** Shown beneath the list while the cursor is on it. */
  readonly about: string;
  /** What Enter does, in a word or two. */
  readonly enter: string;
}

interface List {
  readonly title: string;
  readonly rows: readonly Row[];
  readonly start: number;
}

const ABOUT_LINES = 3;
const MAX_VISIBLE = 12;
/** The lines around the rows, Pi's footer and a little of the conversation. */
const AROUND = 14;

/** The list keeps its height, so that no row moves as the cursor does. */
function componentOf({ title, rows, start }: List, tui: TUI, theme: Theme, done: (index?: number) => void): Component {
  const items = rows.map(({ label }, index) => ({ value: `${index}`, label: printable(label) }));
  const list = new SelectList(
    items,
    Math.max(3, Math.min(MAX_VISIBLE, tui.terminal.rows - AROUND)),
    getSelectListTheme(),
    {
      truncatePrimary: ({ text, maxWidth }) => truncateToWidth(text, maxWidth, "…"),
    },
  );
  list.setSelectedIndex(start);
  list.onSelect = ({ value }) => done(Number(value));
  list.onCancel = () => done();

  function render(width: number): string[] {
    const { about = "", enter = "" } = rows[Number(list.getSelectedItem()?.value)] ?? {};
    const wrapped = wrapTextWithAnsi(printable(about), Math.max(1, width - 2));
    const shown = Array.from({ length: ABOUT_LINES }, (_, index) =>
      wrapped.slice(index, index < ABOUT_LINES - 1 ? index + 1 : undefined).join(" "),
    );
    return [
      theme.fg("border", "─".repeat(width)),
      ` ${theme.style(printable(title), { fg: "accent", bold: true })}`,
      ...list.render(width - 1).map((line) => ` ${line}`),
      "",
      ...shown.map((line) => ` ${theme.fg("muted", line)}`),
      ` ${theme.fg("dim", `↑↓ move · Enter ${enter} · Esc close`)}`,
      theme.fg("border", "─".repeat(width)),
    ].map((line) => truncateToWidth(line, width, "…"));
  }
  return {
    render,
    handleInput(data) {
      list.handleInput(data);
      tui.requestRender();
    },
    invalidate: () => list.invalidate(),
  };
}

/** Gives the index of the row that the user picks. Nothing guards against a stray key, so a pick must change nothing. */
export function pickRow(session: Session, list: List): Promise<number | undefined> {
  const { ui, mode } = session.ctx;
  return session.dialog(async (signal) => {
    if (mode === "tui")
      return ui.custom<number | undefined>((tui, theme, _keys, done) => {
        signal.addEventListener("abort", () => done(undefined));
        return componentOf(list, tui, theme, done);
      });
    const labels = list.rows.map(({ label }) => printable(label));
    // In every other dialog the first choice is the plain yes, and a client may give it unseen.
    const index = labels.indexOf((await ui.select(printable(list.title), ["Close", ...labels], { signal })) ?? "");
    return index < 0 ? undefined : index;
  });
}
