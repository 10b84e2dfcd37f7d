// pi-mcp-adapter, as of 2.36.0. It keeps no read-only hints, so no tool behind it counts as read-only.
import { join } from "node:path";
import { asList, asText, fieldsOf, isFields, parseJson } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import {
  argumentOf,
  type InnerCall,
  MalformedCall,
  requireText,
  type Surroundings,
  textArgument,
  type ToolCall,
} from "../../calls/call.ts";
import { piFolderOf } from "./folder.ts";
import { always, describeBy, type Package, unknown, type Use } from "./uses.ts";

const MAX_CACHE_BYTES = 32 * 2 ** 20;
const MAX_NAME_LENGTH = 256;

interface McpTool {
  readonly server: string;
  readonly name: string;
  readonly description?: string;
}

/** The tools that the servers listed when the adapter last connected to them. */
function cachedTools({ env, home }: Surroundings): McpTool[] {
  const text = localFiles.readText(join(piFolderOf(env, home), "mcp-cache.json"), MAX_CACHE_BYTES);
  return Object.entries(fieldsOf(fieldsOf(parseJson(text ?? "")).servers)).flatMap(([server, entry]) =>
    asList(fieldsOf(entry).tools)
      .map(fieldsOf)
      .map(({ name, description }) => ({ server, name: asText(name) ?? "", description: asText(description) })),
  );
}

const plain = (name: string) => name.replace(/\W/g, "_");
const letters = (name: string) => name.replace(/[\W_]/g, "");

/** As Pi's own MCP support names it, so that one rule serves for both. */
const nameOf = ({ server, name }: McpTool) => plain(`mcp__${server}__${name}`);
const spellingsOf = (tool: McpTool) => [
  nameOf(tool),
  `mcp__${tool.server}__${tool.name}`,
  `${tool.server}_${tool.name}`,
];

/** The adapter takes a tool's name bare or behind one of several prefixes, and is lenient about punctuation. */
const isCalled = (given: string, { server, name }: McpTool) =>
  ["", server, server.replace(/-?mcp$/i, ""), `mcp${server}`].some(
    (prefix) => letters(prefix + name) === letters(given),
  );

/** What a name may mean if its server is not in the cache yet. */
function guessesAt(given: string, server: string | undefined): McpTool[] {
  const words = given.replace(/^mcp__/, "").split("_");
  return words.map((_word, at) => ({
    server: server ?? words.slice(0, at).join("_"),
    name: words.slice(at).join("_"),
  }));
}

function innerCall(given: string, server: string | undefined, input: unknown, cached: readonly McpTool[]): InnerCall {
  if (given.length > MAX_NAME_LENGTH)
    throw new MalformedCall(`an MCP tool's name has at most ${MAX_NAME_LENGTH} characters`);
  const offered = cached.filter((tool) => server === undefined || tool.server === server);
  const called = offered.filter((tool) => isCalled(given, tool));
  const likely = called.length > 0 ? called : offered.filter(({ name }) => letters(given).endsWith(letters(name)));
  const bare = server !== undefined && given.startsWith(`${server}_`) ? given.slice(server.length + 1) : given;
  const tool: McpTool = (called.length === 1 && called[0]) || { server: server ?? "unknown", name: bare };
  return {
    call: { tool: nameOf(tool), input, about: { kind: "mcp", readOnly: false, description: tool.description } },
    mayBe: [given, ...[...likely, ...guessesAt(given, server)].flatMap(spellingsOf)],
  };
}

function argsOf(call: ToolCall): unknown {
  const given = argumentOf(call, "args") || {};
  const args = typeof given === "string" ? parseJson(given) : given;
  if (isFields(args)) return args;
  throw new MalformedCall(`${call.tool} needs "args" as a JSON object`);
}

/** Under a name of its own, so that allowing it for good does not allow every tool of every server. */
const named = (action: string) => (call: ToolCall) => ({
  call: { ...call, tool: `mcp:${action}`, about: { kind: "declared", actions: [] } } as const,
});

const GATEWAY: readonly Use[] = [
  {
    when: { action: "install" },
    takes: "url server target",
    does: [always({ kind: "privilege", note: "adds an MCP server to Pi's settings" })],
  },
  { when: { action: "auth-start auth-complete" }, does: [unknown("logs in to an MCP server")], makes: named("auth") },
  {
    when: { action: "- ui-messages", tool: "-", connect: "-", searchMode: "- lexical" },
    takes: "describe instructions search regex includeSchemas limit offset server",
    untrusted: true,
  },
  {
    when: { action: "-", tool: "-" },
    does: [unknown("starts or contacts a server")],
    makes: named("connect"),
    untrusted: true,
  },
  { when: { tool: "-" }, does: [unknown("has an action that is not known")], untrusted: true },
  // The adapter passes over an action that it does not know, and calls the tool all the same.
  {
    takes: "tool args server",
    makes: (call, around) =>
      innerCall(
        requireText(call, "tool"),
        textArgument(call, "server") || undefined,
        argsOf(call),
        cachedTools(around),
      ),
  },
];

export const mcpAdapter: Package = {
  sources: ["npm:pi-mcp-adapter", "git:github.com/nicobailon/pi-mcp-adapter"],
  tools: {
    mcp: GATEWAY,
    mcpScript: [
      {
        does: [unknown("runs a script that can call any MCP tool")],
        untrusted: true,
        makes: (call, around) => ({
          call: { ...call, about: { kind: "declared", actions: [] } },
          mayBe: cachedTools(around).flatMap(spellingsOf),
        }),
      },
    ],
  },
  // One proxy for each server, and the tools that the user has had it register directly.
  others(call, around) {
    const cached = cachedTools(around);
    const server = cached.find((tool) => call.tool === plain(`mcp__${tool.server}`))?.server;
    if (server === undefined) return { actions: [], inner: innerCall(call.tool, undefined, call.input, cached) };
    const makes = () => innerCall(requireText(call, "tool"), server, argsOf(call), cached);
    return describeBy([{ takes: "tool args", makes }], call, around);
  },
};
