import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { styleText } from "node:util";
import { messageOf, printable } from "@piexis/shared";
import { EXIT, oneOf, parse } from "@piexis/commands/usage";
import { installationAdvice, installationProblem } from "../doctor/installed.ts";
import { reviewerOf } from "../hook/reviewer.ts";
import type { Host } from "../hosts/host.ts";
import { configFolderOf, HOOKED_NAMES, HOSTS, isHooked, settingsFileOf } from "../hosts/index.ts";
import { reportProblems } from "@piexis/commands/frontend";
import { terminal } from "../frontend.ts";
import { jsonLine } from "@piexis/commands/style";
import { print } from "../terminal.ts";

export const USAGE = `Usage: piexis doctor [${HOSTS.map(({ name }) => name).join("|")}]... [--json]

Says whether each agent would really be gated if you started it in the current directory. It runs the installed hook on a
sample call, and asks Pi and Codex what they have loaded. No model is called.

  --json   One line of JSON an agent

Exit codes: ${EXIT.ok} all is well, ${EXIT.failed} an agent that is present or named is not gated, or a file of yours has a fault.
`;

interface Diagnosis {
  readonly agent: string;
  readonly status: "gated" | "not gated" | "unknown" | "not found";
  readonly problem?: string;
  readonly advice?: string;
  /** What would still run unjudged. */
  readonly gaps?: readonly string[];
}

const COLOURS = { gated: "green", "not gated": "red", unknown: "yellow", "not found": "dim" } as const;

const isPresent = (host: Host) =>
  (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, host.name))) ||
  (isHooked(host) && existsSync(settingsFileOf(host)));

async function problemOf(host: Host): Promise<string | undefined> {
  const problem = isHooked(host) && installationProblem(host);
  if (problem) return `${problem} Run "piexis install ${host.name}".`;
  return (await host.doctor()).problemOf(configFolderOf(host));
}

async function diagnose(host: Host): Promise<Diagnosis> {
  const agent = host.name;
  if (!isPresent(host)) return { agent, status: "not found" };
  try {
    const problem = await problemOf(host);
    if (problem) return { agent, status: "not gated", problem };
    const gaps = (await host.doctor()).gapsOf?.(configFolderOf(host));
    return { agent, status: "gated", advice: isHooked(host) ? installationAdvice(host) : undefined, gaps };
  } catch (error) {
    return { agent, status: "unknown", problem: messageOf(error) };
  }
}

const show = ({ agent, status, advice = "", problem = advice, gaps = [] }: Diagnosis) =>
  [
    `${agent.padEnd(8)}${styleText(COLOURS[status], status)}  ${printable(problem)}`,
    ...gaps.map((gap) => `${" ".repeat(8)}${printable(gap)}`),
  ]
    .map((line) => `${line.trimEnd()}\n`)
    .join("");

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, { json: { type: "boolean" } });
  const named = positionals.map((name) => oneOf("host", name, HOSTS));
  const found = await Promise.all((named.length > 0 ? named : HOSTS).map(diagnose));
  await print(found.map(values.json ? jsonLine : show).join(""));

  const { config, problems } = await reportProblems(await terminal.gate({}), terminal);
  const hasHooks = found.some(({ agent, status }) => HOOKED_NAMES.includes(agent) && status === "gated");
  if (hasHooks && !values.json && reviewerOf(config, Infinity) === undefined)
    console.log("\nThe hooks have no reviewer, so a call that Auto would review needs your approval.");
  const isWell = found.every(({ status }) => status === "gated" || (status === "not found" && named.length === 0));
  return isWell && problems.length === 0 ? EXIT.ok : EXIT.failed;
}
