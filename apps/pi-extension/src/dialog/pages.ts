import type { Line } from "./lines.ts";
import type { Sections } from "./sections.ts";

type Name = keyof Sections;
type Body = Partial<Sections>;
export type Page = readonly Line[];

/** In the order in which they are given room. A name that stands twice gets twice the room. */
const PRIORITY = ["call", "does", "undo", "loss", "warnings", "call", "call", "diff", "diff", "details"] as const;
/** In the order in which they are shown, with a blank line between groups. */
const GROUPS = [["call"], ["does", "warnings"], ["loss", "undo"], ["details"], ["diff"]] as const;
/** What must be seen before an answer. The rest is read from its start. */
const HEAD = ["call", "does", "warnings", "loss", "undo"] as const;
/** Below this height, a summary has no blank lines. */
const ROOMY = 12;

const joined = (groups: readonly Page[], gap: Page): Line[] =>
  groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? [...gap, ...lines] : lines));

const show = (linesOf: (name: Name) => Page | undefined, gap: Page) =>
  joined(
    GROUPS.map((names) => names.flatMap((name) => linesOf(name) ?? [])),
    gap,
  );

const lengthOf = (body: Body, names: readonly Name[]) =>
  names.reduce((sum, name) => sum + (body[name]?.lines.length ?? 0), 0);

/** All of it, if that fits, and with as much air as fits. */
function whole(body: Body, height: number): Line[] | undefined {
  if (lengthOf(body, GROUPS.flat()) > height) return undefined;
  const airy = show((name) => body[name]?.lines, [[]]);
  return [[[], ...airy], airy].find(({ length }) => length <= height) ?? show((name) => body[name]?.lines, []);
}

/** What matters most of each section, for a body that does not fit. */
function abridged(body: Body, height: number): Line[] {
  const gap = height >= ROOMY ? [[]] : [];
  const groups = GROUPS.filter((names) => lengthOf(body, names) > 0);
  const given = new Map<Name, number>();
  for (let left = height - gap.length * (groups.length - 1); left > 0;)
    for (const name of PRIORITY) {
      const has = given.get(name) ?? 0;
      if (left === 0 || has === lengthOf(body, [name])) continue;
      given.set(name, has + 1);
      left--;
    }
  return show((name) => (given.has(name) ? body[name]?.fit(given.get(name) ?? 1) : []), gap);
}

/** One page that stands for the whole. */
export const summaryOf = (body: Body, height: number): Page =>
  whole(body, height)?.filter((line, index) => index > 0 || line.length > 0) ?? abridged(body, height);

/**
 * The body and `appendix` in pages. Those after the first keep the gravest line of the call in sight. If the head alone
 * overflows, a summary comes first, so that no padding can push the danger out of view.
 */
export function pagesOf(body: Body, appendix: Page, height: number): { count: number; at(page: number): Page } {
  const fitting = whole(body, height);
  if (fitting && appendix.length === 0) return { count: 1, at: () => fitting };

  const all = joined([show((name) => body[name]?.lines, []), appendix], [[]]);
  const summary = fitting ?? (lengthOf(body, HEAD) < height ? undefined : abridged(body, height));
  const rest = fitting ? appendix : summary ? all : all.slice(height);
  const pinned = height > 3 ? (body.call?.fit(1) ?? []) : [];
  const size = Math.max(1, height - pinned.length);
  function linesOf(page: number): Page {
    if (page === 0) return summary ?? all;
    const own = rest.slice((page - 1) * size, page * size);
    return [...pinned.filter((line) => !own.includes(line)), ...own];
  }
  return {
    count: 1 + Math.ceil(rest.length / size),
    at(page) {
      const lines = linesOf(page);
      return Array.from({ length: height }, (_, row) => lines[row] ?? []);
    },
  };
}
