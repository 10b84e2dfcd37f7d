import { basename } from "node:path";
import { lazy, looksSecret, MASK } from "@piexis/shared";
import type { ProcessSelection } from "@piexis/shell-analyzer";
import type { Ledger } from "../state/ledger.ts";
import { procTable } from "./linux.ts";
import { psTable } from "./ps.ts";
import { ask, type Process, type ProcessTable } from "./table.ts";

export const systemTable = process.platform === "linux" ? procTable : psTable;

/** The name and first words of the shell that would run the command, which is not there yet. */
const SHELLS = ["bash", "zsh", "/bin/bash -c", "/bin/zsh -c"];
const MAX_WORDS_SHOWN = 3;

/** The processes of this machine at one moment, and which of them a session has started. */
export class Running {
  readonly table: ProcessTable;
  readonly #all: () => readonly Process[];
  readonly #byPid = lazy(() => new Map(this.all.map((one) => [one.pid, one])));
  readonly #boot: () => string;

  constructor(table: ProcessTable = systemTable, named: readonly number[] = []) {
    this.table = table;
    this.#all = lazy(() => table.list(named));
    this.#boot = lazy(() => table.boot());
  }

  /** Listed on first use, as a port or pattern often selects none. */
  get all(): readonly Process[] {
    return this.#all();
  }

  /** A pid is given out again, but not with the same time of start. */
  idOf({ pid, started }: Process): string {
    return `${pid}:${started}:${this.#boot()}`;
  }

  /** A process, its parent, and so on. */
  lineOf(pid: number): Process[] {
    const line: Process[] = [];
    const byPid = this.#byPid();
    for (let one = byPid.get(pid); one && !line.includes(one); one = byPid.get(one.parent)) line.push(one);
    return line;
  }

  /** The line from a process up to the first one that the session started, or nothing if it is not the session's. */
  ownLine({ pid }: Process, recorded: Ledger["processes"] = {}): Process[] {
    const whole = this.lineOf(pid);
    const line = whole.slice(0, whole.findLastIndex((one) => this.idOf(one) in recorded) + 1);
    // In a new terminal it is the user who types, whoever started the program that offers it.
    return line.every(({ terminal }) => terminal === "" || terminal === line.at(-1)?.terminal) ? line : [];
  }

  /** The program and its first plain words. An option or a setting may hold a password. */
  nameOf({ pid }: Process): string {
    const [program = "", ...args] = this.table.wordsOf(pid).join(" ").split(" ");
    const words = [basename(program), ...args.filter((word) => word !== "-m")].slice(0, MAX_WORDS_SHOWN);
    const end = words.findIndex((word, at) => !/^[\w./:@+-]{1,200}$/.test(word) || (at > 0 && /^-|:.*@/.test(word)));
    const plain = words.slice(0, end < 0 ? undefined : end).map((word) => basename(word).slice(0, 40));
    return plain.map((word) => (looksSecret(word) ? MASK : word)).join(" ");
  }

  /** Throws if it cannot be told which they are. */
  select(selection: ProcessSelection): Process[] {
    const pids = new Set(this.#pidsOf(selection));
    if (pids.size === 0) return [];
    if (selection.children) return this.all.filter(({ parent }) => pids.has(parent));
    return this.all.filter(({ pid, group }) => pids.has(pid) || (selection.groups && pids.has(group)));
  }

  #pidsOf(selection: ProcessSelection): number[] {
    switch (selection.by) {
      case "id":
        return [selection.id];
      case "job":
        return [];
      case "port":
        return this.table.onPort(selection.port, selection.sockets);
      case "pattern": {
        const { pattern, full, exact, ignoreCase } = selection;
        const flags = [full && "-f", exact && "-x", ignoreCase && "-i"].filter((flag) => flag !== false);
        const matches = new RegExp(exact ? `^(?:${pattern})$` : pattern, ignoreCase ? "i" : "");
        if (SHELLS.some((shell) => matches.test(shell))) throw new Error("the pattern matches the agent's shell");
        // On macOS it would leave out our own ancestors, and the agent is one of them.
        const withAncestors = process.platform === "darwin" ? ["-a"] : [];
        return ask("pgrep", [...withAncestors, ...flags, "--", pattern]).lines.map(Number);
      }
    }
  }
}
