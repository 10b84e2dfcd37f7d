import { dirname } from "node:path";
import type { Origin, ToolCall } from "@piexis/core";
import { isFields, isWithin } from "@piexis/shared";
import type { Places } from "../hosts/host.ts";
import { configFolderOf } from "../hosts/index.ts";
import { withShell } from "./shell.ts";
import type { Turn } from "./turn.ts";

const kindOf: Origin["kindOf"] = (path) => {
  const stats = process.getBuiltinModule("node:fs").lstatSync(path, { throwIfNoEntry: false });
  return stats === undefined ? "missing" : stats.isSymbolicLink() ? "link" : "other";
};

function foldersUpTo(workspace: string, cwd: string): string[] {
  return cwd !== workspace && isWithin(cwd, workspace) ? [cwd, ...foldersUpTo(workspace, dirname(cwd))] : [workspace];
}

export const placesOf = ({ host, event, session, gate }: Turn): Places => ({
  config: configFolderOf(host),
  home: gate.where.home,
  folders: foldersUpTo(session.workspace, event.cwd),
});

export const digestOf = (value: unknown): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(value));

/** A use of one of the host's tools, as the gate must see it. */
export async function toCall(turn: Turn, tool: string, input: unknown, cwd = turn.event.cwd): Promise<ToolCall> {
  const { host, event, session, gate, notes } = turn;
  const origin = { cwd, home: gate.where.home, notes, kindOf, agents: gate.state.intent.tasks };
  const call = withShell(await host.toCall(tool, input, origin), host);
  return host.refine?.(call, event.fields, session) ?? call;
}

/** The event's call. A skill with shell `lines` stands for those, unless a rule holds the skill itself. */
export async function callOf(turn: Turn): Promise<{ call: ToolCall; lines: readonly string[] }> {
  const { host, event, gate } = turn;
  const { tool_name: tool, tool_input: input } = event.fields;
  if (typeof tool !== "string" || tool === "") throw new Error('The hook\'s input has no "tool_name".');
  if (!isFields(input)) throw new Error('The hook\'s input has no "tool_input" object.');
  const call = await toCall(turn, tool, input);
  const lines = (await host.linesOf?.(event.fields, placesOf(turn))) ?? [];
  if (lines.length === 0 || (await gate.decide(call)).verdict !== "allow") return { call, lines: [] };
  // Each has a shell of its own.
  const command = (lines.length === 1 ? lines : lines.map((line) => `(\n${line}\n)`)).join("\n");
  return { call: await toCall(turn, host.shellTool, { command }), lines };
}
