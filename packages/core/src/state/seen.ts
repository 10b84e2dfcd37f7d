import { localFiles } from "@piexis/shared/disk";
import type { GatheredEffect } from "../facts/facts.ts";

/** Agents cut a tool's result at this many lines, and a line at this many characters. */
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;

/** Whether an effect may print enough to push a file out of the result. */
const mayFlood = (effect: GatheredEffect) =>
  effect.command?.output.kind === "caller" &&
  (effect.kind === "read"
    ? effect.recursive !== undefined
    : ["run", "unknown", "opaque", "fetch"].includes(effect.kind));

/** The files that would reach the model whole, in a result that the host cuts at `maxBytes`. */
export function filesShown(effects: readonly GatheredEffect[], maxBytes: number): string[] {
  if (effects.some(mayFlood)) return [];
  const files: string[] = [];
  const total = { bytes: 0, lines: 0 };
  for (const effect of effects) {
    const { location } = effect.facts;
    if (effect.kind !== "read" || !effect.shown || location?.kind !== "file") continue;
    const text = localFiles.readText(location.resolved, maxBytes);
    if (text === undefined) return [];
    const lines = text.replace(/\n$/, "").split("\n");
    total.bytes += Buffer.byteLength(text);
    total.lines += lines.length;
    if (total.bytes > maxBytes || total.lines > MAX_LINES) return [];
    const isWhole = effect.shown === true || lines.length <= effect.shown;
    if (isWhole && lines.every(({ length }) => length <= MAX_LINE_LENGTH)) files.push(location.resolved);
  }
  return files;
}
