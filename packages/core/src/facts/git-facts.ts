import type { Push } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";
import type { EffectFacts } from "./facts.ts";
import { locate, type Lookup } from "./lookup.ts";
import { lossOf } from "./loss.ts";

export async function gitFacts(
  lookup: Lookup,
  change: Extract<CallEffect, { kind: "git" }>,
  all: readonly CallEffect[],
): Promise<EffectFacts> {
  if (change.repository === undefined) return {};
  const location = locate(lookup, change.repository);
  if (change.operation === "drop-ref") {
    const going = all.flatMap((effect) => ("ref" in effect ? (effect.ref ?? []) : []));
    const isOnlyRef = change.ref === undefined || (await lookup.disk.isOnlyRef(location.resolved, change.ref, going));
    return { location, isOnlyRef };
  }
  if (change.operation !== "discard" || change.path === undefined) return { location };
  const target = locate(lookup, change.path, { keepLink: true });
  const { taken, problem } = await lossOf(lookup, target, { selection: change.files });
  return { location: target, taken, problem };
}

export async function pushFacts({ disk }: Lookup, push: Push | undefined): Promise<EffectFacts> {
  return push?.force === "lease" && push.repository !== undefined
    ? { branches: await disk.branches(push.repository) }
    : {};
}
