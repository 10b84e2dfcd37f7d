import type { Gate, Mode } from "@piexis/core";
import { CYCLE, MODES } from "./modes.ts";
import type { Session } from "./session.ts";
import { STATUS } from "./status.ts";

const after = (mode: Mode) => CYCLE[CYCLE.indexOf(mode) + 1] ?? "default";

/** Alt+M. A run keeps the mode that it began in, so during one the key chooses the mode for when it ends. */
export function registerCycle(session: Session): void {
  const { pi } = session;
  let isRunning = false;
  let next: Mode | undefined;

  function setNext(mode: Mode | undefined): void {
    next = mode;
    session.ctx.ui.setStatus(STATUS.nextMode, mode && `${MODES[mode].name} when this run ends`);
  }

  function cycle(gate: Gate): void {
    const { mode } = gate.state;
    if (session.ctx.isIdle()) return gate.observe({ type: "mode", mode: after(mode) });
    if (!isRunning) return session.notify("The mode cannot change while Pi compacts the conversation.", "warning");
    const wanted = after(next ?? mode);
    setNext(wanted === mode ? undefined : wanted);
  }

  session.dropNextMode = () => setNext(undefined);
  pi.on("before_agent_start", () => void (isRunning = true));
  pi.on("agent_settled", async () => {
    isRunning = false;
    const mode = next;
    if (mode === undefined) return;
    setNext(undefined);
    (await session.gate()).observe({ type: "mode", mode });
    session.notify(`The run has ended, and the mode is now ${MODES[mode].name}.`);
  });
  pi.registerShortcut("alt+m", {
    description: "Next permission mode",
    handler: () => session.gate().then(cycle, ({ message }: Error) => session.notify(message, "error")),
  });
}
