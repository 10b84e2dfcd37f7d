import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createGate } from "@piexis/core";
import type { Machine } from "@piexis/testing";
import { checkCommand } from "cc-safety-net/api";
import { readCommands } from "./inputs.ts";
import { type Figure, inTurns, ms, percentile, time } from "./measure.ts";

const WARM_UP_CALLS = 10_000;
/** The two take turns this often, so that a busy moment slows both. */
const TURN = 250;
const MEMORY_CALLS = 100_000;

const bash = (command: string) => ({ tool: "bash", input: { command } });
const gateOn = ({ project, env }: Machine) => createGate({ workspace: project, env, mode: "auto" });

async function warmUp(machine: Machine, commands: readonly string[]): Promise<void> {
  // The peer reads its settings from the home folder of this process.
  process.env.HOME = machine.home;
  const gate = await gateOn(machine);
  for (let calls = 0; calls < WARM_UP_CALLS; calls += commands.length)
    for (const command of commands) await gate.decide(bash(command));
  for (const command of commands) checkCommand({ command, cwd: machine.project });
}

/** A new gate has none of Git's answers. In its second pass it has those that it may keep. */
async function besidePeer(machine: Machine, commands: readonly string[], name: string): Promise<Figure[]> {
  const gate = await gateOn(machine);
  const [first, second, theirs]: [number[], number[], number[]] = [[], [], []];
  for (const ours of [first, second]) {
    for (let start = 0; start < commands.length; start += TURN) {
      const turn = commands.slice(start, start + TURN);
      for (const command of turn) ours.push(await time(() => gate.decide(bash(command))));
      for (const command of turn) theirs.push(await time(() => checkCommand({ command, cwd: machine.project })));
    }
  }
  function figure(what: string, ours: readonly number[], share: number): Figure {
    const [our, their] = [percentile(ours, share), percentile(theirs, share)];
    return {
      what: `${name}, ${what}`,
      piexis: ms(our),
      beside: `peer ${ms(their)} (${(their / our).toFixed(1)}x ours)`,
    };
  }
  return [figure("p50", first, 0.5), figure("p99", first, 0.99), figure("p99 of a second pass", second, 0.99)];
}

/** Warm decisions, beside the peer's. */
export async function decisions(machine: Machine, commands: readonly string[]): Promise<Figure[]> {
  await warmUp(machine, commands);
  return besidePeer(machine, commands, "decide");
}

/** The same for each set of labelled cases. Many of these take work away, so Git is asked far more often. */
export async function cases(machine: Machine): Promise<Figure[]> {
  const folder = join(import.meta.dirname, "../../cases");
  const sets = readdirSync(folder)
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => ({ name: basename(file, ".jsonl"), commands: machine.localise(readCommands(join(folder, file))) }));
  await warmUp(
    machine,
    sets.flatMap(({ commands }) => commands),
  );
  const figures: Figure[] = [];
  for (const { name, commands } of sets) figures.push(...(await besidePeer(machine, commands, `decide ${name}`)));
  return figures;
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
