import { delimiter, join } from "node:path";
import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { createGate, findWorkspace, type Gate, type GateOptions, type GateState } from "@piexis/core";
import { piCall } from "@piexis/core/hosts/pi";
import { printable, shorten } from "@piexis/shared";
import { showCall } from "../commands/answers.ts";
import { ask } from "../dialog/ask.ts";
import { historyOf } from "../provenance/history.ts";
import type { Start } from "../session/entries.ts";
import { GRANTS_ENDED, type Session } from "../session/session.ts";
import { showMode, STATUS } from "../session/status.ts";
import { protectedPaths, referencePaths } from "./places.ts";
import { reviewerFor } from "./reviewer.ts";
import { createSaver } from "./save.ts";
import { watchStanding } from "./standing.ts";

/** As Pi's shell has it. */
export function shellEnvironment(): NonNullable<GateOptions["env"]> {
  const agentDir = getAgentDir();
  const PATH = [join(agentDir, "bin"), process.env.PATH].filter(Boolean).join(delimiter);
  return { ...process.env, PATH, PI_CODING_AGENT_DIR: agentDir };
}

function createStatusLine({ ctx }: Session): (state: GateState) => void {
  let shown: GateState | undefined;
  return (state) => {
    const { mode, profile, quarantine } = state;
    if (mode !== shown?.mode) showMode(ctx.ui, mode);
    if (profile !== shown?.profile)
      ctx.ui.setStatus(STATUS.profile, profile === "standard" ? undefined : `profile: ${printable(profile)}`);
    if (quarantine !== shown?.quarantine)
      ctx.ui.setStatus(STATUS.quarantine, quarantine && `quarantine: ${shorten(printable(quarantine), 60)}`);
    shown = state;
  };
}

/** The call's result gives the reason, so this does not. */
function offerApproval(session: Session, { denials }: GateState, key: string): void {
  const denial = denials.recent.findLast((one) => one.key === key);
  if (!denial?.approvable || denials.stopped || !session.ctx.hasUI) return;
  const call = printable(shorten(showCall(denial.call), 60));
  session.notify(`Denied: ${call}\nTo allow it, press Alt+A or run /permissions approve ${denial.id}`, "warning");
}

/** What any gate must know of this Pi. */
export function hostOf(session: Session, workspace: string): GateOptions["host"] {
  const { ctx } = session;
  return {
    name: "pi",
    adapter: piCall,
    undoWith: "/permissions undo",
    session: ctx.sessionManager.getSessionId(),
    approveWith: ctx.hasUI ? "/permissions approve" : undefined,
    configDirName: CONFIG_DIR_NAME,
    protectedPaths: protectedPaths(workspace, ctx.sessionManager.getSessionFile()),
    referencePaths: () => referencePaths(session.skills),
  };
}

/** Makes the gate for a session, and keeps Pi and the gate told of each other's changes. */
export async function openGate(session: Session, start: Start): Promise<Gate> {
  const { pi, ctx } = session;
  const workspace = findWorkspace(ctx.cwd);
  const [save, showStatus] = [createSaver(session), createStatusLine(session)];
  const { mode, profile, limits, ledger, grantCount: _ended, ...remembered } = start;

  const gate = await createGate({
    workspace,
    mode,
    profile,
    limits,
    state: { ...remembered, ledger: { ...ledger, pending: {} } },
    projectTrusted: () => ctx.isProjectTrusted(),
    ask: ctx.hasUI ? (question, signal) => session.dialog((own) => ask(session, question, own), signal) : undefined,
    reviewer: reviewerFor(session),
    env: shellEnvironment(),
    host: {
      ...hostOf(session, workspace),
      hasPendingInput: () => session.hasPendingInput(),
      notify: ({ text, level }) => session.notify(text, level),
      onChange(state, event) {
        showStatus(state);
        if (event.type === "denied") offerApproval(session, state, event.denial.key);
        // What a finished call adds only ever spares a prompt, so it can wait for the next entry.
        if (event.type !== "finished") save(state);
      },
    },
  });

  const replay = () => gate.observe({ type: "history", items: historyOf(ctx.sessionManager.getBranch()) });
  const standing = watchStanding(session, gate);
  replay();
  await standing.reportProblems();

  pi.on("session_tree", () => {
    if (gate.state.grants.length > 0) session.notify(GRANTS_ENDED);
    replay();
  });
  pi.on("turn_end", () => save(gate.state));
  // Not earlier: only now can Escape or an RPC abort close the dialog.
  pi.on("agent_start", async () => {
    await standing.reportProblems();
    await standing.askAboutNew(ctx.signal);
  });

  return gate;
}
