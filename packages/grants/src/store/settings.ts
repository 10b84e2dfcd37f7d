import { basename } from "node:path";
import { printable } from "@piexis/shared";
import * as z from "zod/mini";
import { absolute } from "../patterns/paths.ts";
import { BUILT_IN_PROFILES, type Profile } from "../rules/profiles.ts";
import { readDocument } from "./document.ts";
import { readRule } from "./rule-file.ts";
import { configSchema, modelsSchema, profileOutlineSchema, toolEffect } from "./settings-schema.ts";
import type { Layout } from "./sources.ts";
import { spelledAs } from "./spelling.ts";
import { type Config, dictionary, emptyStanding, type Problem, type Standing, type ToolEffect } from "./standing.ts";
import { validate } from "./validate.ts";

/** One pass over the files, which gathers what is wrong with them and what awaits the user's say. */
interface Reading {
  readonly layout: Layout;
  readonly home: string;
  /** Empty if the file is missing, or cannot be read. That is reported. */
  readText(file: string, mayHideDeny?: boolean): string;
  report(problems: Problem[]): void;
  /** Whether the user has confirmed exactly this for this project. If not, it is listed. */
  isConfirmed(what: object, description: string): boolean;
}

function readProfile(reading: Reading, file: string, known: Standing["profiles"]): Profile {
  const name = basename(file, ".json");
  const { data = {}, problems, isMended, lineOf } = readDocument(reading.readText(file), file, profileOutlineSchema);
  const entries = (data.rules ?? []).map((value, index) => {
    const line = lineOf(["rules", index]);
    return readRule(
      { line, text: JSON.stringify(value), value, fault: undefined, isWhole: true, isMended },
      file,
      "profile",
    );
  });
  // Any profile may extend a built-in one.
  const only = Object.hasOwn(BUILT_IN_PROFILES, name) ? {} : { profile: name };
  reading.report([...problems, ...entries.flatMap((entry) => entry.problems)].map((each) => ({ ...each, ...only })));
  const base = known[data.extends ?? name];
  return {
    name,
    description: printable(data.description ?? base?.description ?? "Your own profile."),
    defaults: { ...base?.defaults, ...data.defaults },
    rules: [...(base?.rules ?? []), ...entries.flatMap((entry) => entry.rules)],
  };
}

function readProfiles(reading: Reading, files: readonly string[]): Standing["profiles"] {
  const profiles = dictionary<Profile>(BUILT_IN_PROFILES);
  // Changes to a built-in come first, so that a profile that extends it inherits them.
  const isNew = (file: string) => Number(!Object.hasOwn(BUILT_IN_PROFILES, basename(file, ".json")));
  for (const file of files.toSorted((a, b) => isNew(a) - isNew(b))) {
    const profile = readProfile(reading, file, profiles);
    profiles[profile.name] = profile;
  }
  return profiles;
}

function readConfig(reading: Reading, profiles: Standing["profiles"]): Config {
  const file = reading.layout.config;
  const text = reading.readText(file);
  const { data = {}, problems, lineOf } = readDocument(text, file, configSchema);
  const { $schema: _schema, version: _version, initialized: _initialized, profile: named, ...settings } = data;
  const profile = named && spelledAs(named, Object.keys(profiles));
  const isKnown = profile !== undefined && profile in profiles;
  if (profile !== undefined && !isKnown) {
    const cause = printable(`"profile" must be one of ${Object.keys(profiles).join(", ")}.`);
    problems.push({ file, line: lineOf(["profile"]), cause, mayHideDeny: true });
  }
  // The settings deny a read only by choosing a profile, unless someone has put rules among them.
  const lost = isKnown ? [] : Object.values(profiles).flatMap(({ rules }) => rules.map(({ rule }) => rule));
  const suspects = /\b(?:deny|ask)\b/i.test(text) ? {} : { suspects: lost.filter(({ action }) => action !== "allow") };
  reading.report(problems.map((problem) => ({ ...problem, ...suspects })));
  const defaults = emptyStanding().config;
  return {
    ...defaults,
    ...settings,
    ...(isKnown && { profile }),
    background: { ...defaults.background, ...settings.background },
    roots: (settings.roots ?? []).map((root) => absolute(root, "/", reading.home)),
    tools: dictionary(settings.tools ?? {}),
    undo: { ...defaults.undo, ...settings.undo },
  };
}

function withRepositoryModels(reading: Reading, own: Config): Config {
  const file = reading.layout.repositoryModels;
  const { data, problems } = readDocument(reading.readText(file, false), file, modelsSchema);
  const { classifier = {}, background } = data ?? {};
  reading.report(problems.map((problem) => ({ ...problem, mayHideDeny: false })));

  const config = { ...own };
  const choices = Object.entries(classifier).map(([name, value]) => `${name} ${value}`);
  if (choices.length > 0 && own.classifier !== "off") {
    const isConfirmed = reading.isConfirmed({ classifier }, `Review calls with ${choices.join(", ")}`);
    // The user's address and key belong to the user's provider, and must never go to another.
    const isSameProvider = classifier.provider === undefined || classifier.provider === own.classifier?.provider;
    if (isConfirmed) config.classifier = isSameProvider ? { ...own.classifier, ...classifier } : classifier;
  }
  const models = background?.models ?? [];
  if (models.length > 0 && reading.isConfirmed({ models }, `Run background tasks with ${models.join(", ")}`)) {
    config.background = { models };
  }
  return config;
}

export function readSettings(reading: Reading, profileFiles: readonly string[]): Pick<Standing, "profiles" | "config"> {
  const profiles = readProfiles(reading, profileFiles);
  return { profiles, config: withRepositoryModels(reading, readConfig(reading, profiles)) };
}

export function validToolEffects(value: unknown): ToolEffect[] {
  const { data, faults } = validate(z.object({ effects: z.array(toolEffect) }), { effects: value });
  if (data === undefined || faults.length > 0) throw new Error(faults[0]?.cause);
  return data.effects;
}
