import { visibleWidth } from "@earendil-works/pi-tui";
import { clip, firstOf, type Line, piece, plainText, type Tone, wrap } from "./lines.ts";
import { type Page, pagesOf, summaryOf } from "./pages.ts";
import { isOption, type Place, placesOf, type Sheet } from "./sheet.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What the user has done to a dialog in the terminal. */
export interface View {
  readonly selected: number;
  readonly page: number;
  /** Whether an answer has turned to a page that was still unseen, in place of being taken. */
  readonly hasTurned?: boolean;
  /** Whether "More" has been opened. */
  readonly isExpanded: boolean;
  /** `opening` takes no keys yet. `stray` follows typed text, and takes no Enter and no number. */
  readonly phase: "opening" | "choosing" | "stray" | "writing";
}

export interface Layout {
  readonly lines: readonly Line[];
  /** 0 if the first page shows everything. */
  readonly lastPage: number;
}

/** An RPC client wraps lines itself, so this only bounds the title. */
const TITLE_SIZE = { width: 240, height: 32 };
/** For a patch, which is bounded where it is made. */
export const WHOLE_TITLE = { ...TITLE_SIZE, height: Number.POSITIVE_INFINITY };
const MAX_LINES_OF_A_CHOICE = 4;
/** The columns of a place's number and the arrow. */
const GUTTER = 4;
/** The two rules, and a line of the body above the one that parts it from the places. */
const BESIDE_PLACES = 4;

/** Every place gets a line, and long ones more while there is room. `cut` has those that were cut, in full. */
function placeLines(places: readonly Place<unknown>[], { selected, phase }: View, { width, height }: Size) {
  const toneOf = (index: number): Tone =>
    !isOption(places[index]) ? "absent" : phase !== "choosing" ? "quiet" : index === selected ? "selected" : "plain";
  const labels = places.map((place) => (isOption(place) ? place.label : place));
  const wrapped = labels.map((label, index) => wrap(label, toneOf(index), width - GUTTER));
  const heightAt = (most: number) => wrapped.reduce((sum, { length }) => sum + Math.min(length, most), 0);
  let most = MAX_LINES_OF_A_CHOICE;
  while (most > 1 && heightAt(most) > (height * 2) / 3 - 2) most--;

  const gutterOf = (index: number): Line => [
    piece(`${(index + 1) % 10} `, isOption(places[index]) ? "quiet" : "absent"),
    piece(index === selected ? "→ " : "  ", phase === "choosing" ? "selected" : "quiet"),
  ];
  const shown = wrapped.map((lines, index) =>
    firstOf(lines, most, width - GUTTER).map((line, row) => [
      ...(row === 0 ? gutterOf(index) : [piece(" ".repeat(GUTTER))]),
      ...line,
    ]),
  );
  const room = Math.max(1, height - BESIDE_PLACES);
  const from = Math.max(0, selected + 1 - room);
  const cut = labels.filter((_, index) => (wrapped[index]?.length ?? 0) > most);
  return { lines: shown.slice(from, from + room).flat(), cut: cut.flatMap((label) => wrap(label, "plain", width, 2)) };
}

function keysOf({ phase }: View, count: number, escape: string): Line {
  switch (phase) {
    case "opening":
      return [piece("One moment…", "quiet")];
    case "writing":
      return [piece("Enter send · Esc back", "quiet")];
    case "stray":
      return [piece(`Typing does not answer this. Choose with ↑ or ↓, or ${escape} with Esc.`, "warning")];
    case "choosing":
      return [
        piece(`${count < 10 ? `1-${count}` : "0-9"} answer · ↑↓ choose · Enter confirm · Esc ${escape}`, "quiet"),
      ];
  }
}

/** A line across the window, with words in it. */
function rule(stroke: string, tone: Tone, words: Line, width: number): Line {
  const rest = Math.max(0, width - visibleWidth(plainText(words)) - 4);
  return [piece(`${stroke.repeat(2)} `, tone), ...words, piece(` ${stroke.repeat(rest)}`, tone)];
}

const oneLine = (text: string, tone: Tone, width: number): Line => firstOf(wrap(text, tone, width), 1, width)[0] ?? [];

const within = (lines: readonly Line[], { width, height }: Size) =>
  lines.slice(0, height).map((line) => clip(line, width));

/** The sheet without its places, for a client that draws those itself. */
export function titleFor({ title, sections }: Sheet, size: Size = TITLE_SIZE): string {
  const body = summaryOf(sections(size.width), size.height - 1);
  return within([oneLine(title, "plain", size.width), ...body], size)
    .map(plainText)
    .join("\n");
}

/** The dialog as lines, never wider or taller than `size`. */
export function layout(sheet: Sheet, size: Size, view: View): Layout {
  const width = size.width - 2;
  const places = placesOf(sheet, view.isExpanded);
  const { lines: choices, cut } = placeLines(places, view, { width, height: size.height });
  const pages = pagesOf(sheet.sections(width), cut, Math.max(1, size.height - choices.length - 3));
  const page = Math.min(view.page, pages.count - 1);

  const selected = places[view.selected];
  const asks = view.phase === "writing" && isOption(selected) ? selected.asks : undefined;
  const controls = asks === undefined ? choices : [[piece(asks, "selected")], [piece("", "field")]];
  const advice = view.hasTurned ? "see every page, then choose again" : "←→ to read on";
  const turn = [piece(`page ${page + 1} of ${pages.count} · ${advice}`, "warning")];
  const indented = (lines: Page) => lines.map((line) => [piece(" "), ...line]);
  const [stroke, tone] = sheet.isDangerous ? (["━", "danger"] as const) : (["─", "selected"] as const);
  const lines = [
    rule(stroke, tone, oneLine(sheet.title, tone, size.width - 4), size.width),
    ...indented(pages.at(page)),
    pages.count > 1 ? rule("┄", "quiet", turn, size.width) : [],
    ...indented(controls),
    rule(stroke, tone, keysOf(view, places.length, sheet.escape), size.width),
  ];
  return { lines: within(lines, size), lastPage: pages.count - 1 };
}
