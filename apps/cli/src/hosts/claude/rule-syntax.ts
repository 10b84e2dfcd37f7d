// One permission rule of Claude Code as rules of ours. An allow is never made wider, nor a deny or an ask narrower.
import type { Rule } from "@piexis/core";
import { BUILT_IN_TOOLS } from "@piexis/shared";

type Action = Rule["action"];
type Conditions = Omit<Rule, "action">;

/** The conditions of each rule that it takes, or why there are none. `isIdle`: leaving it out lets nothing through. */
export type Translation = readonly Conditions[] | { readonly why: string; readonly isIdle?: true };

/** Where a rule's paths start, as the start of one of our globs: for `/x`, and for `x`. */
export interface Bases {
  readonly source: string;
  readonly cwd: string;
}

const OUR_TOOLS = new Map(
  Object.entries({
    Bash: ["bash"],
    Read: ["read"],
    Edit: ["edit", "write"],
    Write: ["write"],
    Grep: ["grep"],
    Glob: ["find"],
    LS: ["ls"],
  }),
);
/** We judge these as another tool, or as what they do. */
const MERGED_TOOL = /^(?:MultiEdit|NotebookEdit|Monitor|LSP|PowerShell)$/;
const BASH_ARGUMENT = /^(?:run_in_background|timeout|description|dangerouslyDisableSandbox|allowed_domains)\s*:/;
/** Claude Code asks about these whatever allows their start. */
const UNCOVERED = /^(?:watch|setsid|ionice|flock)(?![\w-])/;
/** It checks the paths of these first, so its allow does not reach outside the project. */
const FILE_COMMAND =
  /^(?:cd|ls|cat|head|tail|sort|uniq|wc|cut|paste|column|tr|file|stat|diff|awk|strings|hexdump|od|base64|nl|grep|rg|sed|jq|mkdir|touch|rm|rmdir|mv|cp|tee)(?![\w-])/;

export function splitRule(text: string): { tool: string; inside: string | undefined } {
  const [, tool = text, inside] = /^([^()]+)\((.*)\)$/s.exec(text) ?? [];
  return { tool, inside };
}

function ofTool(action: Action, tool: string): Translation {
  const ours = OUR_TOOLS.get(tool);
  if (ours) return ours.map((name) => ({ tool: name }));
  if (MERGED_TOOL.test(tool)) return { why: "Piexis has no rules for that tool alone" };
  if (tool.startsWith("mcp__") && !/__|\*/.test(tool.slice("mcp__".length))) return [{ tool: `${tool}__*` }];
  if (!/^[\w*.-]+$/.test(tool)) return { why: "it is not a rule that Claude Code can read" };
  // Its names are case-sensitive, and ours are not.
  const isName = /^(?:[A-Z]\w+|mcp__[^*]+__.+)$/.test(tool) && !BUILT_IN_TOOLS.includes(tool.toLowerCase());
  return isName || (action !== "allow" && tool.includes("*"))
    ? [{ tool }]
    : { why: "it matches no tool in Claude Code", isIdle: true };
}

