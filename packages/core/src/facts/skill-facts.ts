import type { Location } from "@piexis/path-policy";
import { isWithin, type Write } from "@piexis/shared";
import type { Lookup } from "./lookup.ts";
import { textsOf } from "./texts.ts";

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
