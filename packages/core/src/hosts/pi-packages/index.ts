// What the tools of popular Pi packages do, written from their source. Loaded when such a tool is first called.
import type { Described, Surroundings, ToolCall } from "../../calls/call.ts";
import { lens } from "./lens.ts";
import { mcpAdapter } from "./mcp-adapter.ts";
import { processes, rpiv, subagents } from "./session.ts";
import { describeBy, type Package } from "./uses.ts";
import { rpivWebTools, webAccess } from "./web.ts";

const PACKAGES: readonly Package[] = [...rpiv, subagents, processes, webAccess, rpivWebTools, mcpAdapter, lens];

const packageFrom = (source: string) => PACKAGES.find(({ sources }) => sources.includes(source));

export const describesTool = (source: string, tool: string): boolean =>
  Object.hasOwn(packageFrom(source)?.tools ?? {}, tool);

/** What a call does, if the package from `source` registered its tool and is one that we know. */
export function describe(source: string, call: ToolCall, around: Surroundings): Described | undefined {
  const found = packageFrom(source);
  const uses = describesTool(source, call.tool) ? found?.tools[call.tool] : undefined;
  return uses ? describeBy(uses, call, around) : found?.others?.(call, around);
}
