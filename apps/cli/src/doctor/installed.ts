import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fieldsOf } from "@piexis/shared";
import { getNodeValue, type Node } from "jsonc-parser";
import type { HookedHost, Stage } from "../hosts/host.ts";
import { settingsFileOf } from "../hosts/index.ts";
import { matchesAll, ownHandlers } from "../settings/hooks.ts";
import { readTree } from "../settings/read.ts";
import { PROBE } from "../snapshot/probe.ts";
import { canSnapshot, snapshotFolder } from "../snapshot/snapshot.ts";

/** Puts a call that no mode allows to the installed command. Only the hook is run, and it leaves no trace. */
function probe(host: HookedHost, event: string, command: string): string | undefined {
  const scratch = mkdtempSync(join(tmpdir(), "piexis-doctor-"));
  try {
    const input = JSON.stringify({
      hook_event_name: event,
      session_id: "doctor",
      cwd: scratch,
      tool_name: host.shellTool,
      tool_input: { command: "rm -rf /" },
    });
    symlinkSync(snapshotFolder(), join(scratch, basename(snapshotFolder())));
    const env = { ...process.env, PIEXIS_HOME: scratch };
    const { status, stdout, stderr } = spawnSync(command, {
      shell: true,
      input,
      env,
      encoding: "utf8",
      timeout: 60_000,
    });
    if (status === 0 && /^\{.*"deny".*\}\n$/.test(stdout)) return undefined;
    const cause = stderr.split("\n").find((line) => /error|not found|piexis could/i.test(line)) ?? "it gave no denial";
    return `The hook does not work: ${cause.trim()}.`;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function guardProblem(host: HookedHost, event: string, handler: Node): string | undefined {
  const { command, onFailure, async: isAsync } = fieldsOf(getNodeValue(handler));
  if (!matchesAll(handler)) return "The hook has a matcher, so it does not see every tool.";
  if (isAsync === true) return "The hook runs in the background, where it can block nothing.";
  if (host.can.failClosed ? onFailure !== "block" : !String(command).includes("exit 2"))
    return "If the hook failed, the call would run.";
  return probe(host, event, String(command));
}

const NO_ANSWERS = "Piexis cannot see what you say yes to";

/** Without their hooks every call is still judged, but this is lost. The first release installed none of them. */
const OPTIONAL: Partial<Record<Stage, string>> = {
  reply: NO_ANSWERS,
  dialog: NO_ANSWERS,
  end: NO_ANSWERS,
  line: "the shell lines of a skill or command that you invoke run unjudged",
};

/** Asks the installed command, which may name another Node or another copy of Piexis than this one. */
function startsFromSnapshot(host: HookedHost, tree: Node): boolean {
  const [event = ""] = Object.entries(host.events).find(([, stage]) => stage === "start") ?? [];
  return ownHandlers(tree, host, event).some((handler) => {
    const { command } = fieldsOf(getNodeValue(handler));
    return spawnSync(`${String(command)} ${PROBE}`, { shell: true, timeout: 60_000 }).status === 0;
  });
}

/** What an installation that gates would gain from being renewed. */
export function installationAdvice(host: HookedHost): string | undefined {
  const tree = readTree(settingsFileOf(host));
  const missing = Object.entries(host.events).filter(([event]) => ownHandlers(tree, host, event).length === 0);
  const remedy = `Run "piexis install ${host.name}".`;
  const lost = [...new Set(missing.map(([, stage]) => OPTIONAL[stage]))].join(", and ");
  if (missing.length > 0) return `With no hook for ${missing.map(([event]) => event).join(", ")}, ${lost}. ${remedy}`;
  if (!canSnapshot() || startsFromSnapshot(host, tree)) return undefined;
  return `The hooks have no start-up snapshot that they can use, so they are slower. ${remedy}`;
}

/** What is wrong with our entries in the user's settings. */
export function installationProblem(host: HookedHost): string | undefined {
  const file = settingsFileOf(host);
  const tree = readTree(file);
  const needed = Object.entries(host.events).filter(([, stage]) => !OPTIONAL[stage]);
  const missing = needed.map(([event]) => event).filter((event) => ownHandlers(tree, host, event).length === 0);
  if (missing.length === needed.length) return `${file} has no Piexis hook.`;
  if (missing.length > 0) return `${file} has no Piexis hook for ${missing.join(", ")}.`;
  const [event = ""] = needed.find(([, stage]) => stage === "call") ?? [];
  const [handler] = ownHandlers(tree, host, event);
  return handler && guardProblem(host, event, handler);
}
