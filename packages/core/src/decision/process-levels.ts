import { someOf } from "@piexis/shared";
import type { EffectOf } from "../calls/call.ts";
import type { EffectFacts, Server } from "../facts/facts.ts";
import { catastrophic, type Finding, finding } from "./finding.ts";
import { warningInRequest } from "./trust.ts";

const namesOf = (processes: EffectFacts["processes"] = []) => someOf(processes.map(({ name }) => name));

export function processFinding(
  { target, selects, note }: EffectOf<"process">,
  { processes, problem }: EffectFacts,
): Finding {
  if (target === "fork-bomb") return catastrophic("fork-bomb", "is a fork bomb");
  if (target === "own" || (processes?.length === 0 && selects?.some(({ by }) => by === "job")))
    return finding("local", "signals a process that it started", "project");
  const does = note ?? "signals other processes";
  if (processes === undefined) return finding("consequential", problem ? `${does}, and ${problem}` : does);
  if (processes.length === 0) return finding("consequential", `${does}, but would hit no process that runs now`);
  const others = processes.filter(({ isOwn }) => !isOwn);
  return others.length === 0
    ? finding("local", `signals ${namesOf(processes)}, which this session started`, "project")
    : finding("consequential", `signals ${namesOf(others)}, which this session is not known to have started`);
}

const DOUBTS: Readonly<Record<Exclude<Server, "projects">, string>> = {
  database: "its server is set to use a database on another machine",
  proxy: "its server is set to pass requests on to another machine",
  "other-code": "its server may be a tunnel, a proxy or other code than the project's",
  foreign: "this session is not known to have started its server",
  none: "nothing serves that port now",
};

/** For a request that may change what a port of this machine serves. */
export function requestFinding(send: EffectOf<"send">, facts: EffectFacts, projectTrusted: boolean): Finding {
  const { server = "foreign", processes, problem } = facts;
  const does = `sends data to ${send.host}:${send.port}${processes?.length ? `, served by ${namesOf(processes)}` : ""}`;
  const held = (why: string) => finding("consequential", `${does}, and ${why}`, "network");
  if (server !== "projects") return held(problem ?? DOUBTS[server]);
  const warning = send.command && warningInRequest(send.command);
  if (warning) return held(`the word "${warning}" counts against it`);
  return projectTrusted
    ? finding("local", `${does}, this session's own server`, "network")
    : held("the project is not trusted");
}
