// What the adapters of Claude Code, Codex and Gemini CLI have in common.
import { dirname, isAbsolute, join, resolve } from "node:path";
import { asText, fieldsOf } from "@piexis/shared";
import type { Action, Selection } from "@piexis/shell-analyzer";
import type { ToolCall } from "../calls/call.ts";
import { extraArgumentsIn } from "../calls/extra-arguments.ts";

/** Where a call was made. */
export interface Origin {
  readonly cwd: string;
  readonly home: string;
  /** Folders in which the host keeps the agent's plans and memory. */
  readonly notes?: readonly string[];
  /** The names and ids of the subagents that the agent has started. */
  readonly agents?: readonly string[];
  /** What lies at a path, links not followed. Without it, each path is taken for what it seems. */
  readonly kindOf?: (path: string) => "missing" | "link" | "other";
}

export const declared = (tool: string, input: unknown, actions: readonly Action[]): ToolCall => ({
  tool,
  input,
  about: { kind: "declared", actions },
});

export const shellCall = (command: unknown, background: unknown): ToolCall => ({
  tool: "bash",
  input: { command },
  ...(background === true && { about: { kind: "built-in", background } }),
});

/** A tool of an MCP server, or else one that is never taken for a tool that the gate knows, whatever its name. */
export function unmapped(
  tool: string,
  input: unknown,
  owner: string,
  mcp: { prefix: string; reads: RegExp },
): ToolCall {
  const readOnly = mcp.reads.test(tool);
  const isMcp = readOnly || tool.startsWith(mcp.prefix);
  return { tool, input, about: isMcp ? { kind: "mcp", readOnly } : { kind: "foreign", owner } };
}

/** Keeps what the mapping of a call left out, such as a `cwd` that its tool is not known to take, from going unjudged. */
export function withExtras(call: ToolCall, input: unknown, mapped?: string): ToolCall {
  const extras = extraArgumentsIn(input).filter(([name]) => name !== mapped);
  const { about } = call;
  if (extras.length === 0) return call;
  if (about?.kind !== "declared") return { ...call, input: { ...fieldsOf(call.input), ...Object.fromEntries(extras) } };
  const unknown = extras.map(([name]): Action => ({
    kind: "unknown",
    note: `has the argument "${name}", which could change what it does`,
  }));
  return about.actions.length === 0 ? call : { ...call, about: { ...about, actions: [...about.actions, ...unknown] } };
}

/** Where a path may lead. Hosts differ on whether they expand `~`, and on whether `..` is applied before a link. */
export function placesOf(path: string, { cwd, home }: Origin): string[] {
  const written = isAbsolute(path) ? path : `${cwd}/${path}`;
  return [
    resolve(written),
    ...(path.split("/").includes("..") ? [written] : []),
    ...(/^~(?:\/|$)/.test(path) ? [join(home, path.slice(1))] : []),
  ];
}

/** Whether a path is one of the agent's plans or memories. */
export function isNote(path: unknown, { notes = [], kindOf }: Origin): boolean {
  if (typeof path !== "string" || !path.endsWith(".md") || path.includes("\0")) return false;
  return path === resolve(path) && notes.includes(dirname(path)) && kindOf?.(path) !== "link";
}

export function fetches(url: string | undefined): Action {
  const address = URL.parse(url ?? "");
  if (!address || !/^https?:$/.test(address.protocol)) return { kind: "opaque", note: "names no web address" };
  return { kind: "fetch", host: address.hostname, source: "web", note: `reads ${address.href}` };
}

export const searchesWeb = (query: unknown): Action => ({
  kind: "fetch",
  host: undefined,
  source: "web",
  note: `searches the web for ${JSON.stringify(asText(query) ?? "")}`,
});

/** Lists or reads what a glob finds, which may lie outside the folder that it starts from. */
export function globActions(kind: "list" | "read", glob: string, from: Origin, selection: Selection): Action[] {
  const wild = glob.search(/[*?[{(\\]/);
  const cut = wild === -1 ? glob.length : glob.lastIndexOf("/", wild) + 1;
  const rest = glob.slice(cut);
  // `[...slug]` is how several web frameworks name a folder.
  if (/\.\.|[{,][/~]/.test(rest.replace(/\[\.{3}\w/g, "")))
    return [{ kind: "opaque", note: "has a pattern that may lead anywhere" }];
  const name = rest.slice(rest.lastIndexOf("/") + 1);
  const isPlain = name !== "" && !/\{[^}]*\/|[()\\]/.test(rest);
  const recursive = { ...selection, ...(kind === "read" && isPlain && { include: [name], ignoreCase: true }) };
  return placesOf(glob.slice(0, cut), from).map((path) => ({ kind, path, recursive }));
}

export const listsGlob = (glob: unknown, folders: readonly string[], origin: Origin): Action[] =>
  folders.flatMap((cwd) => globActions("list", asText(glob) ?? "", { ...origin, cwd }, {}));
