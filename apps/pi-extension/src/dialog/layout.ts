import { visibleWidth } from "@earendil-works/pi-tui";
import type { Choice } from "@piexis/core";
import { clip, firstOf, type Line, piece, plainText, wrap } from "./lines.ts";
import { commandOf, type Content, type Sections, sectionsOf } from "./sections.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What the user has done to a dialog in the terminal. */
export interface View {
  readonly selected: number;
  /** 0 is the summary. The pages after it hold all that it leaves out. */
  readonly page: number;
  /** `opening` takes no keys yet. `stray` follows typed text, and takes no Enter. */
  readonly phase: "opening" | "choosing" | "stray" | "instructing";
}

export interface Layout {
  readonly lines: readonly Line[];
  /** 0 if the summary shows everything. */
  readonly lastPage: number;
}

/** In the order in which they are given room. A name that stands twice gets twice the room. */
const PRIORITY = ["call", "does", "undo", "loss", "warnings", "call", "call", "diff", "diff", "details"] as const;
/** In the order in which they are shown, with a blank line between groups. */
const GROUPS = [["call"], ["diff"], ["does", "warnings"], ["loss", "undo"], ["details"]] as const;
/** Below these heights, blank lines and the last rule give way. */
const ROOMY = { body: 12, window: 18 };
const MAX_LINES_OF_A_CHOICE = 4;

const joined = (groups: readonly (readonly Line[])[], gap: readonly Line[]): Line[] =>
  groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? [...gap, ...lines] : lines));

function summaryOf(sections: Sections, height: number): { lines: Line[]; isComplete: boolean } {
  const show = (linesOf: (name: keyof Sections) => readonly Line[], gap: readonly Line[]) =>
    joined(
      GROUPS.map((names) => names.flatMap(linesOf)),
      gap,
    );
  const whole = [[[]], []]
    .map((gap) => show((name) => sections[name].lines, gap))
    .find(({ length }) => length <= height);
  if (whole) return { lines: whole, isComplete: true };

  const gap = height >= ROOMY.body ? [[]] : [];
  const groups = GROUPS.filter((names) => names.some((name) => sections[name].lines.length > 0));
  const given = new Map<keyof Sections, number>();
  for (let left = height - gap.length * (groups.length - 1); left > 0;)
    for (const name of PRIORITY) {
      const has = given.get(name) ?? 0;
      if (left === 0 || has === sections[name].lines.length) continue;
      given.set(name, has + 1);
      left--;
    }
  const fitted = (name: keyof Sections) => (given.has(name) ? sections[name].fit(given.get(name) ?? 1) : []);
  return { lines: show(fitted, gap), isComplete: false };
}

/** Each page keeps the gravest line of the call in sight. */
function pagesOf(sections: Sections, scopes: readonly Line[], height: number) {
  const pinned = height > 3 ? [...sections.call.fit(1), [piece("┄".repeat(24), "quiet")]] : [];
  const all = joined([...GROUPS.map((names) => names.flatMap((name) => sections[name].lines)), scopes], [[]]);
  const size = Math.max(1, height - pinned.length);
  const linesOf = (page: number) => Array.from({ length: size }, (_, row) => all[(page - 1) * size + row] ?? []);
  return { count: Math.ceil(all.length / size), at: (page: number) => [...pinned, ...linesOf(page)] };
}

/** Every choice gets a line, and long ones more while there is room. `scopes` has those that were cut, in full. */
function choicesOf(choices: readonly Choice[], { selected, phase }: View, { width, height }: Size) {
  const wrapped = choices.map(({ label }, index) => {
    const tone = phase !== "choosing" ? "quiet" : index === selected ? "selected" : "plain";
    return wrap(label, tone, width - 2, 2);
  });
  const heightAt = (most: number) => wrapped.reduce((sum, { length }) => sum + Math.min(length, most), 0);
  let most = MAX_LINES_OF_A_CHOICE;
  while (most > 1 && heightAt(most) > height / 2) most--;

  const arrow = piece("→ ", phase === "choosing" ? "selected" : "quiet");
  const shown = wrapped.map((lines, index) =>
    firstOf(lines, most, width - 2).map((line, row) => [
      index === selected && row === 0 ? arrow : piece("  "),
      ...line,
    ]),
  );
  // The heading, the call and the keys need a line each.
  const room = Math.max(1, height - 3);
  const from = Math.max(0, selected + 1 - room);
  const cut = choices.filter((_, index) => (wrapped[index]?.length ?? 0) > most);
  return {
    lines: shown.slice(from, from + room).flat(),
    scopes: cut.flatMap(({ label }) => wrap(label, "plain", width, 2)),
  };
}

