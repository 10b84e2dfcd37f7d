import { type Mode, MODES, openStore, type Standing, type Where } from "@piexis/grants";
import { createQueue, printable } from "@piexis/shared";
import { homeOf, realPath } from "@piexis/shared/disk";
import { audited, changesBetween } from "../audit/changes.ts";
import { openAuditLog } from "../audit/log.ts";
import { approve } from "../dialog/approve.ts";
import { piexisHomeOf } from "../paths.ts";
import { demand } from "../shapes.ts";
import { checkedLimits } from "../state/denials.ts";
import { initialState, reduce, type StateEvent } from "../state/state.ts";
import { catchUp } from "../undo/watch.ts";
import { type Agent, pathsFor, type Shared } from "./agent.ts";
import { CHILD_OPTIONS, GATE_OPTIONS } from "./checks.ts";
import { childOf } from "./child.ts";
import { foresee } from "./foresee.ts";
import { handedOverTo } from "./hand-over.ts";
import { profileNamed } from "./judge.ts";
import { methodsOf } from "./methods.ts";
import type { Gate, GateOptions } from "./types.ts";
import { Unfinished } from "./unfinished.ts";

function checkedMode(mode: Mode): Mode {
  if (MODES.includes(mode)) return mode;
  throw new Error(`There is no mode named "${mode}". The modes are ${MODES.join(", ")}.`);
}

/** Opens a gate for one session. It creates no file until a call is authorized. Rejects on an option that is not valid. */
export async function createGate(options: GateOptions): Promise<Gate> {
  demand("createGate", GATE_OPTIONS, options);
  const { host, state: saved } = options;
  if ((saved?.version ?? 1) !== 1) throw new Error("The saved state is from a newer version of Piexis.");
  // Reading `process.env` is slow, and it is read for every call.
  const env = { ...(options.env ?? process.env) };
  const workspace = realPath(options.workspace);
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

  const notify: Shared["notify"] = (level, text) => host?.notify?.({ level, text: printable(text) });
  const writer = { host: host?.name ?? "library", session: host?.session, project: workspace };
  const write = openAuditLog(piexisHome, writer, (text) => notify("warning", text));
  // Entering Bypass is logged with the first entry, so that a gate which only decides leaves no trace.
  let bypassIsNews = mode === "bypassPermissions" && saved?.mode !== mode;
  const log: Shared["log"] = (entry) => {
    if (bypassIsNews) write({ type: "bypass", change: "on" });
    bypassIsNews = false;
    write(entry);
  };

  function dispatch(event: StateEvent): void {
    if (event.type === "mode") checkedMode(event.mode);
    if (event.type === "profile") profileNamed(standing, event.profile);
    const before = state;
    state = reduce(state, event.type === "add-root" ? { ...event, path: realPath(event.path) } : event);
    for (const entry of changesBetween(before, state, where)) log(entry);
    host?.onChange?.(state, event);
  }

  const store = {
    ...audited(files, log, () => dispatch({ type: "rule-removed" })),
    load: async () => (standing = await files.load()),
  };
  const shared: Shared = {
    options,
    piexisHome,
    store,
    limits: checkedLimits(options.limits ?? {}),
    dialogs: createQueue(),
    undo: { session: host?.session ?? String(Math.random()), inTurn: createQueue(), hasWarned: false },
    unfinished: new Unfinished(() => state.intent.request),
    deniedCalls: new Map(),
    log,
    notify,
    settled: (call, outcome) => (last = { call, outcome }),
  };
  const paths = pathsFor(shared, where, env, false);
  const agent: Agent = { shared, where, env, pending: createQueue(), state: () => state, dispatch, paths };

  return {
    ...methodsOf(agent),
    foresee: (call) => foresee(agent, call),
    approve: (id, request = {}) => approve(agent, id, request),
    catchUp: () => catchUp(agent).catch(() => undefined),
    child(child) {
      demand("child", CHILD_OPTIONS, child);
      return methodsOf(childOf(agent, child));
    },
    paths: async () => paths(await store.load(), state),
    handedOver: handedOverTo(agent),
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
