import { dirname } from "node:path";
import { type Decision, isOrdinary, type Origin, type ToolCall } from "@piexis/core";
import { rank } from "@piexis/grants";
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

/** A use of one of the host's tools, as the gate must see it. */
export async function toCall(turn: Turn, tool: string, input: unknown, cwd = turn.event.cwd): Promise<ToolCall> {
  const { host, event, session, gate, notes } = turn;
  const origin = { cwd, home: gate.where.home, notes, kindOf, agents: gate.state.intent.tasks };
  const call = withShell(await host.toCall(tool, input, origin), host);
  return host.refine?.(call, event.fields, session) ?? call;
}

const holds = (decision: Decision) => (decision.verdict === "allow" ? 0 : isOrdinary(decision) ? 1 : 2);

const isGraver = (one: Decision, other: Decision) =>
  rank(one.level) > rank(other.level) ||
  holds(one) > holds(other) ||
  (one.verdict === "deny" && other.verdict !== "deny");

/**
 * A skill's lines as one call, though each has a shell of its own. An open quote or heredoc in one would hide the next,
 * so a line that is graver by itself stands for the skill, and the rest are judged as they run.
 */
async function asOneCall(turn: Turn, lines: readonly string[]) {
  async function judged(some: readonly string[]) {
    const command = (some.length === 1 ? some : some.map((line) => `(\n${line}\n)`)).join("\n");
    const call = await toCall(turn, turn.host.shellTool, { command });
    return { call, lines: some, decision: await turn.gate.decide(call) };
  }
  const [whole, each] = await Promise.all([judged(lines), Promise.all(lines.map((line) => judged([line])))]);
  return each.reduce((gravest, one) => (isGraver(one.decision, gravest.decision) ? one : gravest), whole);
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
  return asOneCall(turn, lines);
}
