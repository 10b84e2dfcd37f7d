import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { type Fields, fieldsOf } from "@piexis/shared";

const PATIENCE_MS = 60_000;

function recordOf(line: string): Fields {
  try {
    return fieldsOf(JSON.parse(line));
  } catch {
    return {};
  }
}

/** Starts an agent that speaks JSON lines, and gives its reply to the last of the requests. No model is called. */
export async function converse(program: string, args: readonly string[], requests: readonly Fields[]): Promise<Fields> {
  const child = spawn(program, args, { timeout: PATIENCE_MS });
  let complaint = "";
  const ended = new Promise((resolve) => child.on("close", resolve));
  child.on("error", ({ message }) => (complaint = message));
  child.stderr.on("data", (text: Buffer) => (complaint += text.toString()));
  child.stdin.on("error", () => undefined);
  child.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      const record = recordOf(line);
      if (record.id === requests.at(-1)?.id) return record;
    }
  } finally {
    child.stdout.resume();
    child.stdin.end();
    child.kill();
    await ended;
  }
  throw new Error(`${program} gave no answer. ${complaint.trim().split("\n").at(-1)}`.trim());
}
