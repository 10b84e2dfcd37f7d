import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Machine } from "@piexis/testing";

export const PROGRAM = resolve(import.meta.dirname, "../../dist/piexis.js");

export const piexis = ({ project, env }: Machine, ...args: string[]) =>
  spawnSync(process.execPath, [PROGRAM, ...args], { cwd: project, env, encoding: "utf8" });
export const has = ({ project }: Machine, path: string) => existsSync(join(project, path));

/** As if Piexis had been moved or removed. */
export function breakHooks({ home }: Machine, file: string): void {
  writeFileSync(join(home, file), readFileSync(join(home, file), "utf8").replaceAll("/dist/", "/gone/"));
}
