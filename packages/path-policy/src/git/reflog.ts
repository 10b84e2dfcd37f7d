import { statSync } from "node:fs";
import { readStart } from "@piexis/shared/disk";
import { repositoryAt } from "./repository.ts";

const MAX_LOG_BYTES = 64 * 1024 * 1024;
/** Enough to hold the start of a rebase that goes on after the mark. */
const MAX_BYTES_BEFORE = 32 * 1024;

const logOf = (root: string) => `${repositoryAt(root)?.gitDir ?? `${root}/.git`}/logs/HEAD`;

/** Where the log of a checkout's `HEAD` ends now. It starts no process. */
export const markInReflog = (root: string): number => statSync(logOf(root), { throwIfNoEntry: false })?.size ?? 0;

/** The latest moves, the oldest first. There are none where Git keeps no such file. */
export function movesOfHead(root: string, mark: number) {
  const log = readStart(logOf(root), MAX_LOG_BYTES);
  const movesIn = (start: number, end: number | undefined) =>
    Array.from(
      (log?.toString("utf8", start, end) ?? "").matchAll(
        /^([\da-f]{40,}) ([\da-f]{40,}) [^\t\n]*\t(.*?):(?: (.*))?$/gm,
      ),
      ([, from = "", to = "", action = "", subject = ""]) => ({ from, to, action, subject, isNew: end === undefined }),
    );
  return [...movesIn(Math.max(0, mark - MAX_BYTES_BEFORE), mark), ...movesIn(mark, undefined)];
}

/** A line of the log. `action` is as Git names it, such as `commit (amend)`, and `isNew` says that it came after the mark. */
export type HeadMove = ReturnType<typeof movesOfHead>[number];
