import { dirname, resolve } from "node:path";
import { createGate, type GateOptions, reduce, type StateEvent } from "@piexis/core";
import { isWithin } from "@piexis/shared";
import { configFolderOf, hookedHost } from "../hosts/index.ts";
import { changeSession, type Session } from "./sessions.ts";

const { realpathSync, writeSync } = process.getBuiltinModule("node:fs");

/** The file that Node was started with. */
export const program = (): string => realpathSync(process.argv[1] ?? "");

/** The built program's folder. Run from source it is the whole checkout, unless that is what the user works on. */
function installation(workspace: string): string[] {
  const file = program();
  if (!file.endsWith(".ts")) return [dirname(file)];
  const checkout = resolve(file, "../../../..");
  return isWithin(workspace, checkout) ? [] : [checkout];
}

/** A gate in the session's state. It holds no lock, so a slow review keeps no other hook waiting. */
export async function openGate(session: Session, options: Pick<GateOptions, "mode" | "ask" | "reviewer">) {
  const host = hookedHost(session.host);
  // `notes` are the folders of the agent's plans and memory.
  const { notes = [], outputs = [] } = host.folders?.(session, configFolderOf(host)) ?? {};
  const readable = [...notes, ...outputs];
  /** What has happened since the gate was opened. */
  const events: StateEvent[] = [];
  /** What the gate has had to tell the user. */
  const notices: string[] = [];
  const gate = await createGate({
    ...options,
    workspace: session.workspace,
    // Neither is chosen in a session: each follows the host or the configuration, as that is now.
    state: { ...session.state, mode: undefined, profile: undefined },
    defaultMode: "auto",
    host: {
      name: session.host,
      session: session.id,
      approveWith: "`piexis approve`, in a terminal of their own",
      protectedPaths: installation(session.workspace),
      referencePaths: () => readable,
      notesReadsLate: true,
      maxResultBytes: host.maxResultBytes,
      notify({ text }) {
        notices.push(text);
        writeSync(2, `piexis: ${text}\n`);
      },
      onChange: (_, event) => events.push(event),
    },
  });
  const opened = gate.state;
  /** Applies the events to the session as it is by now. `also` sees it first, and may add to it or throw. */
  const save = (also?: (current: Session) => Partial<Session>) =>
    changeSession(session, (current) => ({
      ...current,
      ...also?.(current),
      state: events.reduce(reduce, { ...opened, ...current.state, mode: opened.mode, profile: opened.profile }),
    }));
  return { gate, notes, events, notices, save };
}
export type SessionGate = Awaited<ReturnType<typeof openGate>>;
