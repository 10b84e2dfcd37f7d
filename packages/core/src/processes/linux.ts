import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { attempt } from "@piexis/shared";
import { type Process, type ProcessTable, type Sockets, variablesIn } from "./table.ts";

const LISTENING = "0A";

// Each look is only an attempt: a process may end at any moment, or belong to another user.
const read = (name: string) => readFileSync(`/proc/${name}`, "utf8");
const fieldsIn = (name: string) => (attempt(() => read(name)) ?? "").split("\0").filter(Boolean);
const linkAt = (name: string) => attempt(() => readlinkSync(`/proc/${name}`));
const pids = () => readdirSync("/proc").map(Number).filter(Boolean);

function processAt(pid: number): Process[] {
  const stat = attempt(() => read(`${pid}/stat`));
  // The name before these may hold anything.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (fields === undefined) return [];
  const [state, parent, group, , terminal = "0"] = fields;
  // Other threads may outlive the first.
  if (state === "Z" && fields[17] === "1") return [];
  const started = Number(fields[19]);
  return [{ pid, parent: Number(parent), group: Number(group), terminal: terminal === "0" ? "" : terminal, started }];
}

function socketsOn(port: number, sockets: Sockets) {
  const isOnPort = (address = "") => Number.parseInt(address.split(":")[1] ?? "", 16) === port;
  // The kernel takes milliseconds to list a protocol's sockets, even if it has counted none.
  const counts = ["net/sockstat", "net/sockstat6"].map((name) => attempt(() => read(name))).join("");
  return ["tcp", "tcp6", "udp", "udp6"].flatMap((protocol) => {
    if (counts.includes(`${protocol.toUpperCase()}: inuse 0`)) return [];
    // A kernel may lack all but the first.
    const text = protocol === "tcp" ? read("net/tcp") : (attempt(() => read(`net/${protocol}`)) ?? "");
    return text.split("\n").flatMap((line) => {
      const [, local, remote, state, , , , , , inode = "0"] = line.trim().split(/\s+/);
      const listens = state === LISTENING;
      const isMeant = isOnPort(local)
        ? sockets !== "listening" || listens || protocol.startsWith("udp")
        : sockets === "any" && isOnPort(remote);
      return isMeant && inode !== "0" ? { link: `socket:[${inode}]`, listens } : [];
    });
  });
}

function onPort(port: number, sockets: Sockets): number[] {
  const found = socketsOn(port, sockets);
  if (found.length === 0) return [];
  const wanted = new Set(found.map(({ link }) => link));
  const holders = pids().flatMap((pid) =>
    (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? [])
      .map((descriptor) => ({ pid, link: linkAt(`${pid}/fd/${descriptor}`) ?? "" }))
      .filter(({ link }) => wanted.has(link)),
  );
  if (found.some(({ link, listens }) => listens && !holders.some((holder) => holder.link === link)))
    throw new Error(`port ${port} is served by a process that cannot be seen`);
  return holders.map(({ pid }) => pid);
}

/** Its clock counts hundredths of a second since the machine started. */
export const procTable: ProcessTable = {
  now: () => ({
    time: Math.round(Number.parseFloat(read("uptime")) * 100),
    pid: Number(read("loadavg").split(" ")[4]),
  }),
  boot: () => read("sys/kernel/random/boot_id").slice(0, 8),
  list: (named) => [...new Set([...pids(), ...named])].flatMap(processAt),
  wordsOf: (pid) => fieldsIn(`${pid}/cmdline`),
  folderOf: (pid) => linkAt(`${pid}/cwd`),
  programOf: (pid) => linkAt(`${pid}/exe`)?.replace(/ \(deleted\)$/, ""),
  environmentOf: (pid) => variablesIn(fieldsIn(`${pid}/environ`)),
  onPort,
};
