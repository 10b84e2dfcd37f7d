import { posix } from "node:path";
import { isWithin } from "@piexis/shared";
import type { Step } from "../bash/step.ts";
import type { Origin } from "../model/effect.ts";
import type { ShellWord } from "../model/word.ts";
import type { Disk } from "./spec.ts";

const CARGO_OUTPUT = /^(.*)\/target\/(?:debug|release)\/([\w-]+)$/;
const GO_OUTPUT = /^(.*?)(?:\/(?:bin|build|dist))?\/([\w-]+)$/;
const COMPILER = /^(?:cc|c\+\+|gcc|g\+\+|clang(?:\+\+)?|gfortran|rustc|go build)$/;

/** The manifest of a project whose usual build leaves a program at this path. */
function manifestOf(disk: Disk, path: string): string | undefined {
  if (disk.readText(path) !== undefined) return undefined;
  const [, workspace, crate] = CARGO_OUTPUT.exec(path) ?? [];
  if (crate !== undefined) {
    const declares = new RegExp(`^name *= *"${crate}"`, "m");
    return ["", `/${crate}`, `/crates/${crate}`]
      .map((folder) => `${workspace}${folder}/Cargo.toml`)
      .find((file) => declares.test(disk.readText(file) ?? ""));
  }
  const [, module, command] = GO_OUTPUT.exec(path) ?? [];
  const manifest = `${module}/go.mod`;
  return command && disk.kind(manifest) === "file" && disk.kind(`${module}/cmd/${command}`) ? manifest : undefined;
}

/** Where a program that an earlier step has compiled comes from: the script that does both, or the Go module. */
function compiledFor(step: Step, path: string, { origin }: ShellWord): string | undefined {
  const { run } = step;
  const changes = run.effects.filter((effect) => effect.kind !== "read" && "path" in effect && effect.path === path);
  const writes = changes.filter((effect) => effect.kind === "write" && effect.mode !== "permissions");
  const command = writes.at(-1)?.command;
  if (!command || !writes.every((write) => COMPILER.test(write.command.name) && !write.redirect)) return undefined;
  const sources = run.effects.filter((effect) => effect.command === command && effect.kind !== "write");
  if (sources.some((effect) => effect.kind === "read" && run.disk.changed(effect.path ?? "/"))) return undefined;
  if (command.via.some((via) => via.kind === "script" && via.file === origin)) return origin;
  if (command.name !== "go build" || command.words.some((word) => word.endsWith(".go"))) return undefined;
  step.add({ kind: "run", path: command.cwd, given: command.words });
  return command.cwd && run.disk.findUp(command.cwd, ["go.mod"]);
}

/** Starting what the project builds is `cargo run` or `go run` in two steps. Says whether this is such a program. */
export function runsBuilt(step: Step, path: string | undefined, name: ShellWord): boolean {
  const { disk } = step.run;
  if (path === undefined || disk.content(path)?.kind === "download" || step.frame.stdin.kind === "download")
    return false;
  const isFresh = disk.changed(path);
  const source = isFresh ? compiledFor(step, path, name) : manifestOf(disk, path);
  if (source === undefined || disk.changed(source)) return false;
  // Elsewhere it would work on files that are not the project's.
  const project = !isFresh && CARGO_OUTPUT.test(path) ? posix.resolve(path, "../../..") : posix.dirname(source);
  if (!isWithin(step.command.cwd ?? "", project)) return false;
  const origin: Origin = isFresh ? { kind: "file", file: source } : { kind: "file", file: path, builtFrom: source };
  step.add({ kind: "unknown", note: `runs ${posix.basename(path)}`, origin }, name.span);
  return true;
}
