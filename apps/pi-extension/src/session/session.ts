import type { ExtensionAPI, ExtensionContext, Skill } from "@earendil-works/pi-coding-agent";
import type { Gate, Judge } from "@piexis/core";
import { createQueue, unlessAborted } from "@piexis/shared/queue";
import type { Parent } from "@piexis/worker-broker/client";
import { offerPlanTool, planAdvice } from "../plan/tool.ts";
import { type Start, startOf } from "./entries.ts";
import { readFlags } from "./flags.ts";
import { MODES, REPLIES_UNSEEN } from "./modes.ts";
import { createNotices, type Level } from "./notices.ts";
import { showMode, STATUS } from "./status.ts";

/** Whoever settles this agent's calls: its own gate, or for a subagent its parent's. */
export type Authority = Pick<Parent, "decide" | "authorize" | "recheck" | "maskResult"> & Pick<Judge, "observe">;

/** A grant that is in force, of this session or of one of its tasks. */
export interface HeldGrant {
  readonly id: string;
  /** Not yet printable. */
  readonly text: string;
  readonly revoke: () => void;
}

/** The user moved to another branch, another session or a reload takes this one's place, or Pi quits. */
export type Ending = "branch" | "replacement" | "shutdown";

/** Late enough for Pi to have drawn its first screen, and early enough to be ready for the first prompt. */
export const WARM_UP_MS = 300;

export const GRANTS_ENDED = "Your session grants have ended, so you will be asked again. Saved rules still hold.";

/** Gives the agent the tools of the present mode, and returns what it is told of that mode. */
export async function instructionsFor(pi: ExtensionAPI, gate: Gate): Promise<string> {
  const { mode } = gate.state;
  const { name, instructions } = MODES[mode];
  const isUnseen = mode === "auto" && !(await gate.store.load()).config.reviewProposals;
  offerPlanTool(pi, mode === "plan");
  const advice = [instructions, ...planAdvice(pi), ...(isUnseen ? [REPLIES_UNSEEN] : [])];
  return `The permission mode is ${name}. ${advice.join(" ")}`;
}

export function createSession(pi: ExtensionAPI, openGate: (start: Start) => Promise<Gate>) {
  const enqueue = createQueue();
  const notices = createNotices(pi);
  const ended = new AbortController();
  let ctx: ExtensionContext | undefined;
  let start: Start | undefined;
  let opening: Promise<Gate> | undefined;
  let parent: { connect: () => Promise<Authority>; authority?: Promise<Authority> } | undefined;

  async function open(): Promise<Gate> {
    if (parent) throw new Error("This agent's calls are judged by its parent's gate.");
    if (!start) throw new Error("The session has not started.");
    return (opening ??= openGate(start).catch(staysClosed));
  }

  function staysClosed(cause: unknown): never {
    if (ended.signal.aborted) throw new Error("The session has ended.", { cause });
    const why = cause instanceof Error ? cause.message : String(cause);
    const error = new Error(`Piexis could not start, so no tool will run. ${why}`, { cause });
    session.notify(error.message, "error");
    session.ctx.ui.setStatus(STATUS.mode, "Piexis is closed");
    process.exitCode = 1;
    throw error;
  }

  const session = {
    pi,
    /** Throws before the session has started. */
    get ctx(): ExtensionContext {
      if (!ctx) throw new Error("The session has not started.");
      return ctx;
    },
    /** Opens the gate on first use. Rejects, with the reason, if it stays closed. */
    gate: open,
    /** The same, with `undefined` for a closed gate. */
    tryGate: () => open().catch(() => undefined),
    /** The parent's, after `delegateTo`. Rejects if there is none to be had. */
    authority: (): Promise<Authority> => (parent ? (parent.authority ??= parent.connect()) : open()),
    /** Has a parent's gate judge every call, and keeps the local one closed. Call it while the extension loads. */
    delegateTo(connect: () => Promise<Authority>) {
      parent = { connect };
    },
    /** The one queue for all of our dialogs. `show` must pass its signal on, and must not wait for the gate. */
    dialog<T>(show: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal) {
      const either = signal ? AbortSignal.any([signal, ended.signal]) : ended.signal;
      return unlessAborted(
        enqueue(async () => (either.aborted ? undefined : show(either))),
        either,
      );
    },
    /** Tells the user, on standard error if there is no UI. The text must already be printable. */
    notify(text: string, level: Level = "info"): void {
      if (!ended.signal.aborted) notices.show(session.ctx, text, level);
    },
    /** A notice is given once between two things that the user types. Call this for a command, which is no input. */
    startNoticesAfresh: notices.startAfresh,
    /** This signal, which also aborts when the session ends. */
    untilEnd: (signal: AbortSignal): AbortSignal => AbortSignal.any([signal, ended.signal]),
    /** Pi waits for the listener. */
    onEnd(listener: (ending: Ending) => void | Promise<void>) {
      pi.on("session_tree", () => listener("branch"));
      pi.on("session_shutdown", ({ reason }) => listener(reason === "quit" ? "shutdown" : "replacement"));
    },
    /** Whether the user has typed steering that the agent has not been given yet. */
    hasPendingInput: (): boolean => false,
    /** Each ends with its task. */
    taskGrants: (): readonly HeldGrant[] => [],
    /** Takes back an Alt+M that waits for the run to end, as the user has since chosen a mode. */
    dropNextMode: (): void => undefined,
    /** Those that Pi has told the agent of. It stays the same list while they stay the same. */
    skills: [] as readonly Skill[],
  };

  pi.on("session_start", (event, context) => {
    ctx = context;
    if (parent) return;
    start = startOf(event, context, readFlags(pi));
    announce(session, start);
    const timer = setTimeout(() => void session.tryGate(), WARM_UP_MS).unref();
    ended.signal.addEventListener("abort", () => clearTimeout(timer));
  });

  pi.on("before_agent_start", async ({ systemPromptOptions }) => {
    const gate = await session.tryGate();
    if (!gate) return undefined;
    const { skills } = systemPromptOptions;
    if (JSON.stringify(skills) !== JSON.stringify(session.skills)) session.skills = [...skills];
    systemPromptOptions.sections.permissions = await instructionsFor(pi, gate);
    const content = await gate.catchUp();
    return content === undefined ? undefined : { message: { customType: "piexis-undo", content, display: false } };
  });
  pi.on("session_shutdown", () => ended.abort());
  return session;
}

/** What the parts of the extension share for the life of one Pi session. */
export type Session = ReturnType<typeof createSession>;

function announce(session: Session, { mode = "default", grantCount }: Start): void {
  showMode(session.ctx.ui, mode);
  // An RPC client still shows those of the session before.
  for (const key of [STATUS.profile, STATUS.quarantine]) session.ctx.ui.setStatus(key, undefined);
  if (mode === "bypassPermissions")
    session.notify(
      "Bypass is on: Piexis checks nothing. The agent can delete your work, read your keys and run anything.",
      "warning",
    );
  if (grantCount > 0) session.notify(GRANTS_ENDED);
  if (process.platform === "win32")
    session.notify("Piexis is untested on native Windows, and may misjudge paths there. Prefer WSL.", "warning");
}
