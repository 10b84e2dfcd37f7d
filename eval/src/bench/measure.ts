/** One line of the report. */
export interface Figure {
  readonly what: string;
  readonly piexis: string;
  /** The peer's figure or the baseline, where there is one. */
  readonly beside?: string;
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((one, other) => one - other);
  const value = sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
  if (value === undefined) throw new Error("Nothing was measured.");
  return value;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export const ms = (value: number): string => `${Number(value.toPrecision(Math.abs(value) < 1 ? 2 : 3))} ms`;

export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each measurement. They take turns, so that a busy moment slows them all alike. The first round only warms up. */
export async function inTurns<Name extends string>(
  rounds: number,
  measurements: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const runs = Object.entries<() => Promise<number>>(measurements).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
  }));
  for (let round = 0; round <= rounds; round++) for (const { run, times } of runs) times.push(await run());
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times.slice(1))])) as Record<Name, number>;
}
