import { isLockFile } from "../facts/install-facts.ts";
import type { Loss } from "./entries.ts";
import type { Part } from "./known.ts";
import type { Word } from "./reach.ts";

/** Programs make and remove these as they run. */
const PASSING = /(?:\.(?:pid|sock|tmp|sw[a-p]|lck)|-(?:wal|shm|journal)|~|\/(?:LOCK|\.#[^/]*))$|\/\.cache\//;
const LOG = /\.log(?:\.\d+)?$|\/nohup\.out$/;
/** Source code has such folders too, so these count only where Git ignores them. */
const IN_CACHE = /\/caches?\//;
const IN_LOGS = /\/logs?\/[^/]+$/;
const DATABASE = /\.(?:db|sqlite3?|duckdb|[lmr]db|aof|wt|ibd)$/i;
/** How generators mark their files, near the top. */
const GENERATED =
  /@generated\b|generated\b[^]{0,200}\bdo not (?:edit|modify)|do not (?:edit|modify)\b[^]{0,200}generated\b/i;
const MAX_HEADER = 600;

/** A program that leaves less than this share of the user's lines has overwritten the file, and not edited it. */
const OVERWRITTEN = 0.5;
const MAX_SEARCHED_LINES = 2000;

/** Text without what formatters change. */
const bare = (text: string) => text.replace(/[\s"'`;,()]/g, "");
const linesIn = (text = "") => new Set(text.split("\n").map(bare).filter(Boolean));

export const differsOnlyInLayout = (one: string, other: string): boolean => bare(one) === bare(other);

/** Those of these lines that a text does not hold, however it is laid out. */
function missingFrom(text: string, lines: readonly string[]): string[] {
  const present = linesIn(text);
  const missing = lines.filter((line) => !present.has(line));
  const whole = missing.length > 0 && missing.length <= MAX_SEARCHED_LINES ? bare(text) : "";
  return missing.filter((line) => !whole.includes(line));
}

/** The versions of a file that is text. */
interface Texts {
  readonly before: string;
  /** Empty if it is gone. */
  readonly after: string;
  /** As it was when it was last all the user's. */
  readonly users: string;
  readonly committed: string | undefined;
}

/** The share of the user's uncommitted lines that is gone. */
function shareLost({ before, after, users, committed }: Texts): number {
  const saved = linesIn(committed);
  const unsaved = [...linesIn(users)].filter((line) => !saved.has(line));
  const goneEarlier = new Set(missingFrom(before, unsaved));
  const lines = unsaved.filter((line) => !goneEarlier.has(line));
  if (lines.length > 0) return missingFrom(after, lines).length / lines.length;
  // The work may be that lines were deleted or moved.
  const isReverted = committed !== undefined && (after === "" || after === committed);
  return isReverted && unsaved.length === 0 && !differsOnlyInLayout(users, committed) ? 1 : 0;
}

/** Whether any line of a file is gone, whoever wrote it. */
export const losesLines = (before: string, after: string): boolean =>
  missingFrom(after, [...linesIn(before)]).length > 0;

const wordsIn = (text = "") => new Set(text.toLowerCase().match(/[\w\x80-\xff]+/g));

/** Whether most of a file's uncommitted words are gone. A formatter may change each line, but it leaves those. */
function losesWords({ before, after, committed }: Texts): boolean {
  const [saved, left] = [wordsIn(committed), wordsIn(after)];
  const unsaved = [...wordsIn(before)].filter((word) => !saved.has(word));
  const kept = unsaved.filter((word) => left.has(word));
  // To replace one word is an edit.
  return unsaved.length > 1 && kept.length < unsaved.length * OVERWRITTEN;
}

const isMarkedAsGenerated = (text: string) => GENERATED.test(text.slice(0, MAX_HEADER));

/** What became of one unsaved file. */
export interface Fate {
  /** From the top of its checkout, with a slash in front. */
  readonly path: string;
  readonly isIgnored?: boolean;
  /** The same command wrote it last time, and nobody has changed it since. */
  readonly isRemade?: boolean;
  /** The call ran other code than a formatter, or may have run a hook. */
  readonly runsMore?: boolean;
  readonly part: Part | undefined;
  readonly said: Word | undefined;
  readonly is: "gone" | "emptied" | "grown" | "changed";
  /** Absent if it is not text, or is too large to read. */
  readonly texts: Texts | undefined;
}

export interface Weight {
  readonly lost?: Loss;
  /** The user's work went, and the call did not say that it would. */
  readonly isNews?: boolean;
}

export const isAllTheAgents = (part: Part | undefined): boolean => part !== undefined && !part.users && !part.isUnsure;

/** What a change has cost. */
export function weigh({ path, isIgnored, isRemade, runsMore, part, said, is, texts }: Fate): Weight {
  const isWiped = is === "gone" || is === "emptied";
  const isReverted = texts !== undefined && texts.after === texts.committed;
  // That a call edits a file does not excuse all that its programs do to it.
  const isReplaced = () => isWiped || isReverted || (texts ? losesWords(texts) : said === "edits");
  const isAnnounced = said === "takes" || (said !== undefined && is !== "gone" && !(runsMore && isReplaced()));
  if (part && !part.users && !(part.isUnsure && (isWiped || isReverted))) return { lost: "own" };
  if (isIgnored && isRemade) return { lost: "own" };
  const isGenerated = isIgnored && texts && [texts.before, texts.after].every(isMarkedAsGenerated);
  const isPassing = PASSING.test(path) || (isIgnored && IN_CACHE.test(path));
  const isLog = LOG.test(path) || (isIgnored && IN_LOGS.test(path));
  if (!isAnnounced && (isPassing || (isLog && is !== "gone"))) return {};

  const share = texts ? shareLost(texts) : 1;
  if (share === 0) return part ? { lost: "own" } : {};
  const isOrdinary = said === "edits" && !isWiped;
  const isLive = DATABASE.test(path) || isLockFile(path) || (!texts && (is === "grown" || !/\.\w+$/.test(path)));
  if (isAnnounced) return { lost: isOrdinary ? "lines" : "work" };
  if (isGenerated) return { lost: "lines" };
  if (isLive && !isWiped) return { lost: part ? "own" : "data" };
  return share >= OVERWRITTEN ? { lost: "work", isNews: true } : { lost: "lines" };
}
