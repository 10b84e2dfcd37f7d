// The proof that a call started a process. No single sign is enough, so each must hold.
import type { Environment } from "@piexis/path-policy";
import { isWithin, words } from "@piexis/shared";
import { realPath } from "@piexis/shared/disk";
import { type Command, isShellOf, runsCommand } from "@piexis/shell-analyzer";
import type { Running } from "./running.ts";
import type { Moment, Process } from "./table.ts";

/** A call that has ended. */
export interface Launch {
  readonly since: Moment;
  readonly text: string;
  readonly commands: readonly Command[];
  /** The environment of its shell. */
  readonly env: Environment;
  /** The host has not waited for it. */
  readonly isLeftRunning: boolean;
}

/** These differ between users, logins, terminals and panes. */
const IDENTIFYING = `HOME USER PIEXIS_HOME XDG_SESSION_ID SSH_CONNECTION SSH_TTY TMUX_PANE STY ZELLIJ_PANE_ID WINDOWID
  TERM_SESSION_ID ITERM_SESSION_ID WT_SESSION KITTY_WINDOW_ID WEZTERM_PANE GNOME_TERMINAL_SCREEN KONSOLE_DBUS_SESSION`;

/** The processes that a call has left running, without their children. */
export function launchedBy(running: Running, { since, text, commands, env, isLeftRunning }: Launch): Process[] {
  const { table } = running;
  const [gate, ...above] = running.lineOf(process.pid);
  const background = commands.filter((command) => command.background && command.cwd !== undefined);
  // An orphan is handed to a process above us. Only a shell that the host leaves running is our own child.
  const parents = new Set([1, ...above.map(({ pid }) => pid), ...(isLeftRunning ? [process.pid] : [])]);

  const isNew = ({ started, pid }: Process) => started >= since.time && pid > since.pid;
  // A host runs a command in its own group, or in a new one that has no terminal. The user's shell does neither.
  const isFromHost = ({ group, terminal, parent }: Process) =>
    parents.has(parent) && (group === gate?.group || (terminal === "" && group > since.pid));

  function commandsOf({ pid }: Process): Command[] {
    const folder = table.folderOf(pid) ?? "";
    const here = background.filter(({ cwd = "" }) => isWithin(folder, realPath(cwd)));
    if (here.length === 0) return [];
    const shown = words(table.wordsOf(pid).join(" "));
    return isShellOf(shown, text) ? here : here.filter((command) => runsCommand(shown, command));
  }

  function hasEnvironment({ pid }: Process): boolean {
    const its = table.environmentOf(pid);
    return words(IDENTIFYING).every((name) => env[name] === undefined || its[name] === env[name]);
  }

  const candidates = running.all
    .filter((one) => isNew(one) && isFromHost(one) && one !== gate && !above.includes(one))
    .map((one) => ({ one, commands: commandsOf(one) }))
    .filter((found) => found.commands.length > 0 && hasEnvironment(found.one));
  // If more of them fit than the call has commands, someone else has started the same, and none can be told apart.
  return candidates
    .filter((found) => {
      const alike = candidates.filter((other) => other.commands.every((command) => found.commands.includes(command)));
      return alike.length <= found.commands.length;
    })
    .map(({ one }) => one);
}
