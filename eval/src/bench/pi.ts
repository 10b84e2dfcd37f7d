import { join } from "node:path";
import {
  type Machine,
  type ModelRequest,
  type PiOptions,
  REPOSITORY,
  runPi,
  scriptedWorker,
  type Step,
  writeTree,
} from "@piexis/testing";
import { type Figure, inTurns, median, ms } from "./measure.ts";

const ROUNDS = 25;
const TURNS = 60;

export async function run({ project, env, root }: Machine, options: Omit<PiOptions, "cwd">) {
  const result = await runPi({ cwd: project, env, root: join(root, "pi"), timeoutMs: 300_000, ...options });
  const failed = result.toolResults.find(({ isError }) => isError);
  if (failed || result.timedOut || result.readyMs === undefined)
    throw new Error(`Pi failed: ${failed?.text ?? result.stderr}`);
  return result.readyMs;
}

/** Steps that note when the model is asked, and so how long each call before them took. */
export function clocked(steps: readonly Step[]) {
  const moments: number[] = [];
  const script = steps.map((step): Step => (request) => {
    moments.push(performance.now());
    return typeof step === "function" ? step(request) : step;
  });
  return { script, gaps: () => moments.slice(1).map((moment, index) => moment - (moments[index] ?? moment)) };
}

const reads = (name: string) => Array.from({ length: TURNS }, (): Step => ({ name, args: { path: "README.md" } }));

/** What Piexis adds to Pi's start and to each call. */
export async function insidePi(machine: Machine): Promise<Figure[]> {
  writeTree(machine.root, { "empty.ts": "export default function () {}\n" });
  const startWith = (extensions?: string[]) => () => run(machine, { extensions, prompt: [] });
  const start = await inTurns(ROUNDS, {
    bare: startWith([]),
    empty: startWith([join(machine.root, "empty.ts")]),
    gated: startWith(),
    packed: startWith(["piexis.ts", "chrome.ts"].map((name) => join(REPOSITORY, "apps/pi-extension/dist", name))),
  });

  const turnWith = (extensions?: string[]) => async () => {
    const { script, gaps } = clocked(reads("read"));
    await run(machine, { extensions, script });
    return median(gaps());
  };
  const turn = await inTurns(3, { bare: turnWith([]), gated: turnWith() });
  return [
    {
      what: "Pi's warm start",
      piexis: `+${ms(start.gated - start.bare)}`,
      beside: `an empty extension +${ms(start.empty - start.bare)}, bare Pi ${ms(start.bare)}`,
    },
    { what: "the same, from the built package", piexis: `+${ms(start.packed - start.bare)}` },
    { what: "a turn with one read in Pi", piexis: ms(turn.gated), beside: `bare Pi ${ms(turn.bare)}` },
  ];
}

/** A worker's turn, whose call goes to the parent's gate and back, the diff of its one change, and its removal. */
export async function task(machine: Machine): Promise<Figure[]> {
  writeTree(machine.env.PIEXIS_HOME, {
    "config.json": JSON.stringify({ background: { models: ["scripted/worker"] } }),
  });
  const onTask =
    (name: string, more = {}): Step =>
    ({ messages }: ModelRequest) => ({
      name,
      args: { id: /Task (\w+) is/.exec(JSON.stringify(messages))?.[1], ...more },
    });
  const worker = clocked([
    ...reads("worker_read"),
    { name: "worker_write", args: { path: "src/new.ts", content: "export {};\n" } },
  ]);
  const diffs = clocked([...Array.from({ length: 5 }, () => onTask("task_diff")), onTask("task_apply")]);
  const clean = clocked([onTask("task_clean"), "done"]);
  await run(machine, {
    script: [
      { name: "background_task", args: { task: "benchmark", model: "scripted/worker" } },
      onTask("task_status", { waitSeconds: 120 }),
      ...diffs.script,
      ...clean.script,
    ],
    models: { worker: scriptedWorker({ benchmark: worker.script }) },
    onDialog: ({ options }) => options?.[0],
  });
  return [
    { what: "a worker's turn with one read", piexis: ms(median(worker.gaps())) },
    { what: "a turn with task_diff", piexis: ms(median(diffs.gaps())) },
    { what: "a turn with task_clean", piexis: ms(median(clean.gaps())) },
  ];
}
