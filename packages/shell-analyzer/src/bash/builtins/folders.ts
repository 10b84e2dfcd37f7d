import { posix } from "node:path";
import { concat, textContent, UNKNOWN } from "../../model/content.ts";
import { computedValue, knownText, type ShellWord } from "../../model/word.ts";
import { type Flow, mapFlow, mayFail, merge, type State } from "../state.ts";
import type { Step } from "../step.ts";
import { lookUp, withVariable } from "../variables.ts";
import { type Builtin, splitFlags } from "./builtin.ts";

const MAX_FOLDER = 512;

function enter(state: State, cwd: string | undefined): State {
  const value = state.cwd === undefined ? computedValue(UNKNOWN, "$OLDPWD") : [{ text: state.cwd }];
  const left = withVariable(state, "OLDPWD", { value, exported: false });
  return { ...(left.variables.has("PWD") ? withVariable(left, "PWD", undefined) : left), cwd };
}

function changeTo(step: Step, target: string | undefined, physical: boolean): Flow {
  const { state, run } = step;
  const { disk } = run;
  const base = target?.startsWith("/") ? "/" : state.cwd;
  if (target === undefined || base === undefined || base.length + target.length > MAX_FOLDER)
    return { ok: [enter(state, undefined)], fail: [state] };
  const search = state.variables.has("CDPATH") ? knownText(lookUp(step, "CDPATH") ?? []) : (run.env?.["CDPATH"] ?? "");
  const searched = /^(?:\/|\.\.?(?:\/|$))/.test(target) ? "" : search;
  // Zsh searches those folders in another order.
  if (searched === undefined || (searched !== "" && step.frame.shell === "zsh"))
    return { ok: [enter(state, undefined)], fail: [state] };

  const found = searched.split(":").map((folder) => posix.resolve(base, folder, target));
  const logical =
    (searched === "" ? undefined : found.find((path) => disk.kind(path) === "directory")) ??
    posix.resolve(base, target);
  const path = physical ? disk.physical(disk.resolve(base, target)) : logical;
  const there = (folder: string) =>
    disk.untouched(folder) || (state.made.includes(folder) && disk.kind(folder) === "directory");
  // Bash checks every folder on the way, even one that `..` leaves again.
  const detour = /(?:^|\/)(?!\.\.?\/)[^/]+\/\.\.(?:\/|$)/.test(target)
    ? posix.resolve(base, target.slice(0, target.indexOf("/..")))
    : path;
  if (there(path) && there(detour)) return { ok: [enter(state, path)], fail: [] };
  return {
    ok: merge([...new Set([path, disk.resolve(base, target)])].map((folder) => enter(state, folder))),
    fail: [state],
  };
}

function folderNamedBy(step: Step, word: ShellWord | undefined): string | undefined {
  if (word && word.text !== "-") return word.literal ? word.text : undefined;
  const value = lookUp(step, word ? "OLDPWD" : "HOME");
  return value ? knownText(value) : ".";
}

/** Some forms print the new folder. */
const printing = (state: State): State => ({ ...state, out: concat(state.out, UNKNOWN) });

const cd: Builtin = (step, args) => {
  const { flags, operands } = splitFlags(args);
  // In zsh, `cd a b` edits the folder's path, and `cd -2` picks from the stack.
  if (step.frame.shell === "zsh" && (operands.length > 1 || /^[-+]\d/.test(operands[0]?.text ?? "")))
    return lost(step.state);
  const flow = changeTo(step, folderNamedBy(step, operands[0]), flags.includes("P"));
  const refused = operands.length > 1 || /[^-LP]/.test(flags) || /^-./.test(operands[0]?.text ?? "");
  const result = refused ? { ok: flow.ok, fail: [step.state] } : flow;
  return operands[0]?.text === "-" ? mapFlow(result, printing) : result;
};

const lost = (state: State): Flow => mayFail({ ...printing(enter(state, undefined)), folders: [] });

const pushd: Builtin = (step, args) => {
  const { state } = step;
  const [target] = args;
  if (args.length !== 1 || !target || /^[-+]/.test(target.text)) return lost(state);
  const { ok, fail } = changeTo(step, folderNamedBy(step, target), false);
  return { ok: ok.map((entered) => ({ ...printing(entered), folders: [...state.folders, state.cwd] })), fail };
};

const popd: Builtin = (step, args) => {
  const { state } = step;
  if (args.length > 0 || state.folders.length === 0) return lost(state);
  const { ok, fail } = changeTo(step, state.folders.at(-1), false);
  return { ok: ok.map((entered) => ({ ...printing(entered), folders: state.folders.slice(0, -1) })), fail };
};

const dirs: Builtin = ({ state }, args) =>
  mayFail({ ...printing(state), folders: args.length > 0 ? [] : state.folders });

const pwd: Builtin = ({ state, run }, args) => {
  const folder =
    state.cwd !== undefined && args.some((word) => word.text !== "-L") ? run.disk.physical(state.cwd) : state.cwd;
  return {
    ok: [{ ...state, out: concat(state.out, folder === undefined ? UNKNOWN : textContent(`${folder}\n`)) }],
    fail: [],
  };
};

export const folderBuiltins = { cd, pushd, popd, dirs, pwd };
