import { basename } from "node:path";
import { localFiles, type Location } from "@piexis/path-policy";
import type { CallEffect } from "../call.ts";
import { isWithin } from "../paths.ts";
import { changedBy } from "../state/ledger.ts";
import type { EffectFacts } from "./facts.ts";
import { lossOf } from "./loss.ts";
import { pathFacts } from "./path-facts.ts";
import { locate, type Survey } from "./survey.ts";

type Of<Kind> = Extract<CallEffect, { kind: Kind }>;

const MANIFEST =
  /^(?:package(?:-lock)?\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|.*requirements.*\.txt|Pipfile|(?:uv|poetry)\.lock|Gemfile|composer\.json|Podfile|mix\.exs|pubspec\.yaml)$/;

/** Saved and not changed by this session. What the project's own script runs may also be its build output. */
async function isProjects(survey: Survey, file: string, startedBy: string | undefined): Promise<boolean> {
  const location = locate(survey, file);
  if (location.place !== "workspace" || changedBy(survey.ledger, location.resolved)) return false;
  const state = await survey.disk.saveState(location);
  if (state === "regenerable" && startedBy !== undefined) return isProjects(survey, startedBy, undefined);
  return state === "saved";
}

async function unknownFacts(survey: Survey, definedIn: string, effect: Of<"unknown">): Promise<EffectFacts> {
  const startedBy = effect.builtFrom ?? effect.command?.via.findLast((via) => via.kind === "script")?.file;
  return { isProjects: await isProjects(survey, definedIn, startedBy) };
}

async function gitFacts(survey: Survey, change: Of<"git">, all: readonly CallEffect[]): Promise<EffectFacts> {
  if (change.repository === undefined) return {};
  const location = locate(survey, change.repository);
  if (change.operation === "drop-ref") {
    const going = all.flatMap((other) => ("ref" in other ? (other.ref ?? []) : []));
    return {
      location,
      isOnlyRef: change.ref === undefined || (await survey.disk.isOnlyRef(location.resolved, change.ref, going)),
    };
  }
  if (change.operation !== "discard" || change.path === undefined) return { location };
  const target = locate(survey, change.path, { keepLink: true });
  const { taken, problem } = await lossOf(survey, target, { selection: change.files });
  return { location: target, taken, problem };
}

/** Installing from a list that the agent has edited installs what the agent chose. */
function installFacts(survey: Survey, path: string, earlier: readonly CallEffect[]): EffectFacts {
  const location = locate(survey, path);
  const written = earlier.flatMap((effect) =>
    effect.kind === "write" && effect.path !== undefined ? locate(survey, effect.path).resolved : [],
  );
  const changedManifest = [...Object.keys(survey.ledger.changed), ...written].find(
    (file) => MANIFEST.test(basename(file)) && isWithin(file, location.resolved),
  );
  return { location, changedManifest };
}

function factsOf(survey: Survey, effect: CallEffect, all: readonly CallEffect[]): EffectFacts | Promise<EffectFacts> {
  switch (effect.kind) {
    case "list":
    case "read":
    case "write":
    case "delete":
      return pathFacts(survey, effect);
    case "git":
      return gitFacts(survey, effect, all);
    case "run":
      return effect.path === undefined ? {} : { location: locate(survey, effect.path) };
    case "install":
      return effect.path === undefined ? {} : installFacts(survey, effect.path, all.slice(0, all.indexOf(effect)));
    case "send": {
      const repository = effect.push?.force === "lease" ? effect.push.repository : undefined;
      return repository === undefined ? {} : survey.disk.branches(repository).then((branches) => ({ branches }));
    }
    case "unknown":
      return effect.definedIn === undefined ? {} : unknownFacts(survey, effect.definedIn, effect);
    case "fetch":
    case "remote":
    case "process":
    case "privilege":
    case "bypass":
    case "secret":
    case "opaque":
      return {};
  }
}

/** `rm -rf ~/*` wipes the home folder, and `rm -rf ~/old-*` does not. */
function takesAll({ written }: Location, each: readonly EffectFacts[]): boolean {
  const matches = each.filter(({ globbedIn }) => globbedIn?.written === written).length;
  return matches >= (localFiles.list(written) ?? []).filter((name) => !name.startsWith(".")).length;
}

/** Asks the disk and Git about each effect, one after the other, so that a long glob cannot start a crowd of processes. */
export async function gather(survey: Survey, effects: readonly CallEffect[]): Promise<EffectFacts[]> {
  const each: EffectFacts[] = [];
  for (const effect of effects) {
    const facts = factsOf(survey, effect, effects);
    each.push(facts instanceof Promise ? await facts : facts);
  }
  return each.map((facts) =>
    facts.globbedIn?.vital ? { ...facts, takesAll: takesAll(facts.globbedIn, each) } : facts,
  );
}
