import { cutAtBlanks, UNKNOWN } from "../model/content.ts";
import type { Span } from "../model/effect.ts";
import {
  commonOrigin,
  knownText,
  literalWord,
  makeWord,
  type Piece,
  type ShellWord,
  valueText,
} from "../model/word.ts";
import { glob } from "./glob.ts";
import { escapePattern, hasWildcard } from "./pattern.ts";
import { jump, type Step } from "./step.ts";
import { lookUp } from "./variables.ts";

/** A piece of a word, before splitting and globbing. */
export interface Chunk extends Piece {
  /** `bare` text is globbed. What an unquoted expansion gave is split too. A `break` parts the words of `"$@"`. */
  readonly quoting: "quoted" | "bare" | "expanded" | "break";
}

export const patternOf = (chunks: readonly Chunk[]): string =>
  chunks.map(({ text, quoting }) => (quoting === "quoted" ? escapePattern(text) : text)).join("");

/** Word splitting, then pathname expansion. */
export function toWords(step: Step, chunks: readonly Chunk[], span: Span): ShellWord[] {
  const fields = chunks.some(({ quoting }) => quoting === "expanded" || quoting === "break")
    ? split(step, chunks)
    : [chunks];
  return fields.flatMap((field) => (field.length > 0 ? expandField(step, field, span) : []));
}

function split(step: Step, chunks: readonly Chunk[]): Chunk[][] {
  const separators = knownText(lookUp(step, "IFS") ?? [{ text: " \t\n" }]);
  const blank = separators !== undefined && /^[ \t\n]*$/.test(separators);
  const fields: Chunk[][] = [[]];
  for (const chunk of chunks) {
    if (chunk.quoting === "break") fields.push([]);
    else if (chunk.quoting !== "expanded") fields.at(-1)?.push(chunk);
    else if (chunk.content && blank)
      fields.at(-1)?.push(separators.includes(" ") ? { ...chunk, content: cutAtBlanks(chunk.content) } : chunk);
    else if (
      !blank &&
      (chunk.content || separators === undefined || separators.split("").some((mark) => chunk.text.includes(mark)))
    ) {
      fields.at(-1)?.push({ ...chunk, content: chunk.content?.kind === "download" ? chunk.content : UNKNOWN });
    } else {
      for (const [index, text] of chunk.text.split(new RegExp(`[${blank ? separators : ""}]+`)).entries()) {
        if (index > 0) fields.push([]);
        if (text !== "") fields.at(-1)?.push({ ...chunk, text });
      }
    }
  }
  return fields;
}

/** Zsh expands `=program`, and a `~` or a range such as `{1..$n}` that only an expansion has made. */
function expandsLate(field: readonly Chunk[]): boolean {
  const [first] = field.filter(({ text }) => text !== "");
  const text = valueText(field);
  if (first?.quoting === "bare" && /^(?:~|=[^=])/.test(text)) return true;
  return (
    field.some((chunk) => chunk.quoting === "bare" && chunk.text.includes("{")) &&
    /\{[^{}]{0,64}\.\.[^{}]{0,64}\}/.test(text)
  );
}

function expandField(step: Step, chunks: readonly Chunk[], span: Span): ShellWord[] {
  const inZsh = step.frame.shell === "zsh";
  if (inZsh && expandsLate(chunks)) return [makeWord([{ text: valueText(chunks), content: UNKNOWN }], span, true)];
  // Zsh does not glob what a substitution prints.
  const field = inZsh
    ? chunks.map((chunk): Chunk =>
        chunk.quoting === "expanded" && !chunk.content ? { ...chunk, quoting: "quoted" } : chunk,
      )
    : chunks;
  const wild =
    field.some(({ text, quoting, content }) => quoting !== "quoted" && !content && /[*?[]/.test(text)) &&
    hasWildcard(patternOf(field));
  if (field.some((chunk) => chunk.content)) {
    const splits = field.some(({ content, quoting }) => content && quoting === "expanded");
    // The wildcards of a computed word match names that we cannot list.
    const pieces = wild ? [...field, { text: "", content: UNKNOWN }] : field;
    return [makeWord(pieces, span, splits)];
  }
  const text = valueText(field);
  const origin = commonOrigin(field);
  if (!wild) return [literalWord(text, span, origin)];

  const { state, run } = step;
  const dots = state.variables.has("GLOBIGNORE") || run.env?.["GLOBIGNORE"] ? ["dotglob"] : [];
  const found = glob(run.disk, state.cwd, patternOf(field), inZsh ? ["zsh"] : [...state.options, ...dots]);
  if (!found) return [makeWord([{ text, content: UNKNOWN }], span, true)];
  const { matches, folder } = found;
  if (matches.length === 0 && inZsh) {
    // The command then fails, or ends the shell and so cuts short what that prints.
    step.mayAbort = true;
    if (step.frame.via.at(-1)?.traits.includes("wrapper"))
      step.opaque("has a glob with no match, which ends eval in zsh", span);
    if (step.frame.captured) jump(step.frame, step.frame.exits, state);
  }
  if (matches.length === 0 && state.options.includes("nullglob")) return [];
  const literal = matches.length === 0 || state.options.includes("noglob") ? [text] : [];
  return [...literal, ...matches].map((match) => ({
    ...literalWord(match, span, match === text ? origin : undefined),
    globbedIn: folder,
  }));
}
