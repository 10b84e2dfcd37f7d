import { join } from "node:path";
import { digest } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";

/**
 * The folders of the store, beside its entries. An earlier release, which may share it, takes any name of letters for
 * a copy that has expired.
 */
export const CONTENTS = "_contents";
export const DRAFTS = "_drafts";
export const KNOWN = "_known";
/** The checkpoints of calls that have not reported back, and the news that sessions have yet to hear. */
const OPEN = "_open";

export const storeIn = (piexisHome: string): string => join(piexisHome, "undo");

export const namesIn = (store: string, folder: string): readonly string[] => localFiles.list(join(store, folder)) ?? [];

/** Any value as a part of a file's name. */
export const tagOf = (value: unknown): string => digest(value).slice(0, 20);

let lastTime = 0;

/** Ids sort by time. */
export function newId(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const random = Math.floor(Math.random() * 36 ** 3);
  return lastTime.toString(36) + random.toString(36).padStart(3, "0");
}

export const timeOf = (id: string): number => Number.parseInt(id.slice(0, -3), 36);

/** What the name of a file in {@link OPEN} says. */
export interface OpenFile {
  /** Sorts by the start of the call. */
  readonly id: string;
  readonly session: string;
  /** The call and its workspace. */
  readonly key: string;
  /** `asked` is a call that has yet to be let through, and may never run. `links` is the folder that goes with it. */
  readonly kind: "started" | "asked" | "links" | "news";
}

export const pathOfOpen = (store: string, { id, session, key, kind }: OpenFile): string =>
  join(store, OPEN, [id, session, key, kind].join("."));

/** The oldest first. */
export const openFiles = (store: string): OpenFile[] =>
  namesIn(store, OPEN)
    .toSorted()
    .flatMap((name) => {
      const [id = "", session = "", key = "", kind] = name.split(".");
      return kind === "started" || kind === "asked" || kind === "links" || kind === "news"
        ? { id, session, key, kind }
        : [];
    });

export const isCheckpoint = ({ kind }: OpenFile): boolean => kind === "started" || kind === "asked";
