import { posix } from "node:path";
import { physical } from "../files.ts";
import type { Machine } from "../machine.ts";

/** `os.path.join`. */
export const joinAsText = (base: string, part: string): string =>
  part.startsWith("/") || base === "" ? part : base.endsWith("/") ? base + part : `${base}/${part}`;

/** The same for a `Path`, which drops empty parts and `.`, but keeps `..`. */
export function joinAsPath(base: string, part: string): string {
  const whole = joinAsText(base, part);
  const parts = whole.split("/").filter((one) => one !== "" && one !== ".");
  return (whole.startsWith("/") ? "/" : "") + parts.join("/") || ".";
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderName = (path: string): string =>
  path.slice(0, path.lastIndexOf("/") + 1).replace(/(?<=[^/])\/+$/, "");
export const absoluteName = (machine: Machine, path: string): string => posix.resolve(physical(machine, "."), path);

/** `undefined` for another user's home folder. */
export function withHome({ around }: Machine, path: string): string | undefined {
  if (!path.startsWith("~")) return path;
  const home = around.variable("HOME");
  return home && /^~(?:\/|$)/.test(path) ? home + path.slice(1) : undefined;
}
