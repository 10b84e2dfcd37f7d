// What must stay quick and small in a very large repository, and after calls that touch very many files.
import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createGate, type Gate } from "@piexis/core";
import { createFixture, type Machine, type Step, writeTree } from "@piexis/testing";
import { nameOfFile } from "./inputs.ts";
import { type Figure, inTurns, median, ms, time } from "./measure.ts";
import { clocked, run } from "./pi.ts";

const TRACKED = 1_000_000;
const TEXT = "export {};\n";
/** A hard link is far cheaper to make than a file, but a file can have only so many. */
const MAX_LINKS = 1000;

const bash = (command: string) => ({ tool: "bash", input: { command } });
const bypass = ({ project, env }: Machine) => createGate({ workspace: project, env, mode: "bypassPermissions" });
const sizeOf = ({ state }: Gate) => `${(JSON.stringify(state).length / 1000).toFixed(1)} kB of state`;

function fill({ project }: Machine, count: number, nameOf: (index: number) => string): string[] {
  const names = Array.from({ length: count }, (_, index) => nameOf(index));
  for (const folder of new Set(names.map(dirname))) mkdirSync(join(project, folder), { recursive: true });
  for (const [index, name] of names.entries()) {
    if (index % MAX_LINKS === 0) writeFileSync(join(project, name), TEXT);
    else linkSync(join(project, nameOf(index - (index % MAX_LINKS))), join(project, name));
  }
  return names;
}

async function inNewFixture(measure: (machine: Machine) => Promise<Figure[]>): Promise<Figure[]> {
  const machine = createFixture();
  try {
    return await measure(machine);
  } finally {
    machine.remove();
  }
}

async function afterMove(machine: Machine): Promise<Figure[]> {
  fill(machine, 20_000, (index) => `pile/${index % 200}/${index}.csv`);
  async function turnsWithWrites(name: string, first: Step[], args: string[]): Promise<string> {
    const writes = Array.from({ length: 9 }, (_, at) => ({ name: "write", args: { path: name + at, content: TEXT } }));
    const { script, gaps } = clocked([...writes, "done"]);
    await run(machine, { script: [...first, ...script], args: ["--permission-mode", "auto", ...args] });
    return ms(median(gaps()));
  }
  const before = await turnsWithWrites("before", [], []);
  const after = await turnsWithWrites("after", [{ name: "bash", args: { command: "mv pile moved" } }], []);
  const resumed = await turnsWithWrites("resumed", [], ["--continue"]);
  const gate = await bypass(machine);
  await gate.run(bash("mv moved pile"), async () =>
    renameSync(join(machine.project, "moved"), join(machine.project, "pile")),
  );
  return [
    {
      what: "a turn with a write in Pi, after `mv` of 20,000 untracked files",
      piexis: `${after}, and ${resumed} after a resume. ${sizeOf(gate)}`,
      beside: `before it ${before}`,
    },
  ];
}

async function commit(machine: Machine): Promise<Figure[]> {
  fill(machine, 100_000, (index) => `bulk/${Math.floor(index / 100)}/${index}.csv`);
  const gate = await bypass(machine);
  const { took } = await inTurns(3, { took: () => time(() => gate.run(bash("git commit -m Save"), async () => {})) });
  return [{ what: "a commit beside 100,000 untracked files", piexis: `${ms(took)}, ${sizeOf(gate)}` }];
}

async function ownFiles(machine: Machine): Promise<Figure[]> {
  const gate = await bypass(machine);
  let files = 0;
  function writeOne(): Promise<number> {
    const path = `own/${files++}.ts`;
    return time(() =>
      gate.run({ tool: "write", input: { path, content: TEXT } }, async () => machine.write({ [path]: TEXT })),
    );
  }
  const times: number[] = [];
  while (files < 2500) times.push(await writeOne());
  const { verdict } = await (
    await createGate({ workspace: machine.project, env: machine.env, state: { ...gate.state, mode: "auto" } })
  ).decide(bash("rm -r own"));
  return [
    {
      what: "a write after 2,500 others",
      piexis: `${ms(median(times.slice(-100)))}, ${sizeOf(gate)}, and \`rm -r\` of them all: ${verdict}`,
      beside: `the first ones ${ms(median(times.slice(0, 100)))}`,
    },
  ];
}

async function rootSearch(machine: Machine): Promise<Figure[]> {
  const { project, env, git } = machine;
  const names = fill(machine, TRACKED, nameOfFile).toSorted();
  const id = git("hash-object", "-w", nameOfFile(0)).trim();
  const input = names.map((name) => `100644 ${id}\t${name}\n`).join("");
  execFileSync("git", ["update-index", "--index-info"], { cwd: project, env, input });
  const cold = (command: string) => async () => {
    const gate = await createGate({ workspace: project, env, mode: "auto" });
    return time(async () => {
      const { verdict, reason } = await gate.decide(bash(command));
      if (verdict !== "allow") throw new Error(reason);
    });
  };
  const commands = ["rg TODO", "grep -r --exclude='.env*' TODO ."];
  const times = await inTurns(5, Object.fromEntries(commands.map((command) => [command, cold(command)])));
  writeTree(env.PIEXIS_HOME, { "rules.jsonl": '{"action":"deny","effect":"read","path":"**/*.secret"}\n' });
  const withRule = await inTurns(5, { "rg TODO": cold("rg TODO") });
  const figures = (some: Record<string, number>, ending: string) =>
    Object.entries(some).map(([command, took]) => ({
      what: `decide \`${command}\` in 1,000,000 tracked files${ending}`,
      piexis: ms(took),
    }));
  return [...figures(times, ""), ...figures(withRule, ", with a rule that denies some files")];
}

export async function growth(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const measure of [afterMove, commit, ownFiles]) figures.push(...(await inNewFixture(measure)));
  return figures;
}

export const monorepo = (): Promise<Figure[]> => inNewFixture(rootSearch);
