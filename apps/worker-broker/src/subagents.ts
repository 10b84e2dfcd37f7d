import type { Socket } from "node:net";
import type { Gate } from "@piexis/core";
import type { Clamp } from "./channel/channel.ts";
import { serve } from "./channel/serve.ts";

/** Pi leaves these off while it has `bash`, which does all that they do. */
const IN_A_SHELL = ["read", "grep", "find", "ls"];

/** The tools that an agent with these can hand down. */
export const handedDown = (tools: readonly string[]): readonly string[] =>
  tools.includes("bash") ? [...tools, ...IN_A_SHELL] : tools;

/** Modes and profiles have no order, so of two that differ neither can stand for both. */
function agreed<T>(what: string, choices: readonly (T | undefined)[]): T | undefined {
  const [first, second] = new Set(choices.filter((choice) => choice !== undefined));
  if (second === undefined) return first;
  throw new Error(`The agent that started this one set the ${what} ${String(first)}, so it cannot choose another.`);
}

function narrowest(tools: readonly string[], clamps: readonly Clamp[]): Clamp {
  const [modes, profiles] = [clamps.map(({ mode }) => mode), clamps.map(({ profile }) => profile)];
  const isKept = (tool: string) => clamps.every((clamp) => !clamp.tools || handedDown(clamp.tools).includes(tool));
  return {
    tools: handedDown(tools).filter(isKept),
    mode: agreed("mode", modes),
    profile: agreed("profile", profiles),
  };
}

/** Has `gate` judge the subagent on `socket`. Wherever that runs, its workspace is the parent's. */
export function serveSubagent(socket: Socket, token: string, gate: Gate, tools: readonly string[]): void {
  serve(socket, token, ({ pid, env, clamps }) => ({
    judge: gate.child({
      workspace: gate.where.workspace,
      ceiling: narrowest(tools, clamps),
      name: `subagent ${pid}`,
      env,
    }),
  }));
}
