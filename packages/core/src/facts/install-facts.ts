import { basename } from "node:path";
import { isWithin } from "@piexis/shared";
import type { CallEffect } from "../calls/call.ts";
import type { EffectFacts, GatheredEffect } from "./facts.ts";
import { locate, type Lookup } from "./lookup.ts";

const MANIFEST =
  /^(?:package(?:-lock)?\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|.*requirements.*\.txt|Pipfile|(?:uv|poetry)\.lock|Gemfile|composer\.json|Podfile|mix\.exs|pubspec\.yaml)$/;

/** Installing from a list that the agent has edited installs what the agent chose. */
export function installFacts(
  lookup: Lookup,
  { path }: Extract<CallEffect, { kind: "install" }>,
  earlier: readonly GatheredEffect[],
): EffectFacts {
  if (path === undefined) return {};
  const location = locate(lookup, path);
  const written = earlier.flatMap(({ kind, facts }) => (kind === "write" ? (facts.location?.resolved ?? []) : []));
  const changedManifest = [...Object.keys(lookup.ledger.changed), ...written].find(
    (file) => MANIFEST.test(basename(file)) && isWithin(file, location.resolved),
  );
  return { location, changedManifest };
}
