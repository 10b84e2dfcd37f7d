import { childOf, lazy, nameOf } from "@piexis/shared";
import { hasEntry, isClosed } from "@piexis/shared/disk";
import { gather, type Context, nothingSpent } from "../context.ts";
import { secretsChosenByGit } from "../git/sets.ts";
import { saveState } from "../loss/save-state.ts";
import {
  isExemptFolder,
  isNearCredentials,
  isTestInput,
  matchesOnlySource,
  mayBeCredential,
  secrecyInPassing,
} from "../places/credentials.ts";
import { IGNORED_SECRET } from "../places/ignored-secrets.ts";
import { isOutputName } from "../places/output-folders.ts";
import type { Location, SearchResult, Selection } from "../types.ts";
import { plainFinder } from "./plain.ts";
import { visitSelected } from "./selected.ts";
import { untrackedFinder } from "./untracked.ts";
import type { Visitor } from "./walk.ts";

const ENOUGH_CREDENTIALS = 20;
/** The parts of Git's folder that hold no configuration. */
const GIT_STORE = /\/\.git\/(?:modules\/.+\/)?(?:objects|refs|logs|lfs|hooks|rr-cache)$/;

/**
 * A tool that heeds the ignore files still opens an ignored folder that it is given, and what a glob or an `.ignore`
 * file brings back. From the top of a checkout, with neither, it does not.
 */
function mayOpenIgnored(
  { resolved }: Location,
  { git, ignored, ignoresLike, includeWins, include }: Selection,
): boolean {
  if (git) return git.kind === "untracked" ? ignored !== false : git.kind === "stageable" && ignored === true;
  if (ignored !== false || ignoresLike || (includeWins && include?.length)) return true;
  return !hasEntry(`${resolved}/.git`) || [".ignore", ".rgignore"].some((name) => hasEntry(`${resolved}/${name}`));
}

/** It stops at `enough` credentials. */
export function search(
  context: Context,
  top: Location,
  selection: Selection,
  enough = ENOUGH_CREDENTIALS,
): Promise<SearchResult> {
  const { layout } = context;
  const result: SearchResult = { credentials: [], templates: [], escapes: [] };
  const hasEnough = () => result.credentials.length >= enough;

  const opensLinks = selection.follow || selection.opensLinks;

  function open(path: string): void {
    const secrecy = secrecyInPassing(layout, top.resolved, path);
    if (secrecy?.credential && !hasEnough()) result.credentials.push(path);
    if (secrecy?.template) result.templates.push(path);
  }

  const { include = [] } = selection;
  const takesOnlySource = lazy(
    () =>
      include.length > 0 &&
      include.every(matchesOnlySource) &&
      !opensLinks &&
      !layout.credentialPlaces().touches(top.resolved),
  );
  const untrackedIn = mayOpenIgnored(top, selection) ? untrackedFinder(context) : undefined;
  const untracked: string[] = [];

  // Else only an ignored file could be one. As with their number, a tree that is too large to walk holds nothing up.
  const mustBeWhole = top.kind !== "directory" || !takesOnlySource();
  const walking = mustBeWhole ? context : { ...context, spent: nothingSpent() };
  const plainFilesIn = plainFinder(walking, top.resolved, {
    name: "search",
    untracked: untrackedIn !== undefined,
    passesOver: isExemptFolder,
    maxDepth: selection.maxDepth,
  });

  const visitor: Visitor = {
    skips: async ({ path }) =>
      hasEnough() ||
      isExemptFolder(nameOf(path)) ||
      GIT_STORE.test(path) ||
      (takesOnlySource() && isOutputName(nameOf(path))) ||
      (await plainFilesIn(path)) !== undefined ||
      isClosed(path),
    async visit({ path }, has) {
      const anyNameCounts = isNearCredentials(layout, path);
      const isUntracked = await untrackedIn?.(path, has);
      const isNamedLikeOne = (name: string) => anyNameCounts || mayBeCredential(name);
      return {
        wants: (name) => isNamedLikeOne(name) || isUntracked?.(name) === true,
        file(name, isLink) {
          if (isNamedLikeOne(name) && (!isLink || opensLinks)) open(childOf(path, name));
          if (!isLink && isUntracked?.(name)) untracked.push(childOf(path, name));
        },
      };
    },
    follows(link) {
      const { resolved, kind, credential } = context.locate(link, { forRead: true });
      if (kind !== "directory") open(resolved);
      if (credential === IGNORED_SECRET) result.credentials.push(resolved);
      const escapes = context.placeOf(resolved) === "outside";
      if (escapes) result.escapes.push(resolved);
      return !escapes;
    },
  };

  return gather(result, top, async () => {
    if (mustBeWhole) await visitSelected(context, top, selection, visitor, secretsChosenByGit);
    else if (untrackedIn && top.place === "workspace")
      await visitSelected(walking, top, selection, visitor).catch(() => {});
    result.credentials.push(...context.secrets().among(untracked).slice(0, enough));
    // A search that stopped early has not seen every file.
    const isWhole = !hasEnough();
    const held: string[] = [];
    for (const path of new Set(result.credentials)) {
      const harmless = isWhole && isTestInput(layout, path);
      if (!harmless || (await saveState(context, context.locate(path))) !== "saved") held.push(path);
    }
    result.credentials = held;
  });
}
