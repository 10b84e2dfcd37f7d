import { resolve } from "node:path";
import type { ToolEffect } from "@piexis/grants";
import { localFiles } from "@piexis/shared/disk";
import type { Action } from "@piexis/shell-analyzer";
import { requireText, textArgument, type ToolCall } from "./call.ts";
import { type Folders, pathsOf } from "./file-tools.ts";
import { readsOfArguments } from "./path-arguments.ts";

const MCP_NAME = /^mcp__|^(?:list|read)_mcp_resource/;
const WEB_NAME = /web|fetch|brows|crawl|scrape|http|url/i;

export const isMcp = ({ tool, about }: ToolCall): boolean => about?.kind === "mcp" || MCP_NAME.test(tool);

/** Whether a tool that we do not know is likely to bring back text from the web. */
export const looksLikeWebTool = (call: ToolCall): boolean =>
  WEB_NAME.test(call.tool) || textArgument(call, "url") !== undefined;

/** A tool that we do not know. Its arguments are still checked as paths. */
export function unfamiliarActions(call: ToolCall, folders: Folders): Action[] {
  const reads = readsOfArguments(call, folders);
  if (call.about?.kind === "mcp" && call.about.readOnly)
    return [{ kind: "fetch", host: undefined, source: "web", note: "reads from an MCP server" }, ...reads];
  const owner = call.about?.kind === "foreign" ? ` of ${call.about.owner}` : "";
  return [{ kind: "unknown", note: `is a tool${owner} whose behaviour is not known` }, ...reads];
}

/** The effects that the user's configuration, or a description that they confirmed, gives to a tool. */
export function mappedActions(call: ToolCall, mapping: ToolEffect, folders: Folders): Action[] {
  const { effect: kind } = mapping;
  const paths = () => (mapping.path === undefined ? [folders.cwd] : pathsOf(requireText(call, mapping.path), folders));
  const host = () => URL.parse((mapping.url && textArgument(call, mapping.url)) ?? "")?.hostname || undefined;
  switch (kind) {
    case "list":
    case "run":
    case "load":
      return paths().map((path) => ({ kind, path }));
    // We cannot know that the tool stops at a folder, so it is taken to go on below it.
    case "read":
    case "delete":
      return paths().map((path) => ({ kind, path, recursive: {} }));
    case "write":
      return paths().map((path) => ({ kind, path, mode: "replace", recursive: {} }));
    case "git":
      return paths().map((repository) => ({ kind, repository, operation: "commit" }));
    case "install":
      return [{ kind, scope: "new", path: folders.cwd, packages: [] }];
    case "fetch":
      return [{ kind, host: host(), source: "web" }];
    case "send":
      return [{ kind, host: host() }];
    case "process":
      return [{ kind, target: "other" }];
    case "remote":
    case "privilege":
    case "bypass":
    case "secret":
    case "unknown":
    case "opaque":
      return [{ kind }];
    case "shell":
      return [];
  }
}

/** Effects as the host declared them, and what they imply: a folder is taken whole, and a move lands somewhere. */
export function declaredActions(actions: readonly Action[], { cwd }: Folders): Action[] {
  const placed = (path: string) => (path.startsWith("/") ? path : resolve(cwd, path));
  const written = new Set(actions.flatMap((action) => (action.kind === "write" ? action.path : [])));
  return actions.flatMap((action): Action[] => {
    if (!("path" in action) || action.path === undefined) return [action];
    const path = placed(action.path);
    const reachesIn =
      action.kind === "read" || action.kind === "delete" || (action.kind === "write" && action.mode !== "create");
    const extent = reachesIn && localFiles.kind(path) === "directory" ? { recursive: action.recursive ?? {} } : {};
    if (action.kind !== "delete" || action.movedTo === undefined) return [{ ...action, ...extent, path }];
    const movedTo = placed(action.movedTo);
    const lands: Action = { kind: "write", mode: "replace", ...extent, path: movedTo, from: path };
    return [{ ...action, ...extent, path, movedTo }, ...(written.has(action.movedTo) ? [] : [lands])];
  });
}
