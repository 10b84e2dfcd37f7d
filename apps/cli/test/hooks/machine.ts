import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { createFixture, type Machine, writeTree } from "@piexis/testing";
import { onTestFinished } from "vitest";

export const PROGRAM = resolve(import.meta.dirname, "../../dist/piexis.js");

export type HostName = "claude" | "codex" | "gemini";

export function fixture(): Machine {
  const machine = createFixture();
  onTestFinished(machine.remove);
  return machine;
}

/** Runs a program on the machine. With no `input`, its standard input stays open. */
export async function start({ project, env }: Machine, [program = "", ...args]: string[], input: string | undefined) {
  const child = spawn(program, args, { cwd: project, env });
  child.stdin.on("error", () => undefined);
  if (input !== undefined) child.stdin.end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code: child.exitCode };
}

export const piexis = (machine: Machine, args: string[], input = "") =>
  start(machine, [process.execPath, PROGRAM, ...args], input);

/** Sends one event to a hook process, which must answer. */
export async function send(machine: Machine, host: HostName, event: object) {
  const input = JSON.stringify({ session_id: "s1", cwd: machine.project, ...event });
  const { stdout, stderr, code } = await piexis(machine, ["hook", host], input);
  if (code !== 0) throw new Error(stderr);
  const verdict = /"(?:permissionDecision|decision)":"(\w+)"/.exec(stdout)?.[1] ?? "pass";
  return { verdict, stdout, json: stdout === "" ? undefined : (JSON.parse(stdout) as unknown) };
}

export const toolUse = (host: HostName, tool_name: string, tool_input: object, more: object = {}) => ({
  hook_event_name: host === "gemini" ? "BeforeTool" : "PreToolUse",
  tool_name,
  tool_input,
  ...more,
});

export const shell = (host: HostName, command: string, more: object = {}) =>
  toolUse(host, host === "gemini" ? "run_shell_command" : "Bash", { command }, more);

export const prompt = (said: string, more: object = {}) => ({
  hook_event_name: "UserPromptSubmit",
  prompt: said,
  ...more,
});

export const patch = (...lines: string[]) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

/** A reviewer on loopback that allows everything, once `meanwhile` is done. */
export async function reviewed(meanwhile?: (machine: Machine) => Promise<unknown>) {
  const machine = fixture();
  const seen: string[] = [];
  const content = JSON.stringify({
    verdict: "allow",
    category: "ordinary-development",
    evidence: ["u1"],
    reason: "Asked.",
  });
  const server = createServer((request, response) => {
    void text(request).then(async (body) => {
      seen.push(body);
      await meanwhile?.(machine);
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ choices: [{ finish_reason: "stop", message: { role: "assistant", content } }] }));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const configure = (more: object) =>
    writeTree(machine.home, {
      ".piexis/config.json": JSON.stringify({ classifier: { provider: "local", model: "judge", baseUrl }, ...more }),
    });
  configure({});
  return { machine, seen, configure };
}

/** Types into the command on a real terminal. */
export function onTerminal(machine: Machine, words: string[], typed: string) {
  const command = [process.execPath, PROGRAM, ...words];
  const args =
    process.platform === "linux"
      ? ["-qec", command.map((word) => `'${word}'`).join(" "), "/dev/null"]
      : ["-q", "/dev/null", ...command];
  return start(machine, ["sh", "-c", 'cat | script "$@"', "sh", ...args], typed);
}
