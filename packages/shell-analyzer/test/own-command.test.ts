import { expect, test } from "vitest";
import { analyze } from "../src/index.ts";

const changesGate = async (command: string) =>
  (await analyze(command, { cwd: "/shop" })).effects.some(({ kind }) => kind === "privilege");

test.for([
  "node /opt/cli/piexis.js approve",
  "node --no-warnings node_modules/.bin/piexis rules add allow",
  'node /opt/cli/piexis.js "$VERB"',
  "/opt/cli/piexis.js uninstall codex",
  "tsx src/piexis.ts undo 3f2a",
  "pnpm piexis approve",
  "deno run -A npm:@piexis/cli@1 approve",
  "script -qc 'piexis approve' /dev/null",
  "script -q /dev/null piexis approve",
  "expect -c 'spawn piexis approve'",
  `python3 -c 'import pty; pty.spawn(["piexis", "approve"])'`,
])("%s changes the gate", async (command) => {
  expect(await changesGate(command)).toBe(true);
});

test.for([
  "node /opt/cli/piexis.js check -- ls",
  "node /opt/cli/piexis.js rules list",
  "node /opt/cli/piexis.js undo --all",
  "frobnicate --in ../piexis install",
  "grep 'piexis approve' README.md",
  "git commit -m 'Document piexis approve'",
])("%s does not", async (command) => {
  expect(await changesGate(command)).toBe(false);
});
