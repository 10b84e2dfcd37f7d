import { type ExtensionAPI, parseArgs } from "@earendil-works/pi-coding-agent";
import type { DenialLimits, Mode } from "@piexis/core";
import { modeNamed, MODES } from "./modes.ts";

const BYPASS = "dangerously-skip-permissions";
const MAX_DENIALS: (typeof import("@piexis/core"))["MAX_DENIALS"] = 50;

const TEXT_FLAGS = {
  "permission-mode": `Start in a permission mode: ${Object.keys(MODES).join(", ")}`,
  "permission-profile": "Start with a permission profile: standard, trusted, focused, cautious, locked or your own",
  "permission-repeat-limit": `Stop the run after this many denials of one call (1 to ${MAX_DENIALS}, default 3)`,
  "permission-denial-limit": `Stop the run after this many denials in all (1 to ${MAX_DENIALS}, default 6)`,
};

const SWITCHES = {
  [BYPASS]: "Run every tool call with no permission check",
  "background-bash": "Let background tasks that span the project use Bash",
};

export interface Launch {
  readonly mode: Mode | undefined;
  readonly profile: string | undefined;
  readonly limits: Partial<DenialLimits>;
  readonly backgroundBash: boolean;
}

type Flags = (name: keyof typeof TEXT_FLAGS | keyof typeof SWITCHES) => boolean | string | undefined;

export const commandLine = () => parseArgs(process.argv.slice(2));

function isOn(flags: Flags, name: keyof typeof SWITCHES): boolean {
  const value = String(flags(name) || false);
  if (value === "true" || value === "false") return value === "true";
  throw new Error(`--${name} takes no value, so Pi would drop ${JSON.stringify(value)}. Put -- before a prompt.`);
}

function chosenMode(flags: Flags): Mode | undefined {
  const name = flags("permission-mode");
  const mode = typeof name === "string" ? modeNamed(name) : undefined;
  if (typeof name === "string" && mode === undefined)
    throw new Error(`--permission-mode must be one of ${Object.keys(MODES).join(", ")}, not ${JSON.stringify(name)}.`);
  if (!isOn(flags, BYPASS)) return mode;
  if (mode !== undefined && mode !== "bypassPermissions")
    throw new Error(`--${BYPASS} contradicts --permission-mode ${mode}. Give one of them.`);
  return "bypassPermissions";
}

function limit(flags: Flags, key: keyof DenialLimits, name: keyof typeof TEXT_FLAGS): Partial<DenialLimits> {
  const text = flags(name);
  if (typeof text !== "string") return {};
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_DENIALS) return { [key]: Number(text) };
  throw new Error(`--${name} must be a whole number from 1 to ${MAX_DENIALS}, not ${JSON.stringify(text)}.`);
}

function interpret(flags: Flags): Launch {
  const profile = flags("permission-profile");
  return {
    mode: chosenMode(flags),
    profile: typeof profile === "string" ? profile : undefined,
    backgroundBash: isOn(flags, "background-bash"),
    limits: {
      ...limit(flags, "repeat", "permission-repeat-limit"),
      ...limit(flags, "total", "permission-denial-limit"),
    },
  };
}

/** Throws on a bad value. That is the only way for an extension to make Pi exit before it starts. */
export function registerFlags(pi: ExtensionAPI): void {
  for (const [name, description] of Object.entries(TEXT_FLAGS)) pi.registerFlag(name, { type: "string", description });
  for (const [name, description] of Object.entries(SWITCHES)) pi.registerFlag(name, { type: "boolean", description });
  const given = commandLine().unknownFlags;
  interpret((name) => given.get(name));
}

/** Pi reports a boolean flag as true whatever its value, `=false` included, so the command line has the last word. */
export function readFlags(pi: ExtensionAPI): Launch {
  const given = commandLine().unknownFlags;
  return interpret((name) => given.get(name) ?? pi.getFlag(name));
}
