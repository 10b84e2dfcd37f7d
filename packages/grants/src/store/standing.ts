import { printable } from "@piexis/shared";
import type { Rule, StandingRule } from "../model.ts";
import { BUILT_IN_PROFILES, type Profile } from "../rules/profiles.ts";
import type { Settings } from "./settings-schema.ts";

type WithoutDefault = "mode" | "profile" | "classifier" | "reviewScripts";
type Defaulted = Required<
  Omit<Settings, WithoutDefault | "$schema" | "version" | "initialized" | "background" | "undo">
>;

/** The user's `config.json` with its defaults and absolute `roots`, and the repository's models once they are confirmed. */
export interface Config extends Defaulted, Pick<Settings, WithoutDefault> {
  background: { models: readonly string[] };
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

/** Something that a repository's files or an extension say, which counts only once the user confirms it. */
export interface Unconfirmed {
  id: string;
  description: string;
}

export function confirmationOf(what: object, description: string): Unconfirmed {
  // Long enough that nobody can write a second rule with the id of a confirmed one.
  const id = process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(what)).slice(0, 32);
  return { id, description: printable(description) };
}

export type ToolEffect = Config["tools"][string][number];

/** All that the files say. */
export interface Standing {
  /** The user's, the repository's (allows only if confirmed) and the learned ones (denies only). */
  rules: readonly StandingRule[];
  profiles: Readonly<Record<string, Profile>>;
  config: Config;
  problems: readonly Problem[];
  unconfirmed: readonly Unconfirmed[];
  /** All that the user has confirmed in this project, as it was described to them, by its id. */
  confirmed: Readonly<Record<string, string>>;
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
    reviewProposals: true,
    standingRequests: [],
    alert: "bell",
    mutedWarnings: [],
    undo: { maxMegabytes: 512, maxDays: 14 },
  },
  problems: [],
  unconfirmed: [],
  confirmed: {},
});
