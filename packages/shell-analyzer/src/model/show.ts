import { posix } from "node:path";
import { isWithin, parentOf } from "@piexis/shared";
import type { Action, ProcessSelection, Push, Selection, Target } from "./effect.ts";

/** An action in a few words, with paths relative to `cwd`: `delete build/**`, `git:commit`, `fetch:web example.com`. */
export function showAction(action: Action, cwd?: string): string {
  const show = (path: Target, recursive?: Selection) => {
    if (path === undefined) return "?";
    const inside = cwd !== undefined && isWithin(path, cwd);
    const short = inside ? posix.relative(cwd, path) || "." : path;
    return recursive ? posix.join(short, "**") : short;
  };
  const elsewhere = (path: Target) => (path === cwd ? "" : ` ${show(path)}`);

  switch (action.kind) {
    case "list":
    case "read":
      return `${action.kind} ${show(action.path, action.recursive)}`;
    case "write":
      return `write:${action.mode} ${show(action.path, action.recursive)}`;
    case "delete":
      return `${action.movedTo === undefined ? "delete" : "delete:move"} ${show(action.path, action.recursive)}`;
    case "git":
      if (action.operation === "discard") return `git:${action.sweep ?? "discard"} ${show(action.path)}`;
      return `git:${action.operation}${action.operation === "drop-ref" ? ` ${action.ref ?? "?"}` : ""}`;
    case "run":
      return `run${elsewhere(action.path)}${action.given?.length ? ` with ${action.given.join(" ")}` : ""}`;
    case "load":
      return `load ${show(action.path)}`;
    case "install":
      return [`install:${action.scope}`, ...action.packages].join(" ");
    case "fetch":
      return `fetch:${action.source}${action.source === "web" ? ` ${action.host ?? "?"}` : ""}`;
    case "send":
      return action.push
        ? `send:${pushKind(action.push)}`
        : `send ${action.host ?? "?"}${action.port ? `:${action.port}` : ""}`;
    case "process":
      if (action.target !== "other") return `process:${action.target}`;
      return ["process", ...(action.selects ?? []).map(showSelection)].join(" ");
    case "unknown": {
      const { origin } = action;
      if (origin === undefined) return "unknown";
      if (origin.kind === "file" && origin.missing && !origin.file.endsWith(origin.missing))
        return `unknown:task ${origin.missing}${elsewhere(parentOf(origin.file))}`;
      if ("file" in origin) return `unknown:in ${show(origin.file)}`;
      if (origin.kind === "task") return `unknown:task ${origin.name}${elsewhere(origin.path)}`;
      return origin.kind === "setting" ? `unknown:setting ${origin.name}` : "unknown:revision";
    }
    case "opaque":
      return action.cause === "download" ? "opaque:download" : "opaque";
    case "remote":
    case "privilege":
    case "bypass":
    case "secret":
      return action.kind;
  }
}

/** A pattern is left out, since it may hold anything. */
function showSelection(selection: ProcessSelection): string {
  const kin = selection.groups ? "group-of-" : selection.children ? "children-of-" : "";
  switch (selection.by) {
    case "id":
      return kin + selection.id;
    case "job":
      return `${kin}job`;
    case "pattern":
      return kin + (selection.full ? "by-command" : "by-name");
    case "port":
      return `${kin}${selection.sockets}:${selection.port}`;
  }
}

function pushKind({ mirror, deletes, force }: Push): string {
  if (mirror) return "mirror";
  if (deletes) return "delete";
  return force === "none" ? "push" : force;
}
