import type { GateEvent } from "@piexis/core";
import { type Channel, markOf, openChannel, PARENT, PARENT_TOKEN, passOn } from "@piexis/worker-broker/channel";
import { readFlags } from "../session/flags.ts";
import type { Authority, Session } from "../session/session.ts";
import { STATUS } from "../session/status.ts";
import type { Tasks } from "./open.ts";

/** Marks the environment while the session lasts, so that any Pi that is started from it comes to this gate. */
export function admitSubagents(session: Session, tasks: () => Promise<Tasks>): void {
  let channel: Channel | undefined;

  session.pi.on("session_start", () => {
    // If no channel can be opened, this mark remains, and subagents can do nothing.
    process.env[PARENT] = "closed";
    channel ??= openChannel((socket, token) => {
      tasks()
        .then(({ admit }) => admit(socket, token))
        .catch(() => socket.destroy());
    });
    Object.assign(process.env, { [PARENT]: markOf(channel.address), [PARENT_TOKEN]: channel.token });
  });

  session.onEnd((ending) => {
    // The request that authorized them is no longer part of the conversation.
    if (ending === "branch") return channel?.hangUp();
    channel?.close();
    // Or the session that follows in this process would take itself for a subagent.
    for (const name of [PARENT, PARENT_TOKEN]) delete process.env[name];
  });
}

const WAY_OUT = `If you started this Pi yourself, quit it and run:
env -u ${PARENT} -u ${PARENT_TOKEN} pi
Its terminal inherited those variables from another Pi. To clear them for new tmux windows, run:
tmux set-environment -gu ${PARENT} \\; set-environment -gu ${PARENT_TOKEN}`;

/** Sends this agent's calls to the gate of the session that started it. */
export function joinParent(session: Session): void {
  const { pi } = session;
  let leave: (() => void) | undefined;
  const explain = ({ message }: Error) => session.notify(`${message} ${WAY_OUT}`, "error");

  session.delegateTo(async (): Promise<Authority> => {
    const { mode, profile } = readFlags(pi);
    const clamp = { mode: mode === "bypassPermissions" ? undefined : mode, profile };
    const env = { ...process.env };
    passOn(process.env, { ...clamp, tools: pi.getActiveTools() });
    const { connectToParent } = await import("@piexis/worker-broker/client");
    const parent = await connectToParent(env, clamp);
    const onLoss = () => explain(parent.lost.reason as Error);
    parent.lost.addEventListener("abort", onLoss);
    leave = () => {
      parent.lost.removeEventListener("abort", onLoss);
      parent.close();
    };
    return {
      ...parent,
      async observe(event: GateEvent) {
        return event.type === "tool-result" ? parent.report(event.call, { failed: event.failed === true }) : undefined;
      },
    };
  });

  // At once, since a subagent is bound to the request that is running when it joins.
  pi.on("session_start", (_event, { ui, mode }) => {
    ui.setStatus(STATUS.mode, "Subagent");
    session.authority().then(() => {
      if (mode === "tui")
        session.notify(`This Pi is a subagent: its questions open in the Pi that started it. ${WAY_OUT}`);
    }, explain);
  });
  pi.on("session_shutdown", () => leave?.());
}
