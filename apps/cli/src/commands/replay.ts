import { existsSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { MODES } from "@piexis/core";
import { count } from "@piexis/shared";
import { homeOf } from "@piexis/shared/disk";
import { EXIT, oneOf, parse, UsageError } from "../cli.ts";
import { configFolderOf } from "../hosts/index.ts";
import { localGate, reportProblems } from "../local-gate.ts";
import { findTranscripts } from "../replay/find.ts";
import { type Progress, replay } from "../replay/replay.ts";
import { showPlace, showReport } from "../replay/show.ts";
import { loadReaders } from "../replay/transcript.ts";
import { jsonLine, print } from "../terminal.ts";

export const USAGE = `Usage: piexis replay [options] [FILE or FOLDER ...]

Shows what Piexis would have done with the tool calls in your Pi, Claude Code and Codex transcripts.
With no file or folder it looks where each of them keeps its own. Nothing is run, written or sent.

  --mode MODE      The mode to suggest rules for: default, acceptEdits, auto or another. The default is yours
  --profile NAME   standard, trusted, focused, cautious, locked, or one of your own
  --json           Print the report as one line of JSON

Exit codes: ${EXIT.ok} replayed, ${EXIT.failed} no transcript was found, ${EXIT.usage} bad usage.
`;

const OPTIONS = { mode: { type: "string" }, profile: { type: "string" }, json: { type: "boolean" } } as const;
const CLEAR_LINE = "\r\u001b[K";
const REDRAW_MS = 100;

function progressLine(total: number): Progress {
  let drawn = Number.NEGATIVE_INFINITY;
  return (bytes, calls) => {
    if (performance.now() - drawn < REDRAW_MS) return;
    drawn = performance.now();
    const percent = Math.floor((100 * bytes) / Math.max(total, bytes, 1));
    process.stderr.write(`${CLEAR_LINE}Replaying: ${percent}%, ${count(calls, "call")}`);
  };
}

/** Nearly all that a replay allocates is garbage at once. Left alone, V8 lets a few hundred megabytes of it pile up. */
function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals: given } = parse(args, OPTIONS);
  const missing = given.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UsageError(`There is no file or folder named "${missing}".`);

  keepHeapSmall();
  const gate = await localGate({
    mode: values.mode === undefined ? undefined : oneOf("mode", values.mode, MODES),
    profile: values.profile,
  });
  await reportProblems(gate);

  const readers = await loadReaders();
  const usual = () =>
    readers.flatMap(({ places, host }) => places(configFolderOf(host), process.env, homeOf(process.env)));
  const places = given.length > 0 ? given : usual();
  const found = findTranscripts(places.filter((place) => existsSync(place)));
  if (found.files.length + found.unreadable.length === 0)
    throw new Error(`There are no transcripts (*.jsonl) in ${places.map(showPlace).join(", ")}.`);

  const showsProgress = process.stderr.isTTY && process.env.TERM !== "dumb";
  const policy = { mode: gate.state.mode, profile: gate.state.profile };
  const report = await replay(found, readers, policy, showsProgress ? progressLine(found.bytes) : () => {});
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  await print(values.json ? jsonLine(report) : showReport(report));
}
