import { messageOf } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import { isShell, onlyRunsCode, passesOn, type ProcessSelection, reachOfServer } from "@piexis/shell-analyzer";
import { startsProjectsCode } from "../processes/projects-code.ts";
import { Running, systemTable } from "../processes/running.ts";
import { type Process, variablesIn } from "../processes/table.ts";
import type { EffectFacts, GatheredEffect, Server } from "./facts.ts";
import { type Lookup, ONLY_WHERE } from "./lookup.ts";

const MAX_NAMED = 5;

function describe(running: Running, { ledger }: Lookup, found: readonly Process[]): EffectFacts["processes"] {
  return [...new Set(found)]
    .map((one) => ({ one, isOwn: running.ownLine(one, ledger.processes).length > 0 }))
    .toSorted((a, b) => Number(a.isOwn) - Number(b.isOwn))
    .map(({ one, isOwn }, at) => ({
      id: running.idOf(one),
      name: at < MAX_NAMED ? `${one.pid} (${running.nameOf(one)})` : `${one.pid}`,
      isOwn,
    }));
}

/** The processes that a signal would hit now. */
export function signalFacts(lookup: Lookup, selects: readonly ProcessSelection[]): EffectFacts {
  try {
    const running = new Running(
      systemTable,
      selects.flatMap((one) => (one.by === "id" ? one.id : [])),
    );
    const hit = selects.flatMap((one) => running.select(one));
    return { processes: describe(running, lookup, hit) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function serverOf(lookup: Lookup, running: Running, listener: Process): Server {
  const { table } = running;
  const { processes = {} } = lookup.ledger;
  const line = running.ownLine(listener, processes);
  const root = line.at(-1);
  if (root === undefined) return "foreign";
  const [cwd = "/", program = "/"] = [table.folderOf(listener.pid), table.programOf(listener.pid)];
  const isInWorkspace = (path: string) => lookup.disk.locate(path, ONLY_WHERE).place === "workspace";
  const isProjects = onlyRunsCode(program) || isInWorkspace(program);
  // A shell shows the whole call, whose commands have been looked at one by one.
  const lines = line.map(({ pid }) => table.wordsOf(pid)).filter((shown) => !isShell(shown));
  const words = lines.flat();
  if (processes[running.idOf(root)] !== "projects" || !isProjects || !isInWorkspace(cwd) || passesOn(words, cwd))
    return "other-code";
  const env = table.environmentOf(listener.pid);
  // A program that has written its title over its environment began with that of its parent.
  const inherited = env.HOME === undefined ? lookup.env : {};
  return (
    reachOfServer({ cwd, home: lookup.env.HOME, env: { ...inherited, ...env }, words, files: localFiles }) ?? "projects"
  );
}

/** For each thing that earlier steps of the call leave running: what it would be, if it served the port. */
function startedServers(lookup: Lookup, earlier: readonly GatheredEffect[]): Server[] {
  const commands = new Set(earlier.flatMap(({ command }) => (command?.background ? command : [])));
  const isProjects = startsProjectsCode(earlier);
  return [...commands].map(({ cwd = "/", argv, environment }) => {
    if (!isProjects || passesOn(argv, cwd)) return "other-code";
    const env = { ...lookup.env, ...variablesIn(environment) };
    return reachOfServer({ cwd, home: env.HOME, env, words: argv, files: localFiles }) ?? "projects";
  });
}

/** What would answer a request to a port of this machine. */
export function serverFacts(lookup: Lookup, port: number, earlier: readonly GatheredEffect[]): EffectFacts {
  try {
    const running = new Running();
    const listeners = running.select({ by: "port", port, sockets: "listening" });
    const servers = [...listeners.map((one) => serverOf(lookup, running, one)), ...startedServers(lookup, earlier)];
    const server = servers.find((one) => one !== "projects") ?? servers[0] ?? "none";
    return { server, processes: describe(running, lookup, listeners) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