function ofCommand(action: Action, written: string): Translation {
  const text = written
    .replace(/\\([()\\])/g, "$1")
    .trim()
    .replace(/:\*$/, " *");
  if (BASH_ARGUMENT.test(text)) return { why: "Piexis has no rules for a tool's other arguments" };
  const unquoted = text.replace(/'[^'*]*'|"[^"*$`]*"|\\./g, "_");
  if (/[|&;<>()$`#\n'"]/.test(unquoted)) return { why: "a rule of Piexis names the plain words of one command" };
  // Its star spans spaces, and ours stays in its word.
  const command = /[^\s\\]\*$/.test(text) ? `${text} *` : text;
  if (action !== "allow") {
    if (/[^\s*]\*+[^\s*]/.test(unquoted)) return { why: "a star inside a word does not span words in Piexis" };
    return /^\*\S/.test(text) ? [{ command }, { command: `* ${command}` }] : [{ command }];
  }
  if (/[^\S ]/.test(unquoted)) return { why: "it has a tab or a special space, so no command matches it there" };
  // Before `:*` it takes plain text, in which a star is a star.
  if (/(?:^|\s|\*.*):\*$/.test(written.trim())) return { why: "it matches no command in Claude Code" };
  if (!unquoted.includes("*")) return [{ command }];
  if (UNCOVERED.test(text)) return { why: "Claude Code asks about that command anyway" };
  if (/^find(?![\w-])/.test(text)) return [{ command, level: "read" }];
  return [FILE_COMMAND.test(text) ? { command, level: "local" } : { command }];
}

/** A pattern of `.gitignore` as our globs. */
function globsOf(action: Action, written: string, { source, cwd }: Bases): string[] {
  const pattern = written.replace(/(?<!\\)[{}]/g, "\\$&").replace(/(?<=[^/])\/$/, "/**");
  const relative = pattern.replace(/^\.\//, "");
  const isName = action === "allow" ? !pattern.includes("/") : !relative.replace(/\/\*\*$/, "").includes("/");
  const anywhere = isName && !relative.startsWith("**") ? "**/" : "";
  const glob = pattern.startsWith("//")
    ? pattern.slice(1)
    : pattern.startsWith("~/")
      ? pattern
      : pattern.startsWith("/")
        ? source + pattern.slice(1)
        : cwd + anywhere + relative;
  // A pattern that matches a folder takes all that is in it.
  const isFile = action === "allow" && /\.[^/]*$/.test(glob);
  return glob.endsWith("**") || isFile ? [glob] : [glob, `${glob}/**`];
}

function ofPath(action: Action, tool: "Read" | "Edit", pattern: string, bases: Bases): Translation {
  if (pattern.startsWith("!"))
    return { why: "Piexis has no exceptions, so the rules before it hold there too", isIdle: true };
  if (/^(?:offset|limit|pages|old_string|new_string|replace_all)\s*:/.test(pattern))
    return { why: "Piexis has no rules for a tool's other arguments" };
  if (action === "allow" && pattern.split("/").includes("..")) return { why: "its path leads upwards" };
  // What may not be read there may not be edited either.
  const reading = ({ allow: ["read", "list"], ask: ["read"], deny: ["read", "write"] } as const)[action];
  const effects = tool === "Read" ? reading : (["write"] as const);
  return effects.flatMap((effect) => globsOf(action, pattern, bases).map((path) => ({ effect, path })));
}

function ofDomain(action: Action, inside: string): Translation {
  const host = /^domain:\s*(\S+)$/.exec(inside)?.[1]?.toLowerCase();
  if (host === undefined) return { why: "it names no domain" };
  if (host === "*") return [{ tool: "WebFetch" }];
  if (action === "allow" && host.replace(/^\*\./, "").includes("*"))
    return { why: "a star in a host would span its dots in Piexis" };
  return [{ tool: "WebFetch", effect: "fetch", host }];
}

export function translate(action: Action, text: string, bases: Bases): Translation {
  const { tool, inside } = splitRule(action === "allow" ? text : text.trim());
  if (inside === undefined || inside === "*") return ofTool(action, tool);
  if (inside.trim() === "") return action === "allow" ? { why: "its brackets are empty" } : ofTool(action, tool);
  if (tool === "Bash") return ofCommand(action, inside);
  if (tool === "Read" || tool === "Edit") return ofPath(action, tool, inside.trim(), bases);
  if (tool === "WebFetch") return ofDomain(action, inside.trim());
  if (/^(?:Write|NotebookEdit|MultiEdit|Glob)$/.test(tool))
    return { why: "Claude Code itself ignores a path on that tool. Use Edit or Read", isIdle: true };
  return { why: "Piexis has no rules for that tool's arguments" };
}
