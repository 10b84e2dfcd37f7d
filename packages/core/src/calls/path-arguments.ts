import { resolve } from "node:path";
import { looksLikePath, MAX_PATH_LENGTH, PATH_LEAD } from "@piexis/shared";
import { hasEntry, localFiles } from "@piexis/shared/disk";
import type { Action } from "@piexis/shell-analyzer";
import type { ToolCall } from "./call.ts";
import { type Folders, pathsOf } from "./file-tools.ts";

const MAX_VALUES = 10_000;
const PATH_FIELD = /(?:path|file|filename|dir|directory|folder)s?$/i;
/** In these, a bare name such as `.env` is what the text is about. */
const PROSE_FIELD =
  /(?:title|subject|description|summary|label|reason|question|header|comment|message|query|queries|search|pattern|text|content)s?$/i;

/** The paths that a text names, going by its looks and by what is on the disk. */
function pathsByLook(field: string, value: string, folders: Folders): string[] {
  if (value.length > MAX_PATH_LENGTH || /[\n\0]/.test(value)) return [];
  const text = value.startsWith("file:///") ? value : value.replace(PATH_LEAD, "");
  if (text === "" || (PROSE_FIELD.test(field) && !text.includes("/"))) return [];
  const paths = pathsOf(text, folders);
  // A sentence may start with a path.
  if (/\s/.test(text)) return paths.filter(hasEntry);
  if (/^(?:~|file:\/\/)\//.test(text)) return paths;
  if (/^[./]/.test(text)) return looksLikePath(text, hasEntry) ? paths : paths.filter(hasEntry);
  // `owner/repository` is no path, and neither is a word that a folder happens to have for its name.
  const startsHere = text.includes("/") && hasEntry(resolve(folders.cwd, text.slice(0, text.indexOf("/"))));
  return paths.filter((path) => startsHere || localFiles.kind(path) === "file");
}

/** As an unfamiliar program's are, the arguments of an unfamiliar tool are taken to be read if they look like paths. */
export function readsOfArguments({ input }: ToolCall, folders: Folders): Action[] {
  const paths = new Set<string>();
  const values = Object.entries(input ?? {}).map(([field, value]) => ({ field, value: value as unknown, isTop: true }));
  // The list grows as it is read.
  for (const { field, value, isTop } of values) {
    if (typeof value === "string" && value !== "") {
      const found = isTop && PATH_FIELD.test(field) ? pathsOf(value, folders) : pathsByLook(field, value, folders);
      for (const path of found) paths.add(path);
    }
    if (typeof value !== "object" || value === null) continue;
    for (const [key, inner] of Object.entries(value)) {
      if (Array.isArray(value)) values.push({ field, value: inner, isTop });
      else values.push({ field: key, value: inner, isTop: false });
      if (/[./]/.test(key)) values.push({ field, value: key, isTop: false });
    }
    if (values.length > MAX_VALUES) return [{ kind: "opaque", note: `has more than ${MAX_VALUES} values to check` }];
  }
  return [...paths].map((path) => ({ kind: "read", path }));
}
