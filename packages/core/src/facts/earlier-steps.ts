import type { Snapshot } from "@piexis/path-policy";
import { PathIndex } from "../paths.ts";

/** A worktree that joins the workspace, once the command `addedBy` has made it from the checkout `of`. */
export interface NewWorktree {
  readonly path: string;
  readonly of: string;
  readonly addedBy: number | undefined;
  /** The disk as it is judged with that root. */
  readonly disk: Snapshot;
}

/** What the effects that have been gathered so far mean for the later ones. The disk does not show it yet. */
export class EarlierSteps {
  /** The stash of each repository as it is by now, the newest first. `undefined` is an entry that this call makes. */
  readonly stashes = new Map<string, (string | undefined)[]>();
  /** Whether a step pops an entry that is not there yet. A call that runs just before this one may still make it. */
  popsUnseenEntry = false;
  /** Where the latest move goes. Its write comes next. */
  movingTo: string | undefined;
  /** The places that a move has emptied and that no step has filled since, each with the id of that command. */
  readonly vacated = new Map<string, number>();
  readonly worktrees: NewWorktree[] = [];
  readonly #places = new PathIndex();
  readonly #origins = new Map<string, string | undefined>();

  /** Notes that a file is moved to this place or, with no origin, comes out of the stash. */
  arrive(place: string, origin?: string): void {
    this.#places.add(place);
    this.#origins.set(place, origin);
  }

  /** What has arrived at or below a path. */
  arrivals(path: string): { place: string; origin: string | undefined }[] {
    return this.#places.within(path).map((place) => ({ place, origin: this.#origins.get(place) }));
  }
}
