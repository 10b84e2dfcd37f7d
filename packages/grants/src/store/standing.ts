import type { EffectKind, Spec } from "@piexis/shell-analyzer";
import type { Mode, Rule, StandingRule } from "../model.ts";
import { BUILT_IN_PROFILES, type Profile } from "../rules/profiles.ts";

/** The user's `config.json` with its defaults, and the repository's models once they are confirmed. */
export interface Config {
  mode?: Exclude<Mode, "bypassPermissions">;
  profile?: string;
  /** `apiKeyEnv` is the name of a variable. It and `baseUrl` come from the user's file only. */
  classifier?: "off" | { provider?: string; model?: string; timeoutMs?: number; baseUrl?: string; apiKeyEnv?: string };
  background: { models: readonly string[] };
  /** Further workspace roots, absolute. */
  roots: readonly string[];
  /** What other extensions' tools do. Each of `path`, `command` and `url` names the input field that holds it. */
  tools: Readonly<
    Record<string, readonly { effect: EffectKind | "shell"; path?: string; command?: string; url?: string }[]>
  >;
  commands: readonly Spec[];
  /** Extensions whose own `bash` tool the user accepts as plain Bash. */
  trustedShellOwners: readonly string[];
  learnDenials: boolean;
  reviewScripts: boolean;
  mutedWarnings: readonly string[];
  undo: { maxMegabytes: number; maxDays: number };
}

export interface Problem {
  file: string;
  line?: number;
  cause: string;
  /** If so, nothing above `read` should be automatic until it is fixed, nor a read that it may have denied. */
  mayHideDeny: boolean;
  /** What it may have denied, as far as that can be told. If absent, reading any file. */
  suspects?: readonly Rule[];
  /** The only profile under which it can have denied a read. */
  profile?: string;
}

/** Something that a repository's files say, which counts only once the user confirms it. */
export interface Unconfirmed {
  id: string;
  description: string;
}

/** All that the files say. */
export interface Standing {
  /** The user's, the repository's (allows only if confirmed) and the learned ones (denies only). */
  rules: readonly StandingRule[];
  profiles: Readonly<Record<string, Profile>>;
  config: Config;
  problems: readonly Problem[];
  unconfirmed: readonly Unconfirmed[];
}

/** A record in which a name such as `constructor` finds nothing. */
export function dictionary<Value>(entries: Readonly<Record<string, Value>>): Record<string, Value> {
  return Object.assign(Object.create(null) as Record<string, Value>, entries);
}

export const emptyStanding = (): Standing => ({
  rules: [],
  profiles: dictionary(BUILT_IN_PROFILES),
  config: {
    background: { models: [] },
    roots: [],
    tools: dictionary({}),
    commands: [],
    trustedShellOwners: [],
    learnDenials: false,
    reviewScripts: false,
    mutedWarnings: [],
    undo: { maxMegabytes: 512, maxDays: 14 },
  },
  problems: [],
  unconfirmed: [],
});
