import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { quote } from "@piexis/commands/usage";
import { type HookedHost, isGuard, type Stage } from "../hosts/host.ts";
import { settingsTree } from "./read.ts";
import { append, remove, replace } from "./splice.ts";

const TIMEOUT_SECONDS = 120;
const CPU_SECONDS = 60;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** The value of a key, which must have this type. A host would take the last of two equal keys, and we the first. */
function member(parent: Node | undefined, key: string, type: "object" | "array"): Node | undefined {
  const [found, again] = parent?.children?.filter((property) => property.children?.[0]?.value === key) ?? [];
  const value = found?.children?.[1];
  if (again) throw new Error(`"${key}" is given twice`);
  if (value && value.type !== type) throw new Error(`"${key}" is not an ${type}`);
  return value;
}

/** However the program's path is spelled. */
export const isOwnCommand = (command: string, host: string): boolean =>
  new RegExp(`(?:^|[\\s/'"])piexis(?:\\.[jt]s)?['"]? hook ${host}(?:\\s|$)`).test(command);

/** Our handlers for one event. */
export function ownHandlers(tree: Node, host: HookedHost, event: string): Node[] {
  return (member(member(tree, "hooks", "object"), event, "array")?.children ?? [])
    .flatMap((group) => findNodeAtLocation(group, ["hooks"])?.children ?? [])
    .filter((handler) => isOwnCommand(String(findNodeAtLocation(handler, ["command"])?.value), host.name));
}

export const hookedStages = (tree: Node, host: HookedHost): Stage[] =>
  Object.entries(host.events).flatMap(([event, stage]) => (ownHandlers(tree, host, event).length > 0 ? stage : []));

/** Whether a handler's group takes every tool. */
export const matchesAll = ({ parent: list }: Node): boolean =>
  [undefined, "", "*"].includes(list?.parent?.parent && findNodeAtLocation(list.parent.parent, ["matcher"])?.value);

/** `launcher` is the absolute paths of Node and of the program. */
function handlerFor(host: HookedHost, stage: Stage, launcher: readonly string[]): object {
  const plain = `${launcher.map(quote).join(" ")} hook ${host.name}`;
  const timeout = host.settings.timeoutIn === "ms" ? TIMEOUT_SECONDS * 1000 : TIMEOUT_SECONDS;
  if (!isGuard(stage)) return { type: "command", command: plain, timeout };
  const blocks = `{ echo 'The Piexis hook gave no answer. Run: piexis doctor' >&2; exit 2; }`;
  // Older versions of a host ignore `onFailure`.
  const command = host.can.runPosix ? `ulimit -t ${CPU_SECONDS} 2>/dev/null; ${plain} || ${blocks}` : plain;
  // Where a timeout would let the call run, the host must never reach it.
  return host.can.failClosed
    ? { type: "command", command, timeout, onFailure: "block" }
    : { type: "command", command, timeout: MAX_TIMER_MS };
}

/** A handler, or the outermost thing that holds nothing else, not even a comment. */
function removable(text: string, node: Node): Node {
  const { parent } = node;
  if (parent?.parent === undefined) return node;
  const around =
    text.slice(parent.offset, node.offset) + text.slice(node.offset + node.length, parent.offset + parent.length);
  if (/\/[/*]/.test(around)) return node.type !== "property" && parent.type === "property" ? parent : node;
  const others = parent.children?.filter((one) => one !== node && one.children?.[0]?.value !== "matcher") ?? [];
  return parent.type === "property" || others.length === 0 ? removable(text, parent) : node;
}

function withoutEvent(text: string, host: HookedHost, event: string): string {
  const [handler] = ownHandlers(settingsTree(text), host, event);
  if (handler === undefined) return text;
  const node = removable(text, handler);
  // A group must keep its list, even an empty one.
  const isGroupsList = node === handler.parent?.parent;
  return withoutEvent(remove(text, isGroupsList ? handler : node), host, event);
}

function withEvent(text: string, host: HookedHost, event: string, handler: object): string {
  const tree = settingsTree(text);
  const [own, ...more] = ownHandlers(tree, host, event);
  // Changed in place and added at the end, since Codex trusts the other hooks by their position.
  if (own && more.length === 0 && matchesAll(own))
    return isDeepStrictEqual({ ...getNodeValue(own) }, handler) ? text : replace(text, own, handler);
  if (own) return withEvent(withoutEvent(text, host, event), host, event, handler);
  const group = { hooks: [handler] };
  const hooks = member(tree, "hooks", "object");
  const groups = member(hooks, event, "array");
  if (groups) return append(text, groups, group);
  return hooks ? append(text, hooks, [group], event) : append(text, tree, { [event]: [group] }, "hooks");
}

const isBlank = (text: string) => text.trim() === "";

export const withHooks = (text: string, host: HookedHost, launcher: readonly string[]): string =>
  Object.entries(host.events).reduce(
    (result, [event, stage]) => withEvent(result, host, event, handlerFor(host, stage, launcher)),
    isBlank(text) ? "{}\n" : text,
  );

export const withoutHooks = (text: string, host: HookedHost): string =>
  isBlank(text) ? text : Object.keys(host.events).reduce((result, event) => withoutEvent(result, host, event), text);
