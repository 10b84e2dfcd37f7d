import { basename } from "node:path";
import { localFiles, type Location } from "@piexis/path-policy";
import { isWithin } from "@piexis/shared";
import type { CallEffect } from "../calls/call.ts";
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
  const location = locate(survey, file, { forRead: true });
  if (location.place !== "workspace" || changedBy(survey.ledger, location.resolved)) return false;
  const state = await survey.disk.saveState(location);
  if (state === "regenerable" && startedBy !== undefined) return isProjects(survey, startedBy, undefined);
  return state === "saved";
}

async function unknownFacts(survey: Survey, definedIn: string, effect: Of<"unknown">): Promise<EffectFacts> {
  const startedBy = effect.builtFrom ?? effect.command?.via.findLast((via) => via.kind === "script")?.file;
  // A program that is not there yet can only come from the build.
  const unbuilt = effect.builtFrom !== undefined && locate(survey, definedIn).kind === "missing";
  return { isProjects: await isProjects(survey, (unbuilt && startedBy) || definedIn, startedBy) };
}

async function gitFacts(survey: Survey, change: Of<"git">, going: readonly string[]): Promise<EffectFacts> {
  if (change.repository === undefined) return {};
  const location = locate(survey, change.repository);
  if (change.operation === "drop-ref") {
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
function installFacts(survey: Survey, path: string, written: Iterable<string>): EffectFacts {
  const location = locate(survey, path);
  const changedManifest = [...Object.keys(survey.ledger.changed), ...written].find(
    (file) => MANIFEST.test(basename(file)) && isWithin(file, location.resolved),
  );
  return { location, changedManifest };
}

/** What the other effects of a call mean for one of them. */
interface Rest {
  /** The refs that the call drops. */
  readonly going: readonly string[];
  /** The lists of dependencies that earlier steps write. */
  readonly manifests: Set<string>;
}

function factsOf(survey: Survey, effect: CallEffect, rest: Rest): EffectFacts | Promise<EffectFacts> {
  switch (effect.kind) {
    case "list":
    case "read":
    case "write":
    case "delete":
      return pathFacts(survey, effect);
    case "git":
      return gitFacts(survey, effect, rest.going);
    case "run":
      return effect.path === undefined ? {} : { location: locate(survey, effect.path, { forRead: true }) };
    case "install":
      return effect.path === undefined ? {} : installFacts(survey, effect.path, rest.manifests);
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
function takesAll(written: string, each: readonly EffectFacts[]): boolean {
  const matches = each.filter(({ globbedIn }) => globbedIn?.written === written).length;
  return matches >= (localFiles.list(written) ?? []).filter((name) => !name.startsWith(".")).length;
}

/** Asks the disk and Git about each effect, one after the other, so that a long glob cannot start a crowd of processes. */
export async function gather(survey: Survey, effects: readonly CallEffect[]): Promise<EffectFacts[]> {
  const each: EffectFacts[] = [];
  const going = effects.map((effect) => ("ref" in effect ? effect.ref : undefined)).filter((ref) => ref !== undefined);
  const rest: Rest = { going, manifests: new Set() };
  for (const effect of effects) {
    const found = factsOf(survey, effect, rest);
    const facts = found instanceof Promise ? await found : found;
    const written = effect.kind === "write" && !facts.location?.problem ? facts.location?.resolved : undefined;
    if (written !== undefined && MANIFEST.test(basename(written))) rest.manifests.add(written);
    each.push(facts);
  }
  const swept: Record<string, boolean> = {};
  const isSwept = ({ written }: Location) => (swept[written] ??= takesAll(written, each));
  return each.map((facts) => (facts.globbedIn?.vital ? { ...facts, takesAll: isSwept(facts.globbedIn) } : facts));
}
