import { dirname, join } from "node:path";
import { type GateState, piexisHomeOf } from "@piexis/core";
import { updateFile } from "@piexis/grants";
import { attempt, fieldsOf, isFields, parseJson } from "@piexis/shared";
import { codeOf } from "@piexis/shared/disk";
import type { Pinned } from "../hosts/host.ts";

const fs = process.getBuiltinModule("node:fs");

const VERSION = 1;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** A call that was handed over to the host, and has not reported back. */
export interface Waiting {
  /** The host's ids of the call and of the subagent that made it. */
  readonly id: string;
  readonly agent?: string;
  /** Its outcome's, for the log. */
  readonly ticket: number;
  /** A digest of its command, or else of its tool and input. A prompt and a shell do not name the call by its id. */
  readonly key: string;
  /** For a command: the folder in which it was judged. */
  readonly shell?: { readonly cwd: string };
  /** `left` to the host's own rules, `shown` in a prompt, or approved there and `started`. */
  readonly status: "left" | "shown" | "started";
}

/** What one hook process leaves for the next. */
export interface Session extends Pinned {
  readonly version: typeof VERSION;
  readonly host: string;
  /** Absent until something has happened. */
  readonly state?: GateState;
  /** When a call was last denied. */
  readonly deniedAt?: number;
  readonly waiting?: readonly Waiting[];
  /** It began with the hooks of the first release, which report neither a prompt nor the end of a turn. */
  readonly hasOldHooks?: boolean;
  /** The folder of the main agent's latest call, where a `cd` lasts. */
  readonly cwd?: string;
  /** Digests of the patches and the skills' lines that were let through, and that the host will show us once more. */
  readonly patches?: readonly string[];
  /** The gate's latest warnings. */
  readonly warned?: readonly string[];
  /** The prompts that the agent has scheduled, with their secrets masked. */
  readonly scheduled?: readonly string[];
  /** The masked end of the agent's last reply, until the next prompt or call. `at` goes when the session is resumed. */
  readonly reply?: { readonly text: string; readonly at?: number };
  /** When the host last showed the user a plan, until that call ends. */
  readonly planShownAt?: number;
}

const folder = () => join(piexisHomeOf(), "sessions");

/** An id is the host's text, so only a plain one becomes a name as it is. */
function fileOf(host: string, id: string): string {
  const name = /^[\w-]{1,100}$/.test(id) ? id : process.getBuiltinModule("node:crypto").hash("sha256", id);
  return join(folder(), `${host}-${name}.json`);
}

/** The script that the session's shells source before a command, while it exists. */
export const scriptOf = ({ host, id }: Session): string => fileOf(host, id).replace(/json$/, "sh");

/** An empty file is one that another hook is creating at this moment. */
function parseSession(file: string, text: string | undefined): Session | undefined {
  if (!text) return undefined;
  const value = parseJson(text);
  const { version, workspace, state = {} } = fieldsOf(value);
  if (typeof version === "number" && version > VERSION) throw new Error(`${file} is from a newer version of Piexis.`);
  if (version !== VERSION || typeof workspace !== "string" || !isFields(state))
    throw new Error(`${file} is damaged. Delete it, or start a new session.`);
  return value as Session;
}

function read(file: string): Session | undefined {
  return fs.existsSync(file) ? parseSession(file, fs.readFileSync(file, "utf8")) : undefined;
}

/** The stored session, or else a new one. Of two hooks that start together, the first to create the file pins it. */
export function openSession(host: string, id: string, pin: () => Omit<Session, "id" | "version" | "host">): Session {
  const file = fileOf(host, id);
  const stored = read(file);
  if (stored) return stored;
  const session: Session = { version: VERSION, host, id, ...pin() };
  fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(file, JSON.stringify(session), { flag: "wx", mode: 0o600 });
    return session;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    return read(file) ?? session;
  }
}

export const reloadSession = (session: Session): Session => read(fileOf(session.host, session.id)) ?? session;

/** Changes the session as it is now, under a lock. */
export function changeSession(session: Session, change: (current: Session) => Session): Promise<void> {
  const file = fileOf(session.host, session.id);
  return updateFile(file, (text) => JSON.stringify(change(parseSession(file, text) ?? session)));
}

const files = () => (fs.existsSync(folder()) ? fs.readdirSync(folder()) : []).map((name) => join(folder(), name));

/** Every session that can be read. */
export const listSessions = (): Session[] =>
  files().flatMap((file) => (file.endsWith(".json") && attempt(() => read(file))) || []);

/** Removes the sessions that have not changed for a month, apart from the one in use. */
export function pruneSessions({ host, id }: Session): void {
  const own = fileOf(host, id);
  for (const file of files()) {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (file !== own && stats?.isFile() && Date.now() - stats.mtimeMs > KEPT_MS) fs.rmSync(file, { force: true });
  }
}
