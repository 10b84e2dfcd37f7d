import { join } from "node:path";
import { messageOf } from "@piexis/shared";
import { readSettings, realPath } from "@piexis/shared/disk";
import type { Rule, StandingRule } from "../model.ts";
import { isForProject } from "../rules/match.ts";
import { readPlainRules } from "./plain-rules.ts";
import { resolvePaths } from "./resolve-paths.ts";
import { type Layout, layoutOf, type Sources, watchSources } from "./sources.ts";
import { emptyStanding, type Standing, type ToolEffect, type Unconfirmed } from "./standing.ts";

export interface StoreOptions {
  piexisHome: string;
  project: string;
  home: string;
  /** The host's folder in a project. The default is `.pi`. */
  configDirName?: string;
}

// The parsers load on first use: a user with no files never pays for them.
const edits = () => import("./edits.ts");

/** Validates one rule. Rejects with a plain message. */
export async function parseRule(value: unknown): Promise<Rule> {
  return (await import("./rule-file.ts")).validRule(value);
}

/** Validates one tool's list of effects, as the `tools` setting holds them. Rejects with a plain message. */
export async function parseToolEffects(value: unknown): Promise<ToolEffect[]> {
  return (await import("./settings.ts")).validToolEffects(value);
}

/** What the files say, if they are at most the user's and the learned rules, in plain JSON. */
function plainStanding(sources: Sources, layout: Layout): Standing | undefined {
  let rules: StandingRule[] = [];
  for (const [file, source] of sources) {
    if (typeof source === "string" || (file !== layout.rules && file !== layout.learned)) return undefined;
    const more = readPlainRules(source.toString(), file, file === layout.rules ? "user" : "learned");
    if (!more) return undefined;
    rules = rules.concat(more);
  }
  return { ...emptyStanding(), rules };
}

export function openStore({ piexisHome, project, home, configDirName = ".pi" }: StoreOptions) {
  const layout = layoutOf(piexisHome, join(project, configDirName));
  const currentSources = watchSources(layout);
  let last: { sources: Sources; standing: Promise<Standing> } | undefined;

  async function read(sources: Sources): Promise<Standing> {
    const plain = plainStanding(sources, layout);
    if (plain) return plain;
    try {
      const { assemble } = await import("./assemble.ts");
      return await assemble(sources, layout, realPath(project), home);
    } catch (error) {
      const cause = `The rules and settings could not be loaded: ${messageOf(error)}`;
      return { ...emptyStanding(), problems: [{ file: piexisHome, cause, mayHideDeny: true }] };
    }
  }

  /** Call it before every decision. Returns the same object while the files are unchanged. Never rejects or writes. */
  function load(): Promise<Standing> {
    const sources = currentSources();
    if (last?.sources !== sources) last = { sources, standing: read(sources) };
    return last.standing;
  }

  return {
    load,
    /** Validates and saves the rules, skipping those already there. Returns each as it now stands. */
    addRules: async (rules: readonly Rule[]) => (await edits()).addRules(layout.rules, "user", rules),
    /** Removes the user's or a learned rule. */
    async removeRule(id: string) {
      const { removeRules } = await edits();
      const own = await removeRules(layout.rules, "user", (standing) => standing.id === id);
      return own + (await removeRules(layout.learned, "learned", (standing) => standing.id === id)) > 0;
    },
    /** Ids that the repository's files no longer ask for are passed over, unless they are among `others`. */
    async confirm(ids: readonly string[], others: readonly Unconfirmed[] = []) {
      const asked = [...(await load()).unconfirmed, ...others].filter(({ id }) => ids.includes(id));
      await (await edits()).addConfirmations(layout.confirmations, realPath(project), asked);
    },
    /** Takes back a confirmation that was given in this project. */
    withdraw: async (id: string) => (await edits()).removeConfirmation(layout.confirmations, realPath(project), id),
    async isConfirmed(id: string) {
      const { readConfirmations } = await import("./confirmations.ts");
      const file = layout.confirmations;
      return readConfirmations(readSettings(file), file, realPath(project)).ids.has(id);
    },
    /** Saves denies for this project. */
    async learn(rules: readonly Rule[]) {
      if (rules.some(({ action }) => action !== "deny")) throw new Error("Only a deny can be learned.");
      const here = rules.map((rule) => ({ ...rule, project: realPath(project) }));
      await (await edits()).addRules(layout.learned, "learned", here);
    },
    /** Forgets this project's learned denials, and says how many there were. */
    clearLearned: async () =>
      (await edits()).removeRules(layout.learned, "learned", ({ rule }) =>
        isForProject(rule, resolvePaths([rule], [], { project, workspace: project, home })),
      ),
  };
}
export type Store = ReturnType<typeof openStore>;
