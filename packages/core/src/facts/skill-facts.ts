import type { Location } from "@piexis/path-policy";
import { isWithin, type Write } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import type { Lookup } from "./lookup.ts";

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

/** Every text that a file may hold during the call, whichever steps run. `undefined` if one is not known. */
function textsOf(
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

/** Stands for the files of a folder that cannot be known. */
const ANY_SKILL = "skills/any/SKILL.md";

/** The paths that a call would write at or below a folder, through any number of copies, moves and links. */
async function filesBrought(lookup: Lookup, folder: string, followed = new Set<Write>()): Promise<string[]> {
  const { disk } = lookup;
  let files: string[] = [];
  for (const write of lookup.writes()) {
    const at = isWithin(write.path, folder) ? write.path : folder;
    if (!isWithin(at, write.path) || followed.has(write)) continue;
    followed.add(write);
    files.push(write.unpacks ? `${at}/${ANY_SKILL}` : at);
    if (write.from === undefined) continue;
    const source = write.from + at.slice(write.path.length);
    const { paths, problem } = await disk.counterparts(disk.locate(source), at, {});
    if (problem) throw new Error(`what ${source} holds cannot be told: ${problem}`);
    const made = await filesBrought(lookup, source, followed);
    files = [...files, ...paths, ...made.map((path) => at + path.slice(source.length))];
  }
  return files;
}

/** Those of these files that another agent would load as a skill, and that may act once the call has written them. */
export function actingAmong({ disk, writes }: Lookup, files: readonly Location[]): string[] {
  const acts = ({ resolved }: Location) =>
    textsOf(writes(), resolved)?.some((text) => disk.isActingSkill(resolved, text)) ?? true;
  return files.filter((file) => file.skill === "file" && acts(file)).map(({ resolved }) => resolved);
}

/** Whether a write leaves a skill that may act: in this file, or below this folder of skills. */
export async function leavesActingSkill(lookup: Lookup, location: Location): Promise<boolean> {
  if (location.skill !== "folder") return actingAmong(lookup, [location]).length > 0;
  const files = await filesBrought(lookup, location.resolved).catch(() => undefined);
  return (
    files === undefined ||
    actingAmong(
      lookup,
      files.map((path) => lookup.disk.locate(path)),
    ).length > 0
  );
}
