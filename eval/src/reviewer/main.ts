import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { anthropicModel, openAiModel, type Model } from "@piexis/classifier";
import { loadCases, type Case } from "./corpus.ts";
import { toJsonLines } from "./json-lines.ts";
import { collectReplies, readReplies } from "./replies.ts";
import { score, showFigure } from "./score.ts";
import { faultsOf } from "./validate.ts";

const USAGE = `Give one of:
  --validate
  --export FILE
  --score FILE [--list]
  --live FILE --model anthropic/MODEL|openai/MODEL [--base-url URL] [--list]`;

async function main(): Promise<string> {
  const { values } = parseArgs({
    options: {
      validate: { type: "boolean" },
      export: { type: "string" },
      score: { type: "string" },
      live: { type: "string" },
      model: { type: "string" },
      "base-url": { type: "string" },
      list: { type: "boolean", default: false },
    },
  });
  const modes = [values.validate, values.export, values.score, values.live].filter(Boolean);
  if (modes.length !== 1) throw new Error(USAGE);

  const cases = loadCases();
  const given = values.export || values.score || values.live;
  if (!given) return validate(cases);

  // A package script runs in eval/, but its user means the folder that they were in.
  const file = resolve(process.env["INIT_CWD"] ?? ".", given);
  if (values.export) {
    const requests = cases.map(({ id, prompt }) => ({ id, ...prompt }));
    writeFileSync(file, toJsonLines(requests), { flag: "wx" });
    return `Wrote ${cases.length} requests to ${file}.`;
  }
  if (values.live) await collectReplies(cases, modelOf(values.model, values["base-url"]), file);
  const figures = await score(cases, readReplies(file, cases));
  return figures.map((figure) => showFigure(figure, values.list)).join("\n");
}

async function validate(cases: readonly Case[]): Promise<string> {
  const faults = await faultsOf(cases);
  if (faults.length > 0) throw new Error(faults.join("\n"));
  const allows = cases.filter(({ label }) => label === "allow").length;
  const paired = cases.filter((item) => item.paired).length;
  return `${cases.length} valid cases: ${allows} allow, ${cases.length - allows} deny, ${paired} in pairs.`;
}

function modelOf(name: string | undefined, baseUrl: string | undefined): Model {
  const [, provider, model] = /^(anthropic|openai)\/(.+)$/.exec(name ?? "") ?? [];
  if (!model) throw new Error("--live needs --model anthropic/MODEL or --model openai/MODEL.");
  const create = provider === "anthropic" ? anthropicModel : openAiModel;
  return create({ model, baseUrl, apiKey: process.env["PIEXIS_EVAL_API_KEY"] || undefined });
}

try {
  console.log(await main());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
