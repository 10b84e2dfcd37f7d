import { join } from "node:path";
import type { TemplateFile } from "@piexis/core";
import { localFiles, readStart, realPath } from "@piexis/shared/disk";

const MAX_HEAD_BYTES = 4096;
const DECLARED_NAME = /^---\r?\n(?:(?!---).*\r?\n)*?name:[ \t]*["']?([^"'\s]+)/;

/** The skills in a folder, each with the name in its front matter and that of its own folder. */
export function skillsIn(folder: string): { path: string; declared: string | undefined; folder: string }[] {
  return (localFiles.list(folder) ?? []).flatMap((entry) => {
    const path = join(folder, entry, "SKILL.md");
    const head = readStart(path, MAX_HEAD_BYTES)?.toString();
    return head === undefined ? [] : { path, declared: DECLARED_NAME.exec(head)?.[1], folder: entry };
  });
}

/** No event says which file a host took for a name, so a name that several have gives none. */
export function theOnly(files: readonly TemplateFile[]): TemplateFile[] {
  return new Set(files.map(({ path }) => realPath(path))).size === 1 ? files.slice(0, 1) : [];
}
