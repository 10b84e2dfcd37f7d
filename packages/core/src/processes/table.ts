import type { Environment } from "@piexis/path-policy";
import type { ProcessSelection } from "@piexis/shell-analyzer";

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Empty if it has none. */
  readonly terminal: string;
  /** On the clock of a {@link Moment}. */
  readonly started: number;
}

/** A point in time. The clock is coarse, so the last pid that had been given out tells what came later. */
export interface Moment {
  readonly time: number;
  readonly pid: number;
}

export type Sockets = Extract<ProcessSelection, { by: "port" }>["sockets"];

/** What the system tells of its processes. What it will not tell of one process is empty, and any other failure throws. */
export interface ProcessTable {
  now(): Moment;
  /** Tells apart the clocks that start again when the machine does. */
  boot(): string;
  /** Those that have not ended. A thread is listed only if it is `named`. */
  list(named: readonly number[]): Process[];
  wordsOf(pid: number): string[];
  folderOf(pid: number): string | undefined;
  /** The file that it runs. */
  programOf(pid: number): string | undefined;
  environmentOf(pid: number): Environment;
  onPort(port: number, sockets: Sockets): number[];
}

/** No folder of the user's or the project's, where another program could have the name. */
const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin:/run/current-system/sw/bin";

/** Runs one of the system's tools that only look. They exit with 1 if they find nothing. */
export function ask(tool: string, args: readonly string[]): { lines: string[]; pid: number } {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const env = { PATH: SYSTEM_PATH, LC_TIME: "C", TZ: "UTC", LANG: process.env.LANG };
  const { status, stdout, pid } = spawnSync(tool, args, { env, encoding: "utf8", timeout: 5000, maxBuffer: 2 ** 26 });
  if (status !== 0 && status !== 1) throw new Error(`${tool} failed`);
  return { lines: stdout.split("\n").filter(Boolean), pid };
}

export const variablesIn = (entries: readonly string[]): Environment =>
  Object.fromEntries(entries.map((entry) => /^(\w+)=(.*)/s.exec(entry)?.slice(1) ?? []));
