import { spellings } from "@piexis/path-policy";
import { fieldsOf, messageOf } from "@piexis/shared";
import type { Action, Selection } from "@piexis/shell-analyzer";
import { argumentOf, MalformedCall, requireText, textArgument, type ToolCall } from "./call.ts";

export interface Folders {
  readonly cwd: string;
  readonly home: string;
}

/** Every path that a file tool might open for this argument. */
export function pathsOf(argument: string, folders: Folders, forWrite = false): string[] {
  try {
    return spellings(argument, { cwd: folders.cwd, home: folders.home, forWrite });
  } catch (error) {
    throw new MalformedCall(messageOf(error));
  }
}

const optionalText = (call: ToolCall, name: string) =>
  (argumentOf(call, name) ?? undefined) === undefined ? undefined : requireText(call, name);

const searchRoots = (call: ToolCall, folders: Folders) => pathsOf(optionalText(call, "path") || ".", folders);

/** How much `read` shows from the start of a file. */
function shownBy(call: ToolCall): true | number | undefined {
  const { path: _path, offset, limit, ...others } = fieldsOf(call.input);
  if ((offset && offset !== 1) || Object.keys(others).length > 0) return undefined;
  return limit === undefined || limit === null ? true : Number(limit) || undefined;
}

/** What ripgrep takes with these `--glob` arguments, of which the last to match a file wins. */
export function ripgrepSelection(globs: readonly string[], exclusion: string): Selection {
  const include = globs.filter((glob) => !glob.startsWith("!"));
  const excluded = globs.slice(globs.findLastIndex((glob) => !glob.startsWith("!")) + 1).map((glob) => glob.slice(1));
  return {
    ignored: false,
    exclusion,
    ...(include.length > 0 && { include, includeWins: true }),
    ...(excluded.length > 0 && { excludeFiles: excluded, excludeFolders: excluded }),
  };
}

/** The effects of the six file tools, or `undefined` for any other tool. */
export function fileToolActions(call: ToolCall, folders: Folders): Action[] | undefined {
  switch (call.tool) {
    case "read":
      return pathsOf(requireText(call, "path"), folders).map((path) => ({ kind: "read", path, shown: shownBy(call) }));
    case "write":
      requireText(call, "content");
      return pathsOf(requireText(call, "path"), folders, true).map((path) => ({
        kind: "write",
        path,
        mode: "replace",
      }));
    case "edit":
      if (!Array.isArray(argumentOf(call, "edits")) && textArgument(call, "oldText") === undefined)
        throw new MalformedCall('edit needs "edits" as a list');
      return pathsOf(requireText(call, "path"), folders).map((path) => ({ kind: "write", path, mode: "edit" }));
    case "ls":
      return searchRoots(call, folders).map((path) => ({ kind: "list", path }));
    case "find":
      requireText(call, "pattern");
      return searchRoots(call, folders).map((path) => ({ kind: "list", path, recursive: { ignored: false } }));
    case "grep": {
      requireText(call, "pattern");
      // It is taken to run `rg --hidden`, and to hand it `glob` as `--glob`, which overrides the ignore files.
      const glob = optionalText(call, "glob");
      const recursive = ripgrepSelection(glob ? [glob] : [], 'glob: "!{}"');
      return searchRoots(call, folders).map((path) => ({ kind: "read", path, recursive }));
    }
    default:
      return undefined;
  }
}
