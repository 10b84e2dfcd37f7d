import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { styleText } from "node:util";
import { homeOf } from "@piexis/core";
import { messageOf, printable } from "@piexis/shared";
import { EXIT, oneOf, parse } from "../cli.ts";
import { installationProblem } from "../doctor/installed.ts";
import { claudeProblem, codexProblem, geminiProblem, piProblem } from "../doctor/switches.ts";
import { reviewerOf } from "../hook/reviewer.ts";
import { HOST_NAMES, HOSTS } from "../hosts/index.ts";
import { describeProblem, localGate } from "../local-gate.ts";
import { jsonLine, print } from "../terminal.ts";

const AGENTS = ["pi", ...HOST_NAMES] as const;
type Agent = (typeof AGENTS)[number];

const USAGE = `Usage: piexis doctor [${AGENTS.join("|")}]... [--json]

Says whether each agent would really be gated if you started it in the current directory. It runs the installed hook on a
sample call, and asks Pi and Codex what they have loaded. No model is called.

  --json   One line of JSON an agent

Exit codes: ${EXIT.ok} all is well, ${EXIT.failed} an agent that is present or named is not gated, or a file of yours has a fault.
`;

interface Diagnosis {
  readonly agent: Agent;
  readonly status: "gated" | "not gated" | "unknown" | "not found";
  readonly problem?: string;
}

const SWITCHES = { claude: claudeProblem, codex: codexProblem, gemini: geminiProblem };
const COLOURS = { gated: "green", "not gated": "red", unknown: "yellow", "not found": "dim" } as const;

const settingsOf = (agent: Exclude<Agent, "pi">) => HOSTS[agent].settingsFile(process.env, homeOf(process.env));

const isPresent = (agent: Agent) =>
  (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, agent))) ||
  (agent !== "pi" && existsSync(settingsOf(agent)));

async function problemOf(agent: Agent): Promise<string | undefined> {
  if (agent === "pi") return piProblem();
  const problem = installationProblem(HOSTS[agent], settingsOf(agent));
  return problem ? `${problem} Run "piexis install ${agent}".` : SWITCHES[agent](settingsOf(agent));
}

async function diagnose(agent: Agent): Promise<Diagnosis> {
  if (!isPresent(agent)) return { agent, status: "not found" };
  try {
    const problem = await problemOf(agent);
    return { agent, status: problem ? "not gated" : "gated", problem };
  } catch (error) {
    return { agent, status: "unknown", problem: messageOf(error) };
  }
}

const show = ({ agent, status, problem = "" }: Diagnosis) =>
  `${`${agent.padEnd(8)}${styleText(COLOURS[status], status)}  ${printable(problem)}`.trimEnd()}\n`;

export async function run(args: string[]): Promise<number> {
  const parsed = parse(args, { json: { type: "boolean" } }, USAGE);
  if (parsed === undefined) return EXIT.ok;
  const named = parsed.positionals.map((name) => oneOf("host", name, AGENTS));
  const found = await Promise.all((named.length > 0 ? named : AGENTS).map(diagnose));
  await print(found.map(parsed.values.json ? jsonLine : show).join(""));

  const { config, problems } = await (await localGate()).standing();
  for (const problem of problems) console.error(`piexis: ${describeProblem(problem)}`);
  const hasHooks = found.some(({ agent, status }) => agent !== "pi" && status === "gated");
  if (hasHooks && !parsed.values.json && reviewerOf(config, Infinity) === undefined)
    console.log("\nThe hooks have no reviewer, so a call that Auto would review needs your approval.");
  const isWell = found.every(({ status }) => status === "gated" || (status === "not found" && named.length === 0));
  return isWell && problems.length === 0 ? EXIT.ok : EXIT.failed;
}
