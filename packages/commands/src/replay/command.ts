import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { MODES } from "@piexis/core";
import { count, expandHome } from "@piexis/shared";
import { homeOf } from "@piexis/shared/disk";
import { oneOf, parse, UsageError } from "../usage.ts";
import { type Frontend, reportProblems } from "../frontend.ts";
import { addCommand } from "../rules.ts";
import { findTranscripts } from "./find.ts";
import { type Progress, replay } from "./replay.ts";
import { showPlace, showReport } from "./show.ts";
import { FORMATS } from "./transcript.ts";
import { jsonLine } from "../style.ts";

export const usage = ({ program }: Frontend): string => `Usage: ${program} replay [options] [FILE or FOLDER ...]

Shows what Piexis would have done with the tool calls in your Pi, Claude Code and Codex transcripts.
With no file or folder it looks where each of them keeps its own. Nothing is run, written or sent.

  --mode MODE      The mode to suggest rules for: default, acceptEdits, auto or another. The default is yours
  --profile NAME   standard, trusted, focused, cautious, locked, or one of your own
  --json           Print the report as one line of JSON
`;

const OPTIONS = { mode: { type: "string" }, profile: { type: "string" }, json: { type: "boolean" } } as const;
const REDRAW_MS = 100;

function progressLine(total: number, { progress }: Frontend): Progress {
  let drawn = Number.NEGATIVE_INFINITY;
  return (bytes, calls) => {
    if (performance.now() - drawn < REDRAW_MS) return;
    drawn = performance.now();
    const percent = Math.floor((100 * bytes) / Math.max(total, bytes, 1));
    progress?.(`Replaying: ${percent}%, ${count(calls, "call")}`);
  };
}

export async function run(args: string[], frontend: Frontend): Promise<void> {
  const { values, positionals } = parse(args, OPTIONS);
  const home = homeOf(process.env);
  const pathOf = (typed: string) => resolve(frontend.cwd(), expandHome(typed, home));
  const given = positionals.map(pathOf);
  const missing = positionals.find((typed) => !existsSync(pathOf(typed)));
  if (missing !== undefined) throw new UsageError(`There is no file or folder named "${missing}".`);

  const gate = await frontend.gate({
    mode: values.mode === undefined ? undefined : oneOf("mode", values.mode, MODES),
    profile: values.profile,
  });
  await reportProblems(gate, frontend);

  const usual = () =>
    FORMATS.flatMap(({ places, configFolder }) => places(configFolder(process.env, home), process.env, home));
  const places = given.length > 0 ? given : usual();
  const found = findTranscripts(places.filter((place) => existsSync(place)));
  if (found.files.length + found.unreadable.length === 0)
    throw new Error(`There are no transcripts (*.jsonl) in ${places.map(showPlace).join(", ")}.`);

  const policy = { mode: gate.state.mode, profile: gate.state.profile };
  const report = await replay(found, policy, progressLine(found.bytes, frontend), frontend.signal).finally(() =>
    frontend.progress?.(undefined),
  );
  await frontend.print(
    values.json ? jsonLine(report) : showReport(report, (rule) => addCommand(rule, frontend, gate.where.project)),
  );
}
