import { isWithin, type Write } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";

const MAX_BYTES = 1024 * 1024;
/** How many files and versions of one are followed. Past that, its text is not known. */
const MAX_FOLLOWED = 64;

/** A tool may replace the first match or all. One that finds none may match loosely, with a result that we cannot tell. */
function edited(text: string, edits: NonNullable<Write["edits"]>): string[] | undefined {
  let [first, all] = [text.replaceAll("\r\n", "\n"), text.replaceAll("\r\n", "\n")];
  for (const edit of edits) {
    const oldText = edit.oldText.replaceAll("\r\n", "\n");
    if (!first.includes(oldText)) return undefined;
    first = first.replace(oldText, () => edit.newText);
    all = oldText === "" ? first : all.replaceAll(oldText, () => edit.newText);
  }
  return [first, all];
}

const flatten = (lists: readonly (string[] | undefined)[]) =>
  lists.every((list) => list !== undefined) ? [...new Set(lists.flat())] : undefined;

/** Every text that a file may hold during these writes, whichever of them happen. `undefined` if one is not known. */
export function textsOf(
  writes: readonly Write[],
  path: string,
  followed = new Map<string, string[] | undefined>(),
): string[] | undefined {
  if (followed.has(path) || followed.size > MAX_FOLLOWED) return followed.get(path);
  const before = localFiles.kind(path) === undefined ? "" : localFiles.readText(path, MAX_BYTES);
  let texts = before === undefined ? undefined : [before];
  followed.set(path, texts);

  for (const { path: target, appends, text, from, edits } of writes) {
    if (texts === undefined || !isWithin(path, target)) continue;
    const given = from === undefined ? undefined : textsOf(writes, from + path.slice(target.length), followed);
    const added = text === undefined ? given : [text];
    if (edits) texts = flatten(texts.map((old) => edited(old, edits)));
    else texts = flatten(appends ? texts.map((old) => added?.map((more) => old + more)) : [texts, added]);
    if (texts && texts.length > MAX_FOLLOWED) texts = undefined;
    followed.set(path, texts);
  }
  return texts;
}
