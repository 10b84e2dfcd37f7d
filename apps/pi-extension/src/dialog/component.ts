import type { KeybindingsManager, Theme } from "@earendil-works/pi-coding-agent";
import {
  type Component,
  decodePrintableKey,
  type Focusable,
  Input,
  isKeyRepeat,
  matchesKey,
  truncateToWidth,
  type TUI,
} from "@earendil-works/pi-tui";
import { layout, type Layout, type View } from "./layout.ts";
import type { Piece, Tone } from "./lines.ts";
import { isOption, MORE, type Option, type Picked, type Place, placesOf, type Sheet, YES } from "./sheet.ts";
import { STILL_MS } from "./stray-keys.ts";

/** A window that is taller than this keeps some lines of the conversation in sight. */
const TALL = { rows: 32, kept: 8 };
/** How long a number must stand alone. */
const ALONE_MS = 350;
const WAITING = "Piexis has a question waiting.";
const PASTE = "\x1b[200~";

const STYLES: Readonly<Record<Exclude<Tone, "field">, Parameters<Theme["style"]>[1]>> = {
  plain: { fg: "text" },
  quiet: { fg: "muted" },
  absent: { fg: "dim" },
  asked: { fg: "warning", bold: true },
  danger: { fg: "error", bold: true },
  warning: { fg: "warning" },
  good: { fg: "success" },
  added: { fg: "toolDiffAdded" },
  removed: { fg: "toolDiffRemoved" },
  selected: { fg: "accent", bold: true },
};

const isText = (data: string) =>
  /^\P{Cc}/u.test(data) ||
  data.startsWith(PASTE) ||
  decodePrintableKey(data) !== undefined ||
  matchesKey(data, "backspace");

/** As on the keyboard, 0 follows 9. */
function digitIn(data: string): number | undefined {
  const key = decodePrintableKey(data) ?? data;
  return /^\d$/.test(key) ? Number(key) || 10 : undefined;
}

const clamp = (index: number, last: number) => Math.max(0, Math.min(index, last));

/** Wrapping a long diff again for each key would be felt. */
function remembering<T>(sheet: Sheet<T>): Sheet<T> {
  let last: { width: number; sections: ReturnType<Sheet["sections"]> } | undefined;
  const sections = (width: number) =>
    (last = last?.width === width ? last : { width, sections: sheet.sections(width) }).sections;
  return { ...sheet, sections };
}

interface Terminal<T> {
  readonly tui: TUI;
  readonly theme: Theme;
  readonly keys: KeybindingsManager;
  readonly done: (answer: Picked<T> | undefined) => void;
}

/** The dialog in the terminal. Only Enter or a number answers it. */
export class Dialog<T> implements Component, Focusable {
  readonly #sheet: Sheet<T>;
  readonly #terminal: Terminal<T>;
  readonly #field = new Input();
  #view: View;
  #drawn: (Layout & { readonly size: string }) | undefined;
  #stillness: AbortController | undefined;
  #wasTyping = false;
  #beforeNumber = YES;
  /** The pages that have been shown. In a window of another size they hold other lines. */
  #seen = { size: "", pages: new Set<number>() };

  constructor(sheet: Sheet<T>, terminal: Terminal<T>) {
    this.#sheet = remembering(sheet);
    this.#terminal = terminal;
    this.#view = { selected: sheet.start ?? YES, page: 0, isExpanded: false, phase: "opening" };
  }

  get focused(): boolean {
    return this.#field.focused;
  }

