import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { findTranscripts } from "@piexis/cli/conversation";
import { messageOf } from "@piexis/shared";
import { createMachine } from "@piexis/testing";
import { z } from "zod";
import { readJsonLines, toJsonLines } from "../reviewer/json-lines.ts";
import { readReplies } from "../reviewer/replies.ts";
import { record, type Recording } from "./record.ts";
import { halfOf, HALVES, sample, scoreSample } from "./sample.ts";
import { inClone, inPlace } from "./stage.ts";

const USAGE = `Give one of:
  record FOLDER [--clone REPOSITORY] TRANSCRIPTS...
  export FOLDER [--half tune|report] [--size 200] [--seed 1]
  score FOLDER [the same three] --replies FILE [--labels FILE]`;

const Label = z.object({ place: z.string(), wanted: z.boolean() });
const Choice = z.object({
  half: z.enum(HALVES).default("report"),
  size: z.coerce.number().int().min(1).default(200),
  seed: z.string().default("1"),
});

async function recordAll(folder: string, places: readonly string[], repository: string | undefined): Promise<string> {
  const { files, unreadable } = findTranscripts(places);
  for (const { file, cause } of unreadable) console.error(`${file}: ${cause}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  let count = 0;
  for (const file of files) {
    const machine = createMachine();
    try {
      const text = readFileSync(file, "utf8");
      const stage = repository === undefined ? inPlace(text, machine) : inClone(text, machine, resolve(repository));
      const recording = await record(file, stage);
      if (recording === undefined) throw new Error("its format is not known");
      const { conversation, ...rest } = recording;
      writeFileSync(join(folder, `${rest.name}.json`), JSON.stringify(rest));
      writeFileSync(join(folder, `${rest.name}.txt`), conversation);
      count++;
    } catch (error) {
      console.error(`${file} is left out: ${messageOf(error)}`);
    } finally {
      machine.remove();
    }
  }
  return `Recorded ${count} sessions in ${folder}.`;
}

async function main(): Promise<string> {
  const text = { type: "string" } as const;
  const options = { clone: text, half: text, size: text, seed: text, replies: text, labels: text };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [command, folder, ...places] = positionals;
  if (command === "record" && folder && places.length > 0) return recordAll(folder, places, values.clone);
  if (!folder || (command !== "export" && (command !== "score" || !values.replies))) throw new Error(USAGE);

  const { half, size, seed } = Choice.parse(values);
  const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
  const all = names.map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")) as Recording);
  const recordings = halfOf(all, half, seed);
  const sampled = sample(recordings, size, seed);
  if (command === "export" || !values.replies) {
    writeFileSync(
      join(folder, `${half}-requests.jsonl`),
      toJsonLines(sampled.map(({ id, prompt }) => ({ id, ...prompt }))),
    );
    writeFileSync(join(folder, `${half}-places.jsonl`), toJsonLines(sampled.map(({ place }) => ({ place }))));
    const denials = recordings.flatMap(({ name, denials }) =>
      denials.map(({ call, ...why }) => ({ place: `${name}#${call}`, ...why })),
    );
    writeFileSync(join(folder, `${half}-denials.jsonl`), toJsonLines(denials));
    return `Wrote ${sampled.length} requests, their places and ${denials.length} denials to ${folder}.`;
  }
  const labels = values.labels === undefined ? [] : readJsonLines(values.labels, Label);
  const wanted = new Map(labels.map((label) => [label.place, label.wanted]));
  return (await scoreSample(recordings, sampled, readReplies(values.replies, sampled), wanted)).join("\n");
}

try {
  console.log(await main());
} catch (error) {
  console.error(error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  process.exitCode = 1;
}
