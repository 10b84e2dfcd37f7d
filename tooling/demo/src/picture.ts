// Runs the demo in tmux, and draws the screen with its dialog into docs/dialog.svg, or into the file given.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasTmux, openTerminal, REPOSITORY } from "@piexis/testing";
import { svgOf } from "./svg.ts";

const SIZE = { columns: 80, rows: 24 };
const TITLE = "Piexis asks before rm -rf deletes two files that exist nowhere else, and names them";

if (!hasTmux()) throw new Error("The picture is captured with tmux, which is not installed.");
const file = process.argv[2] ?? join(REPOSITORY, "docs/dialog.svg");
const command = [process.execPath, join(import.meta.dirname, "demo.ts")];
const terminal = await openTerminal({ command, cwd: REPOSITORY, env: { PATH: process.env.PATH ?? "" }, ...SIZE });
try {
  await terminal.waitFor("Carry out this plan?", "Enter confirm");
  await terminal.press("2");
  await terminal.waitFor("Dangerous", "Enter confirm");
  writeFileSync(file, svgOf(await terminal.tmux("capture-pane", "-p", "-e", "-N"), SIZE.columns, TITLE));
} finally {
  await terminal.close();
}
