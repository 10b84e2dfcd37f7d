import type { Behaviour, Call, WordLike } from "../../specs/spec.ts";
import { CHECKS, isWithinCwd } from "./behaviours.ts";

/** A plain folder below the working directory is covered by `run`. An edit of it would cast doubt on every script there. */
export function editOperands(call: Call): void {
  for (const word of call.operands) {
    const path = call.resolve(word);
    const plain = path !== undefined && isWithinCwd(call, path) && !path.includes("/.", call.cwd?.length);
    if (!plain || call.disk.kind(path) !== "directory") call.write(word, "edit");
  }
}

/** For a linter or formatter that rewrites its operands when one of `options` is given. */
export const editsWith =
  (...options: string[]) =>
  (call: Call): void => {
    if (call.has(...options)) editOperands(call);
  };

/** For a formatter that rewrites its operands unless one of `options` is given. */
export const editsUnless =
  (...options: string[]) =>
  (call: Call): void => {
    if (!call.has(...options)) editOperands(call);
  };

/** A formatter that only reports with `--check`. */
export const FORMATS: Behaviour = { ...CHECKS, options: "--check", effects: editsUnless("--check") };

/** For a formatter that loads no code, reads the sources that match `include`, and rewrites them with `option`. */
export const formatsSources =
  (include: readonly string[], option: string) =>
  (call: Call): void => {
    readSources(call, include);
    if (!call.has(option)) return;
    call.does("run");
    editOperands(call);
  };

/** Reads the named files, and in a named folder only the sources that match `include`. */
export function readSources(call: Call, include: readonly string[], paths: readonly WordLike[] = call.operands): void {
  for (const word of paths) {
    const path = call.resolve(word);
    if (path !== undefined && call.disk.kind(path) === "directory") call.read(word, { include });
    else call.use(word, "read");
  }
}
