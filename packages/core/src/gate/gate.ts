import { type Mode, MODES, openStore, type Standing, type Where } from "@piexis/grants";
import { createQueue, messageOf, printable } from "@piexis/shared";
import { writeAudit } from "../audit/log.ts";
import { maskLabelled } from "../secrets/redact.ts";
import { initialState, reduce, type StateEvent } from "../state/state.ts";
import { approve } from "./approve.ts";
import { audited, changesBetween } from "../audit/changes.ts";
import { authorize } from "./authorize.ts";
import { childOf } from "./child.ts";
import { profileNamed } from "./examine.ts";
import { foresee } from "./foresee.ts";
import { judgeOf, noteReads } from "./judge.ts";
import { type Actor, checkedLimits, homeOf, pathsFor, piexisHomeOf, realPathOf, type Setting } from "./setting.ts";
import type { Gate, GateOptions } from "./types.ts";

function checkedMode(mode: Mode): Mode {
  if (MODES.includes(mode)) return mode;
  throw new Error(`There is no mode named "${mode}". The modes are ${MODES.join(", ")}.`);
}

/** The audit log of one gate. A log that cannot be written is reported once, and changes no verdict. */
function auditLog({ host }: GateOptions, piexisHome: string, where: Where, notify: Setting["notify"]): Setting["log"] {
  const source = { host: host?.name ?? "library", session: host?.session, project: where.project };
  let isBroken = false;
  return (entry) => {
    try {
      writeAudit(
        piexisHome,
        source,
        entry.type === "decision" ? entry : { ...entry, change: maskLabelled(entry.change) },
      );
      isBroken = false;
    } catch (error) {
      if (!isBroken) notify("warning", `The audit log cannot be written: ${messageOf(error)}`);
      isBroken = true;
    }
  };
}

/** Opens a gate for one session. It creates no file until a call is authorized. Rejects on an unknown mode or profile. */
export async function createGate(options: GateOptions): Promise<Gate> {
  const { host, state: saved } = options;
  if ((saved?.version ?? 1) !== 1) throw new Error("The saved state is from a newer version of Piexis.");
  // Reading `process.env` is slow, and it is read for every call.
  const env = { ...(options.env ?? process.env) };
  const workspace = realPathOf(options.workspace);
  const where: Where = { project: workspace, workspace, home: homeOf(env) };
  const piexisHome = piexisHomeOf(env);
  const files = openStore({ piexisHome, project: workspace, home: where.home, configDirName: host?.configDirName });

  let standing: Standing = await files.load();
  const mode = checkedMode(options.mode ?? saved?.mode ?? standing.config.mode ?? options.defaultMode ?? "default");
  const profile = profileNamed(
    standing,
    options.profile ?? saved?.profile ?? standing.config.profile ?? "standard",
  ).name;
  let state = { ...initialState(mode, profile), ...saved, mode, profile };
  let last: Gate["last"];

  const notify: Setting["notify"] = (level, text) => host?.notify?.({ level, text: printable(text) });
  const write = auditLog(options, piexisHome, where, notify);
  // Entering Bypass is logged with the first entry, so that a gate which only decides leaves no trace.
  let bypassIsNews = mode === "bypassPermissions" && saved?.mode !== mode;
  const log: Setting["log"] = (entry) => {
    if (bypassIsNews) write({ type: "bypass", change: "on" });
    bypassIsNews = false;
    write(entry);
  };

  function dispatch(event: StateEvent): void {
    if (event.type === "mode") checkedMode(event.mode);
    if (event.type === "profile") profileNamed(standing, event.profile);
    const before = state;
    state = reduce(state, event.type === "add-root" ? { ...event, path: realPathOf(event.path) } : event);
    for (const entry of changesBetween(before, state, where)) log(entry);
    host?.onChange?.(state, event);
  }

  const store = {
    ...audited(files, log, () => dispatch({ type: "rule-removed" })),
    load: async () => (standing = await files.load()),
  };
  const setting: Setting = {
    options,
    piexisHome,
    store,
    limits: checkedLimits(options.limits),
    dialogs: createQueue(),
    log,
    notify,
    settled: (call, outcome) => (last = { call, outcome }),
  };
  const paths = pathsFor(setting, where, env, false);
  const actor: Actor = { setting, where, env, pending: createQueue(), state: () => state, dispatch, paths };

  return {
    ...judgeOf(actor),
    foresee: (call) => foresee(actor, call),
    handOver: (call, request) => authorize(actor, call, { ...request, handOver: request?.when ?? (() => true) }),
    noteReads: (call) => noteReads(actor, call),
    approve: (id, request = {}) => approve(actor, id, request),
    child: (child) => judgeOf(childOf(actor, child)),
    standing: store.load,
    paths: async () => paths(await store.load(), state),
    store,
    where,
    piexisHome,
    get state() {
      return state;
    },
    get last() {
      return last;
    },
  };
}
