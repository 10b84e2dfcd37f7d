import type { Frontend } from "@piexis/commands/frontend";
import { localGate, localProject } from "./local-gate.ts";
import { print } from "./terminal.ts";

const CLEAR_LINE = "\r\u001b[K";

/** For the commands that Pi has too. */
export const terminal: Frontend = {
  program: "piexis",
  cwd() {
    // It explains a directory that is gone.
    localProject();
    return process.cwd();
  },
  gate: localGate,
  files: () => localGate({ profile: "standard" }),
  print,
  warn: (line) => console.error(`piexis: ${line}`),
  progress(line = "") {
    if (process.stderr.isTTY && process.env.TERM !== "dumb") process.stderr.write(`${CLEAR_LINE}${line}`);
  },
  input: () => process.stdin,
};
