import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import {
  chmodSync,
  closeSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { piexisHomeOf } from "@piexis/core";
import { attempt, words } from "@piexis/shared";
import { program } from "../hook/session-gate.ts";
import type { HookedHost } from "../hosts/host.ts";
import { PROBE } from "./probe.ts";

const MAX_STEP_MS = 20_000;

/** `launch.sh` knows these paths too. The gate lets no agent write there. */
export const snapshotFolder = (): string => join(piexisHomeOf(), "snapshots");
const nameOf = (host: HookedHost) => `${host.name}.blob`;

const besideProgram = (name: string) => join(dirname(program()), name);

/** The source cannot be saved. A Node with a snapshot built in, as the official one, starts no sooner from ours. */
export const canSnapshot = (): boolean =>
  program().endsWith(".js") && Reflect.get(process.config.variables, "node_use_node_snapshot") === false;

/** The words that start this program for a hook. A shell that missed its script would exit 2, which hosts obey. */
export const launcher = (): string[] => [
  ...(canSnapshot() ? ["/bin/sh", "-c", 'test -r "$0" && . "$0"; exec "$@"', besideProgram("launch.sh")] : []),
  process.execPath,
  program(),
];

/** Node as `launch.sh` starts it, since compiled code is tied to V8's options. */
function nodeAsLaunched(): string[] {
  const [, options = ""] = /^piexis_v8="(.*)"$/m.exec(readFileSync(besideProgram("launch.sh"), "utf8")) ?? [];
  return [process.execPath, ...words(options)];
}

function step(what: string, [file = "", ...args]: string[], options: SpawnSyncOptions = {}): void {
  const { error, status, signal, stderr } = spawnSync(file, args, { ...options, timeout: MAX_STEP_MS });
  if (status === 0) return;
  const cause = error?.message ?? /^\w*Error\b.*/m.exec(String(stderr))?.[0] ?? `it ended with ${signal ?? status}`;
  throw new Error(`${what} failed: ${cause}.`);
}

function flush(file: string): void {
  const descriptor = openSync(file, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Also removes its compiled code, and the drafts of processes that were cut short. */
export function removeSnapshot(host: HookedHost): void {
  const folder = snapshotFolder();
  for (const name of attempt(() => readdirSync(folder)) ?? [])
    if (name.startsWith(nameOf(host))) rmSync(join(folder, name), { recursive: true, force: true });
}

/** Makes the snapshot anew, in about a second. What goes into it sees none of the user's variables or folders. */
export function makeSnapshot(host: HookedHost): void {
  removeSnapshot(host);
  const file = join(snapshotFolder(), nameOf(host));
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // All that becomes code stays in the protected folder.
  const cwd = mkdtempSync(`${file}.draft-`);
  const project = mkdtempSync(join(tmpdir(), "piexis-rehearsal-"));
  try {
    const node = nodeAsLaunched();
    const rehearse = [...node, besideProgram("rehearse.js"), host.name, join(cwd, "code")];
    step("The rehearsal", rehearse, { cwd: project, env: { HOME: cwd, PATH: process.env.PATH } });
    const freeze = [
      ...node,
      "--snapshot-blob",
      "blob",
      "--build-snapshot",
      besideProgram("freeze.js"),
      program(),
      "code",
    ];
    step("node --build-snapshot", freeze, { cwd, env: {} });
    // Node cannot set a time to the nanosecond.
    step("touch", ["/bin/sh", "-c", 'command -p touch -r "$0" blob', process.execPath], { cwd, env: {} });
    const draft = join(cwd, "blob");
    chmodSync(draft, 0o600);
    flush(draft);
    renameSync(draft, file);
  } finally {
    for (const folder of [cwd, project]) rmSync(folder, { recursive: true, force: true });
  }
  step("Starting from it", [...launcher(), "hook", host.name, PROBE]);
}
