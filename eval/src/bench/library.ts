import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createGate } from "@piexis/core";
import type { Machine } from "@piexis/testing";
import { checkCommand } from "cc-safety-net/api";
import { type Figure, inTurns, ms, percentile, time } from "./measure.ts";

const WARM_UP_CALLS = 10_000;
/** The two take turns this often, so that a busy moment slows both. */
const TURN = 250;
const MEMORY_CALLS = 100_000;

const bash = (command: string) => ({ tool: "bash", input: { command } });
const gateOn = ({ project, env }: Machine) => createGate({ workspace: project, env, mode: "auto" });

/** Warm decisions, beside the peer's. */
export async function decisions(machine: Machine, commands: readonly string[]): Promise<Figure[]> {
  // The peer reads its settings from the home folder of this process.
  process.env.HOME = machine.home;
  const peer = (command: string) => checkCommand({ command, cwd: machine.project });
  const warm = await gateOn(machine);
  for (let calls = 0; calls < WARM_UP_CALLS; calls += commands.length)
    for (const command of commands) await warm.decide(bash(command));
  for (const command of commands) peer(command);

  // A new gate has none of the answers that the warm one got from Git.
  const gate = await gateOn(machine);
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let start = 0; start < commands.length; start += TURN) {
    const turn = commands.slice(start, start + TURN);
    for (const command of turn) ours.push(await time(() => gate.decide(bash(command))));
    for (const command of turn) theirs.push(await time(() => peer(command)));
  }
  return [50, 99].map((share) => {
    const [our, their] = [percentile(ours, share / 100), percentile(theirs, share / 100)];
    return {
      what: `decide, p${share}`,
      piexis: ms(our),
      beside: `peer ${ms(their)} (${(their / our).toFixed(1)}x ours)`,
    };
  });
}

/** The calls that must look at every file, each in a gate that has seen nothing yet. */
export async function sweeps(machine: Machine): Promise<Figure[]> {
  const cold = (command: string) => async () => {
    const gate = await gateOn(machine);
    return time(() => gate.decide(bash(command)));
  };
  const commands = ["rg TODO", "grep -r TODO .", "rm -rf src"];
  const times = await inTurns(5, Object.fromEntries(commands.map((command) => [command, cold(command)])));
  return Object.entries(times).map(([command, took]) => ({ what: `decide \`${command}\``, piexis: ms(took) }));
}

export async function memory(machine: Machine, commands: readonly string[]): Promise<Figure[]> {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  const gate = await gateOn(machine);
  const figures: Figure[] = [];
  for (let calls = 1; calls <= MEMORY_CALLS; calls++) {
    // No two are the same, so that a cache would show.
    await gate.decide(bash(`${commands[calls % commands.length]}\nls file${calls}`));
    if (calls !== MEMORY_CALLS / 5 && calls !== MEMORY_CALLS) continue;
    await setTimeout(100);
    collect();
    const { heapUsed, rss } = process.memoryUsage();
    figures.push({
      what: `after ${calls} decisions`,
      piexis: `${(heapUsed / 2 ** 20).toFixed(1)} MB heap, ${rss >> 20} MB resident`,
    });
  }
  return figures;
}
