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
import type { Answer } from "@piexis/core";
import { layout, type Layout, type View } from "./layout.ts";
import type { Piece, Tone } from "./lines.ts";
import type { Content } from "./sections.ts";
import { STILL_MS } from "./stray-keys.ts";

/** A tall window keeps some of the conversation in sight. */
const MAX_LINES = 32;
const WAITING = "Piexis has a question waiting.";
const PASTE = "\x1b[200~";

const STYLES: Readonly<Record<Exclude<Tone, "field">, Parameters<Theme["style"]>[1]>> = {
  plain: { fg: "text" },
  quiet: { fg: "muted" },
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

export interface Terminal {
  readonly tui: TUI;
  readonly theme: Theme;
  readonly keys: KeybindingsManager;
  readonly done: (answer: Answer | undefined) => void;
}

/** The dialog in the terminal. Only Enter on an allowing choice approves. */
export class Dialog implements Component, Focusable {
  readonly #content: Content;
  readonly #terminal: Terminal;
  readonly #field = new Input();
  #view: View;
  #drawn: (Layout & { readonly size: string }) | undefined;
  #stillness: AbortController | undefined;
  #wasTyping = false;

  constructor(content: Content, terminal: Terminal) {
    this.#content = content;
    this.#terminal = terminal;
    const first = content.dangerous ? "deny-once" : "allow-once";
    this.#view = { selected: content.choices.findIndex(({ kind }) => kind === first), page: 0, phase: "opening" };
  }

  get focused(): boolean {
    return this.#field.focused;
  }

  /** Keys that were meant for another dialog must not reach this one when that closes. */
  set focused(isFocused: boolean) {
    this.#field.focused = isFocused;
    if (isFocused || this.#view.phase === "instructing") return;
    this.#stillness?.abort();
    this.#stillness = undefined;
    this.#change({ phase: "opening" });
  }

  render(width: number): string[] {
    // Whatever has taken the keys lies beneath this overlay, and must not be answered unseen.
    if (!this.focused) return [truncateToWidth(this.#terminal.theme.style(WAITING, STYLES.warning), width, "…", true)];
    // The wait starts when the user can see the dialog.
    if (this.#view.phase === "opening" && this.#stillness === undefined) this.#awaitStillness();
    const height = Math.min(this.#terminal.tui.terminal.rows, MAX_LINES);
    const size = `${width}x${height}`;
    if (this.#drawn?.size !== size) this.#drawn = { ...layout(this.#content, { width, height }, this.#view), size };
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
        return this.#awaitStillness();
      case "choosing":
      case "stray":
        return this.#choose(data);
      case "instructing":
        return this.#instruct(data);
    }
  }

  invalidate(): void {
    this.#field.invalidate();
  }

  dispose(): void {
    this.#stillness?.abort();
  }

  #change(change: Partial<View>): void {
    this.#view = { ...this.#view, ...change };
    if (this.#drawn) this.#drawn = { ...this.#drawn, size: "" };
    this.#terminal.tui.requestRender();
  }

  #awaitStillness(): void {
    this.#stillness?.abort();
    const { signal } = (this.#stillness = new AbortController());
    const open = () => {
      if (signal.aborted) return;
      this.#change({ phase: this.#wasTyping ? "stray" : "choosing" });
      this.#wasTyping = false;
    };
    // After a busy spell, timers run before the keys that came meanwhile are read.
    setTimeout(() => setImmediate(open), STILL_MS).unref();
  }

  #choose(data: string): void {
    const { keys, done } = this.#terminal;
    const { choices } = this.#content;
    const { selected, phase } = this.#view;
    const lastPage = this.#drawn?.lastPage ?? 0;
    const page = Math.min(this.#view.page, lastPage);
    const select = (index: number) => this.#change({ selected: choices[index] ? index : selected, phase: "choosing" });
    const turnTo = (to: number) => this.#change({ page: Math.max(0, Math.min(to, lastPage)) });

    if (keys.matches(data, "tui.select.up")) select(selected - 1);
    else if (keys.matches(data, "tui.select.down")) select(selected + 1);
    else if (keys.matches(data, "tui.select.pageUp") || matchesKey(data, "left")) turnTo(page - 1);
    else if (keys.matches(data, "tui.select.pageDown") || matchesKey(data, "right")) turnTo(page + 1);
    else if (matchesKey(data, "home")) turnTo(0);
    else if (matchesKey(data, "end")) turnTo(lastPage);
    else if (keys.matches(data, "tui.select.cancel")) done(undefined);
    // Whoever types has not seen the dialog, and the Enter that follows is meant to send their message.
    else if (isText(data)) this.#change({ phase: "stray" });
    else if (keys.matches(data, "tui.select.confirm") && phase === "choosing" && !isKeyRepeat(data)) this.#confirm();
  }

  #confirm(): void {
    const choice = this.#content.choices[this.#view.selected];
    if (choice?.kind !== "deny-and-instruct") return this.#terminal.done(choice && { choice });
    this.#field.onSubmit = (instruction) => this.#terminal.done({ choice, instruction });
    this.#field.onEscape = () => this.#change({ phase: "choosing" });
    this.#change({ phase: "instructing" });
  }

  #instruct(data: string): void {
    this.#field.handleInput(data);
    this.#terminal.tui.requestRender();
  }
}
