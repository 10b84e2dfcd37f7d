import { spawn } from "node:child_process";
import { type Fields, fieldsOf, linesOf, parseJson } from "@piexis/shared";

const PATIENCE_MS = 60_000;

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
    for await (const lines of linesOf(child.stdout.iterator({ destroyOnReturn: false }))) {
      const reply = lines.map((line) => fieldsOf(parseJson(line))).find(({ id }) => id === requests.at(-1)?.id);
      if (reply) return reply;
    }
  } finally {
    child.stdout.resume();
    child.stdin.end();
    child.kill();
    await ended;
  }
  throw new Error(`${program} gave no answer. ${complaint.trim().split("\n").at(-1)}`.trim());
}
