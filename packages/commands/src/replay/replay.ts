import { setImmediate } from "node:timers/promises";
import { type Mode, MODES, type Verdict } from "@piexis/core";
import { messageOf } from "@piexis/shared";
import { createDangers, type Sighting } from "./dangers.ts";
import type { Found } from "./find.ts";
import { createJudge, type Judgement, type Policy } from "./judge.ts";
import { chunksOf, createSieve } from "./sieve.ts";
import { createSuggestions } from "./suggestions.ts";
import { createNovelty } from "./tables.ts";
import { FORMATS, openTranscript, type Session } from "./transcript.ts";

type Verdicts = Record<Mode, Record<Verdict, number>>;

/** Judging seldom waits for anything, and Pi must go on drawing and reading keys meanwhile. */
const MAX_BUSY_MS = 30;

export type Progress = (bytes: number, calls: number) => void;

const noCounts = ({ files, unreadable }: Found) => ({
  files: files.length,
  /** The transcripts that hold a call of their own. */
  sessions: Object.fromEntries(FORMATS.map(({ name }) => [name, 0])),
  goneSessions: 0,
  calls: 0,
  modes: Object.fromEntries(MODES.map((mode) => [mode, { allow: 0, ask: 0, review: 0, deny: 0 }])) as Verdicts,
  dangerousCalls: 0,
  skipped: { copiedCalls: 0, damagedLines: 0, longLines: 0, unreadableFiles: [...unreadable] },
});

function unknownFormat(damaged: number): string {
  const known = new Intl.ListFormat("en", { type: "disjunction" }).format(FORMATS.map(({ title }) => title));
  return `its format is not that of ${known}${damaged > 0 ? ": it is not JSON Lines" : ""}`;
}

/** Judges every call in the transcripts. It runs nothing and writes nothing. Its suggestions are for `mode`. */
export async function replay(found: Found, policy: Policy, progress: Progress, signal?: AbortSignal) {
  const counts = noCounts(found);
  const { skipped } = counts;
  const sift = createSieve();
  const isNew = createNovelty();
  const judge = createJudge(policy);
  const dangers = createDangers();
  const suggestions = createSuggestions();
  let bytes = 0;
  let pausedAt = performance.now();

  function tally({ verdicts, danger, rules }: Judgement, { isGone }: Session, sighting: Sighting): void {
    progress(bytes, ++counts.calls);
    for (const [mode, verdict] of verdicts) counts.modes[mode][verdict]++;
    if (!isGone) suggestions.add(rules);
    if (danger === undefined) return;
    counts.dangerousCalls++;
    dangers.add(danger, sighting);
  }

  /** The agents' folders also hold JSON Lines that are no transcripts. They are news only if there is nothing else. */
  const strangers: typeof skipped.unreadableFiles = [];

  async function replayFile(file: string): Promise<void> {
    const transcript = openTranscript(file);
    const chunks = chunksOf(file, (read) => progress((bytes += read), counts.calls));
    let isCounted = false;
    let damaged = 0;
    for await (const line of sift(chunks, transcript.wants)) {
      if (performance.now() - pausedAt > MAX_BUSY_MS) pausedAt = await setImmediate().then(() => performance.now());
      if (signal?.aborted) return;
      const entry = line.kind === "entry" ? transcript.read(line.value) : line.kind;
      if (entry === "damaged") damaged++;
      if (entry === "too-long") skipped.longLines++;
      if (typeof entry !== "object") continue;
      const { session, time } = entry;
      const calls = entry.calls.filter(({ id }) => isNew(id));
      skipped.copiedCalls += entry.calls.length - calls.length;
      if (!isCounted && calls.length > 0) {
        isCounted = true;
        counts.sessions[session.format.name] = (counts.sessions[session.format.name] ?? 0) + 1;
        if (session.isGone) counts.goneSessions++;
      }
      for (const { call } of calls) tally(await judge(session, await call), session, { file, line: line.number, time });
    }
    if (!transcript.hasFormat() && (damaged > 0 || found.named.has(file))) throw new Error(unknownFormat(damaged));
    if (!transcript.hasFormat()) strangers.push({ file, cause: unknownFormat(0) });
    skipped.damagedLines += damaged;
  }

  for (const file of found.files) {
    await replayFile(file).catch((error: unknown) => skipped.unreadableFiles.push({ file, cause: messageOf(error) }));
    signal?.throwIfAborted();
  }
  if (counts.calls === 0) for (const stranger of strangers) skipped.unreadableFiles.push(stranger);
  return { ...counts, dangers: dangers.worst(), mode: policy.mode, suggestions: await suggestions.best() };
}
export type Report = Awaited<ReturnType<typeof replay>>;
