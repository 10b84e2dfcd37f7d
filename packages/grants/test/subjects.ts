import { basename } from "node:path";
import type { Action, Command, Via } from "@piexis/shell-analyzer";
import type { Level, Subject, Where } from "../src/index.ts";

export const where: Where = { project: "/home/dev/shop", workspace: "/home/dev/shop", home: "/home/dev" };

export const RUN: Action = { kind: "run", path: where.workspace };
export const UNKNOWN: Action = { kind: "unknown" };

const NAMES = /^(?:cargo nextest \w+|(?:git|npm|cargo|kubectl) [a-z]+|\S+)/;

/** A command whose words hold no spaces. */
export function command(text: string, more: Partial<Command> = {}): Command {
  const argv = text.split(" ");
  const words = more.words ?? [basename(argv[0] ?? ""), ...argv.slice(1)];
  return {
    argv,
    words,
    name: NAMES.exec(words.join(" "))?.[0] ?? "",
    options: words.filter((word) => word.startsWith("-")),
    environment: [],
    literal: !text.includes("$"),
    computed: argv.filter((word) => word.includes("$")),
    secrets: [],
    traits: [],
    input: { kind: "none" },
    output: { kind: "caller" },
    cwd: where.workspace,
    span: { start: 0, end: text.length },
    via: [],
    ...more,
  };
}

export const script = (text: string, file = "package.json"): Via => ({
  kind: "script",
  computed: [],
  traits: [],
  words: text.split(" "),
  file: `${where.workspace}/${file}`,
});
export const wrapper = (text: string): Via => ({ kind: "wrapper", computed: [], traits: [], words: text.split(" ") });

export function subject(action: Action | undefined, level: Level, more: Partial<Subject> = {}): Subject {
  const path = action && "path" in action ? action.path : undefined;
  return {
    tool: "bash",
    action,
    level,
    path: path === undefined ? undefined : { written: path, resolved: path, scratch: path.startsWith("/tmp/") },
    activities: [],
    binding: { command: "command", family: "family" },
    ...more,
  };
}

export const shell = (
  text: string,
  action: Action = RUN,
  level: Level = "local",
  more: Partial<Command> = {},
): Subject => subject(action, level, { command: command(text, more) });

export const at = (path: string): string =>
  path.startsWith("/") ? path : `${where.workspace}/${path}`.replace(/\/\.$/, "");
export const read = (path: string, recursive?: object): Action => ({ kind: "read", path: at(path), recursive });
export const write = (path: string): Action => ({ kind: "write", path: at(path), mode: "replace" });
export const remove = (path: string, recursive?: object): Action => ({ kind: "delete", path: at(path), recursive });
export const fetch = (host: string | undefined): Action => ({ kind: "fetch", host, source: "web" });
