import { ask, type Process, type ProcessTable, variablesIn } from "./table.ts";

function processIn(line: string): Process[] {
  const [pid, parent, group, terminal = "", state = "", ...date] = line.trim().split(/\s+/);
  const started = Date.parse(`${date.join(" ")} UTC`) / 1000;
  if (Number.isNaN(started)) throw new Error("ps printed what cannot be read");
  const numbers = { pid: Number(pid), parent: Number(parent), group: Number(group), started };
  return state.startsWith("Z") ? [] : [{ ...numbers, terminal: terminal.replace(/^\?+$/, "") }];
}

const commandLine = (pid: number, flags: string) =>
  ask("ps", [flags, "-o", "command=", "-p", `${pid}`]).lines.join(" ");

const openFile = (pid: number, kind: string) =>
  ask("lsof", ["-a", "-p", `${pid}`, "-d", kind, "-Fn"])
    .lines.find((line) => line.startsWith("n/"))
    ?.slice(1);

/** For macOS, which has no `/proc`. Its clock counts seconds since 1970. */
export const psTable: ProcessTable = {
  now: () => ({ time: Math.floor(Date.now() / 1000), pid: ask("true", []).pid }),
  boot: () => "",
  list: () =>
    ask("ps", [
      "-A",
      ...["pid", "ppid", "pgid", "tty", "stat", "lstart"].flatMap((name) => ["-o", `${name}=`]),
    ]).lines.flatMap(processIn),
  wordsOf: (pid) => commandLine(pid, "ww").split(" ").filter(Boolean),
  folderOf: (pid) => openFile(pid, "cwd"),
  programOf: (pid) => openFile(pid, "txt"),
  environmentOf: (pid) =>
    variablesIn(
      commandLine(pid, "eww")
        .slice(commandLine(pid, "ww").length)
        .split(/ (?=\w+=)/),
    ),
  onPort: (port, sockets) =>
    ask("lsof", ["-nPt", `-i:${port}`, ...(sockets === "listening" ? ["-sTCP:LISTEN"] : [])]).lines.map(Number),
};
