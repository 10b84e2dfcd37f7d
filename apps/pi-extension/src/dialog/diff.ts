import { generateDiffString } from "@earendil-works/pi-coding-agent";
import type { Question, ToolCall } from "@piexis/core";
import { asText, type Fields, fieldsOf } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import type { BodyLine } from "./lines.ts";

// Comparing takes quadratic time at worst, and the user is waiting.
const MAX_LINES = 2000;
const MAX_BYTES = 512 * 1024;
const CONTEXT = 2;

const note = (text: string): BodyLine => ({ text, tone: "quiet" });
const splitLines = (text: string) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));
const added = (text: string) => splitLines(text).map((line): BodyLine => ({ text: `+ ${line}`, tone: "added" }));
const removed = (text: string) => splitLines(text).map((line): BodyLine => ({ text: `- ${line}`, tone: "removed" }));
const isLong = (text: string) => splitLines(text).length > MAX_LINES;

/** The arguments of one of Pi's own tools. Another tool of the same name may mean anything by them. */
export const builtInArguments = ({ about, input }: ToolCall): Fields =>
  about?.kind === "foreign" || about?.kind === "mcp" ? {} : fieldsOf(input);

function compare(before: string, after: string): BodyLine[] {
  if (isLong(before) || isLong(after)) return [...added(after), ...removed(before)];
  return splitLines(generateDiffString(before, after, CONTEXT).diff).map((line): BodyLine => {
    const [, sign = " ", text = "…"] = /^([-+ ]) *\d+ (.*)$/s.exec(line) ?? [];
    return { text: `${sign} ${text}`, tone: sign === "+" ? "added" : sign === "-" ? "removed" : "quiet" };
  });
}

/** `undefined` if the file holds something that cannot be shown. */
const oldText = (path: string) => (localFiles.kind(path) === undefined ? "" : localFiles.readText(path, MAX_BYTES));

/** A patch in Git's format, in colour. Within a hunk, `--- x` is a line that goes and no file's name. */
function patchLines(patch: string): BodyLine[] {
  let isInHunk = false;
  return splitLines(patch).flatMap((text): BodyLine | [] => {
    isInHunk = text.startsWith("@@") || (isInHunk && !text.startsWith("diff "));
    if (isInHunk) return { text, tone: text.startsWith("+") ? "added" : text.startsWith("-") ? "removed" : "quiet" };
    if (/^(?:index|---|\+\+\+) /.test(text)) return [];
    return text.startsWith("diff ")
      ? { text: text.replace(/^diff --git a\/(.+) b\/\1$/, "$1"), tone: "asked" }
      : note(text);
  });
}

/** What an `edit` or a `write` would change. A credential file is never opened, and its old text never shown. */
export function diffOf({ call, decision, patch }: Question): BodyLine[] {
  if (patch !== undefined) return patchLines(patch);
  const input = builtInArguments(call);
  const isSecret = decision.effects.some(({ finding }) => finding.sensitive === "credential");
  const secretNote = note("Only the new text is shown, as this is a credential file.");

  if (call.tool === "edit" && (Array.isArray(input.edits) || "newText" in input)) {
    const edits = (Array.isArray(input.edits) ? input.edits : [input]).map(fieldsOf);
    if (isSecret) return [secretNote, ...edits.flatMap(({ newText }) => added(asText(newText) ?? ""))];
    return edits.flatMap((edit, index) => [
      ...(index > 0 ? [note("  …")] : []),
      ...compare(`${asText(edit.oldText) ?? ""}\n`, `${asText(edit.newText) ?? ""}\n`),
    ]);
  }

  const [effect] = decision.effects;
  if (call.tool !== "write" || typeof input.content !== "string" || effect?.kind !== "write") return [];
  if (isSecret) return [secretNote, ...added(input.content)];
  const before = effect.path === undefined ? undefined : oldText(effect.path);
  if (before !== undefined) return compare(before, input.content);
  return [note("Only the new text is shown, as the old cannot be compared."), ...added(input.content)];
}
