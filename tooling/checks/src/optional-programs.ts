// The global set-up of vitest: a skipped test is easy to miss, so say why.
import { spawnSync } from "node:child_process";

const PROGRAMS = [
  { names: ["rg"], flag: "--version" },
  { names: ["fd", "fdfind"], flag: "--version" },
  { names: ["tmux"], flag: "-V" },
  ...(process.platform === "linux" ? [{ names: ["strace"], flag: "-V" }] : []),
];

export function setup(): void {
  const missing = PROGRAMS.filter(({ names, flag }) => names.every((name) => spawnSync(name, [flag]).status !== 0));
  if (missing.length === 0) return;
  const list = missing.map(({ names }) => names[0]).join(", ");
  console.warn(`Not installed: ${list}. The tests that need them are skipped.`);
}