  /** Keys that were meant for another dialog must not reach this one when that closes. */
  set focused(isFocused: boolean) {
    this.#field.focused = isFocused;
    if (isFocused || this.#view.phase === "writing") return;
    this.#stopWaiting();
    this.#change({ phase: "opening" });
  }

  render(width: number): string[] {
    // Whatever has taken the keys lies beneath this overlay, and must not be answered unseen.
    if (!this.focused) return [truncateToWidth(this.#terminal.theme.style(WAITING, STYLES.warning), width, "…", true)];
    // The wait starts when the user can see the dialog.
    if (this.#view.phase === "opening" && this.#stillness === undefined) this.#open();
    const { rows } = this.#terminal.tui.terminal;
    const height = Math.max(Math.min(rows, TALL.rows), rows - TALL.kept);
    const size = `${width}x${height}`;
    if (this.#drawn?.size !== size) this.#drawn = { ...layout(this.#sheet, { width, height }, this.#view), size };
    if (this.#seen.size !== size) this.#seen = { size, pages: new Set() };
    this.#seen.pages.add(Math.min(this.#view.page, this.#drawn.lastPage));
    const paint = ({ text, tone }: Piece) =>
      tone === "field"
        ? this.#field.render(Math.max(1, width - 2)).join("")
        : this.#terminal.theme.style(text, STYLES[tone]);
    return this.#drawn.lines.map((line) => truncateToWidth(line.map(paint).join(""), width, "", true));
  }

  handleInput(data: string): void {
    switch (this.#view.phase) {
      case "opening":
        this.#wasTyping ||= isText(data);
        return this.#open();
      case "choosing":
      case "stray":
        return this.#choose(data);
      case "writing":
        return this.#write(data);
    }
  }

  invalidate(): void {
    this.#field.invalidate();
  }

  dispose(): void {
    this.#stopWaiting();
  }

  #change(change: Partial<View>): void {
    this.#view = { ...this.#view, ...change };
    if (this.#drawn) this.#drawn = { ...this.#drawn, size: "" };
    this.#terminal.tui.requestRender();
  }

  /** Says whether anything was waiting for the keyboard to be still. */
  #stopWaiting(): boolean {
    const wasWaiting = this.#stillness !== undefined;
    this.#stillness?.abort();
    this.#stillness = undefined;
    return wasWaiting;
  }

  #whenStill(milliseconds: number, act: () => void): void {
    this.#stopWaiting();
    const { signal } = (this.#stillness = new AbortController());
    // After a busy spell, timers run before the keys that came meanwhile are read.
    setTimeout(() => setImmediate(() => !signal.aborted && this.#stopWaiting() && act()), milliseconds).unref();
  }

  #open(): void {
    this.#whenStill(STILL_MS, () => {
      this.#change({ phase: this.#wasTyping ? "stray" : "choosing" });
      this.#wasTyping = false;
    });
  }

  #choose(data: string): void {
    const { keys, done } = this.#terminal;
    const { selected, phase, isExpanded } = this.#view;
    const count = placesOf(this.#sheet, isExpanded).length;
    const lastPage = this.#drawn?.lastPage ?? 0;
    const page = Math.min(this.#view.page, lastPage);
    // An empty place is not skipped, or the same keys would reach another choice.
    const select = (index: number) => this.#change({ selected: clamp(index, count - 1), phase: "choosing" });
    const turnTo = (to: number) => this.#change({ page: clamp(to, lastPage) });
    const takesAnswer = phase === "choosing" && !isKeyRepeat(data);
    const number = digitIn(data);
    const followsNumber = this.#stopWaiting();

    if (keys.matches(data, "tui.select.up")) select(selected - 1);
    else if (keys.matches(data, "tui.select.down")) select(selected + 1);
    else if (keys.matches(data, "tui.select.pageUp") || matchesKey(data, "left")) turnTo(page - 1);
    else if (keys.matches(data, "tui.select.pageDown") || matchesKey(data, "right")) turnTo(page + 1);
    else if (matchesKey(data, "home")) turnTo(0);
    else if (matchesKey(data, "end")) turnTo(lastPage);
    else if (keys.matches(data, "tui.select.cancel")) done(undefined);
    else if (takesAnswer && !followsNumber && number !== undefined && number <= count) this.#takeNumber(number);
    // Whoever types has not seen the dialog, and the Enter that follows is meant to send their message.
    else if (isText(data)) this.#change({ phase: "stray", ...(followsNumber && { selected: this.#beforeNumber }) });
    else if (takesAnswer && keys.matches(data, "tui.select.confirm")) this.#confirm();
  }

  /** A number may be the start of a message, so it answers only once no other key has followed it. */
  #takeNumber(number: number): void {
    this.#beforeNumber = this.#view.selected;
    this.#change({ selected: number - 1 });
    const place = this.#place();
    if (isOption(place) && place.asks !== undefined) return this.#confirm();
    this.#whenStill(ALONE_MS, () => this.#confirm());
  }

  #place(): Place<T | undefined> | undefined {
    return placesOf(this.#sheet, this.#view.isExpanded)[this.#view.selected];
  }

  #confirm(): void {
    const place = this.#place();
    if (place === MORE) return this.#change({ isExpanded: true });
    if (!isOption(place)) return;
    const { value, asks, adoptsText } = place as Option<T>;
    const pages = Array.from({ length: (this.#drawn?.lastPage ?? 0) + 1 }, (_, page) => page);
    const unseen = adoptsText ? pages.find((page) => !this.#seen.pages.has(page)) : undefined;
    if (unseen !== undefined) return this.#change({ page: unseen, hasTurned: true });
    if (asks === undefined) return this.#terminal.done({ value });
    this.#field.onSubmit = (text) => this.#terminal.done({ value, text });
    this.#field.onEscape = () => this.#change({ phase: "choosing" });
    this.#change({ phase: "writing" });
  }

  #write(data: string): void {
    this.#field.handleInput(data);
    this.#terminal.tui.requestRender();
  }
}
