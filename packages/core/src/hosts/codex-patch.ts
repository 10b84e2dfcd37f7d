import { resolve } from "node:path";
import type { Write } from "@piexis/shared";
import { type Action, analyze, type Span } from "@piexis/shell-analyzer";
import { type Origin, placesOf } from "./mapping.ts";

export interface Hunk {
  readonly kind: "add" | "delete" | "update";
  readonly path: string;
  readonly movedTo?: string;
}

const HEADERS = { add: "*** Add File: ", delete: "*** Delete File: ", update: "*** Update File: " } as const;
const KINDS = ["add", "delete", "update"] as const;
const PROGRAMS = ["apply_patch", "applypatch"];
const MOVE = "*** Move to: ";

// White space as Rust has it, which differs from JavaScript's by two characters.
const trimEnd = (text: string) => text.replace(/(?<!\p{White_Space})\p{White_Space}+$/u, "");
const trim = (text: string) => trimEnd(text).replace(/^\p{White_Space}+/u, "");

/** The lines between the two markers. Codex also takes a patch that is still wrapped in its heredoc. */
function bodyOf(patch: string): string[] | undefined {
  const all = trim(patch).split("\n");
  const isWrapped = /^<<(['"]?)EOF\1\r?$/.test(all[0] ?? "") && all.at(-1)?.endsWith("EOF");
  const lines = isWrapped ? all.slice(1, -1) : all;
  const isWhole = trim(lines[0] ?? "") === "*** Begin Patch" && trim(lines.at(-1) ?? "") === "*** End Patch";
  return isWhole ? lines.slice(1, -1) : undefined;
}

/** The files that a patch in Codex's format names, or `undefined` if any line of it is in doubt. `noteLine` is told the other lines. */
export function parsePatch(patch: string, noteLine?: (hunk: number, line: string) => void): Hunk[] | undefined {
  const body = patch.includes("\0") ? undefined : bodyOf(patch);
  if (body === undefined) return undefined;
  const hunks: Hunk[] = [];
  for (const line of body) {
    const last = hunks.at(-1);
    // In an update an indented header is a line of the file. Anywhere else it is a header.
    const isContent =
      last?.kind === "update" ? /^(?:[ +-]|@@)/.test(line) : last?.kind === "add" && line.startsWith("+");
    if (isContent || line === "") noteLine?.(hunks.length - 1, line);
    if (isContent) continue;
    const text = trim(line);
    const kind = KINDS.find((one) => text.startsWith(HEADERS[one]));
    if (kind) hunks.push({ kind, path: text.slice(HEADERS[kind].length) });
    else if (last?.kind === "update" && last.movedTo === undefined && line.startsWith(MOVE) && text === trimEnd(line))
      hunks[hunks.length - 1] = { ...last, movedTo: text.slice(MOVE.length) };
    else if (text !== "" && text !== "*** End of File") return undefined;
  }
  return hunks.length > 0 && hunks.every(({ movedTo }) => movedTo !== "") ? hunks : undefined;
}

/** What a patch puts into each file. A part with no old lines goes to the file's end. */
export function patchWrites(patch: string, origin: Origin): Write[] {
  const bodies: string[][] = [];
  const hunks = parsePatch(patch, (hunk, line) => (bodies[hunk] ??= []).push(line)) ?? [];
  const side = (lines: readonly string[], other: string) =>
    lines.flatMap((line) => (line.startsWith(other) ? [] : `${line.slice(1)}\n`)).join("");
  return hunks.flatMap(({ kind, path: written }, at) =>
    placesOf(written, origin).flatMap((path): Write[] => {
      const lines = bodies[at] ?? [];
      if (kind !== "update") return kind === "add" ? [{ path, text: side(lines, "-") }] : [];
      const parts = lines
        .join("\n")
        .split(/(?:^|\n)@@.*\n/)
        .filter(Boolean)
        .map((part) => part.split("\n"));
      return parts.map((part) => {
        const [oldText, newText] = [side(part, "+"), side(part, "-")];
        return oldText === "" ? { path, appends: true, text: `\n${newText}` } : { path, edits: [{ oldText, newText }] };
      });
    }),
  );
}

export function patchActions(patch: string, origin: Origin): Action[] {
  const hunks = parsePatch(patch);
  if (hunks === undefined) return [{ kind: "opaque", cause: "syntax", note: "is a patch that cannot be read" }];
  // The disk does not yet show where an earlier hunk has put a file, so what is lost there is lost at its source.
  const sources = new Map<string, string>();
  const loses = (path: string): Action[] => (sources.has(path) ? [{ kind: "delete", path: sources.get(path) }] : []);

  function moves(path: string, to: string): Action[] {
    if (path === to) return [];
    const source = sources.get(path) ?? path;
    const lost = loses(to);
    sources.set(to, source);
    return [
      ...lost,
      { kind: "write", path: to, mode: "replace", from: source },
      { kind: "delete", path: source, movedTo: to },
    ];
  }

  return hunks.flatMap(({ kind, path: written, movedTo }) =>
    placesOf(written, origin).flatMap((path): Action[] => {
      if (kind === "add") return [...loses(path), { kind: "write", path, mode: "replace" }];
      if (kind === "delete") return [...loses(path), { kind: "delete", path }];
      const destinations = movedTo === undefined ? [] : placesOf(movedTo, origin);
      return [{ kind: "write", path, mode: "edit" }, ...destinations.flatMap((to) => moves(path, to))];
    }),
  );
}

/**
 * The patch in a command that does nothing but hand one to `apply_patch`, and the folder in which that runs. Codex takes
 * such a command for a patch and expands nothing, so both must stand in the text just as a shell would pass them.
 */
export async function patchInShell(
  text: string,
  { cwd, home }: Origin,
): Promise<{ patch: string; cwd: string } | undefined> {
  if (!PROGRAMS.some((name) => text.includes(name))) return undefined;
  const { commands, effects, contents } = await analyze(text, { cwd, home });
  const written = ({ span }: { span: Span }) => text.slice(span.start, span.end);
  const [applies, cd, ...others] = commands.toReversed();
  const [program = "", ...operands] = applies?.argv ?? [];
  // Its one effect is that of a program with no spec.
  if (!applies || !PROGRAMS.includes(program) || operands.length + others.length > 0 || effects.length > 1)
    return undefined;
  const folder = cd?.argv[1] ?? ".";
  const patch = contents.map(written).join("");
  const isAsWritten =
    (cd === undefined || ["", "'", '"'].some((quote) => written(cd) === `cd ${quote}${folder}${quote}`)) &&
    text.slice(0, (cd ?? applies).span.start).trim() === "" &&
    applies.input.kind === "text" &&
    applies.input.text === `${patch}\n`;
  return isAsWritten && applies.cwd === resolve(cwd, folder) ? { patch, cwd: applies.cwd } : undefined;
}
