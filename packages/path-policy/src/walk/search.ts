import { childOf, nameOf } from "@piexis/shared";
import { isClosed } from "@piexis/shared/disk";
import {
  isExemptFolder,
  isNearCredentials,
  isTestInput,
  matchesOnlySource,
  mayBeCredential,
  secrecyInPassing,
} from "../places/credentials.ts";
import { secretsChosenByGit } from "../git/sets.ts";
import { saveState } from "../loss/save-state.ts";
import { visitSelected } from "./selected.ts";
import type { Location, SearchResult, Selection } from "../types.ts";
import { gather, type View } from "../view.ts";
import type { Visitor } from "./walk.ts";

const ENOUGH_CREDENTIALS = 20;
/** The parts of Git's folder that hold no configuration. */
const GIT_STORE = /\/\.git\/(?:modules\/.+\/)?(?:objects|refs|logs|lfs|hooks|rr-cache)$/;

export function search(view: View, top: Location, selection: Selection): Promise<SearchResult> {
  const { layout } = view;
  const result: SearchResult = { credentials: [], templates: [], escapes: [] };
  const hasEnough = () => result.credentials.length >= ENOUGH_CREDENTIALS;

  const opensLinks = selection.follow || selection.opensLinks;

  function open(path: string): void {
    const secrecy = secrecyInPassing(layout, top.resolved, path);
    if (secrecy?.credential && !hasEnough()) result.credentials.push(path);
    if (secrecy?.template) result.templates.push(path);
  }

  const visitor: Visitor = {
    skips: ({ path }) => hasEnough() || isExemptFolder(nameOf(path)) || GIT_STORE.test(path) || isClosed(path),
    visit: ({ path }) => ({
      wants: isNearCredentials(layout, path) ? undefined : mayBeCredential,
      file(name, isLink) {
        if (!isLink || opensLinks) open(childOf(path, name));
      },
    }),
    follows(link) {
      const { resolved, kind } = view.locate(link);
      if (kind !== "directory") open(resolved);
      const escapes = view.placeOf(resolved) === "outside";
      if (escapes) result.escapes.push(resolved);
      return !escapes;
    },
  };

  return gather(result, top, async () => {
    const { include = [] } = selection;
    const takesOnlySource = top.kind === "directory" && include.length > 0 && include.every(matchesOnlySource);
    if (takesOnlySource && !opensLinks && !layout.credentialPlaces().touches(top.resolved)) return;
    await visitSelected(view, top, selection, visitor, secretsChosenByGit);
    // A search that stopped early has not seen every file.
    const isWhole = !hasEnough();
    const held: string[] = [];
    for (const path of new Set(result.credentials)) {
      const harmless = isWhole && isTestInput(layout, path);
      if (!harmless || (await saveState(view, view.locate(path))) !== "saved") held.push(path);
    }
    result.credentials = held;
  });
}