const FIELD: readonly Line[] = [[piece("What should the agent do instead?", "selected")], [piece("", "field")]];

function keysOf({ phase, page }: View, lastPage: number): Line {
  if (phase === "opening") return [piece("One moment…", "quiet")];
  if (phase === "instructing") return [piece("Enter deny and send · Esc back", "quiet")];
  if (phase === "stray")
    return [piece("Typing does not answer this. Choose with ↑ or ↓, or deny with Esc.", "warning")];
  const more = page > 0 ? `←→ page ${page} of ${lastPage}` : "→ read the rest";
  const keys = piece("↑↓ choose · Enter confirm · Esc deny", "quiet");
  return lastPage > 0 ? [piece(more, "warning"), piece(" · ", "quiet"), keys] : [keys];
}

export function headingOf(content: Content): string {
  const { call, dangerous, actor } = content;
  const what = commandOf(content) === undefined ? `${call.tool} call` : "command";
  const question = actor === undefined ? `Allow this ${what}?` : `Allow this ${what} from ${actor}?`;
  return piece(dangerous ? `Dangerous. ${question}` : question).text;
}

function frameOf(content: Content, width: number): { top: Line; bottom: Line } {
  const [stroke, tone] = content.dangerous ? (["━", "danger"] as const) : (["─", "selected"] as const);
  const heading = plainText(firstOf(wrap(headingOf(content), tone, width - 4), 1, width - 4)[0] ?? []);
  const rule = (length: number) => stroke.repeat(Math.max(0, length));
  return {
    top: [piece(`${rule(2)} ${heading} ${rule(width - visibleWidth(heading) - 4)}`, tone)],
    bottom: [piece(rule(width), tone)],
  };
}

/**
 * The dialog as lines, never wider or taller than `size`. Without a view it is the title for a client that draws the
 * choices itself.
 */
export function layout(content: Content, size: Size, view?: View): Layout {
  const within = (lines: readonly Line[]) => lines.slice(0, size.height).map((line) => clip(line, size.width));
  if (view === undefined) {
    const { lines } = summaryOf(sectionsOf(content, size.width), size.height - 1);
    return {
      lines: within([...firstOf(wrap(headingOf(content), "plain", size.width), 1, size.width), ...lines]),
      lastPage: 0,
    };
  }

  const width = size.width - 2;
  const { top, bottom } = frameOf(content, size.width);
  const gap: Line[] = size.height >= ROOMY.window ? [[]] : [];
  const choices = choicesOf(content.choices, view, { width, height: size.height });
  const height = Math.max(1, size.height - choices.lines.length - 2 - 4 * gap.length);
  const sections = sectionsOf(content, width);
  const summary = summaryOf(sections, height);
  const pages =
    summary.isComplete && choices.scopes.length === 0 ? undefined : pagesOf(sections, choices.scopes, height);
  const lastPage = pages?.count ?? 0;
  const page = Math.min(view.page, lastPage);

  const body = pages && page > 0 ? pages.at(page) : summary.lines;
  const controls = view.phase === "instructing" ? FIELD : choices.lines;
  const inner = [...gap, ...joined([body, controls, [keysOf({ ...view, page }, lastPage)]], gap)];
  return { lines: within([top, ...inner.map((line) => [piece(" "), ...line]), ...gap.map(() => bottom)]), lastPage };
}
