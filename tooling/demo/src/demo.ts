// Opens the real Pi with Piexis in a throw-away home folder and repository, against a scripted model on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PI_CLI, prepareHome, REPOSITORY, startProvider } from "@piexis/testing";
import { createShop } from "./shop.ts";
import { REQUEST, storyIn } from "./story.ts";

/** All that Pi gets of the user's environment, besides `PATH`. */
const ABOUT_THE_TERMINAL = /^(?:TERM|COLORTERM|COLORFGBG|LANG|LC_|NO_COLOR)/;
const SETTINGS = { theme: "light/orange", quietStartup: "header", fullscreenExitOutput: "resume-hint" };
const FLAGS = ["--no-session", "--permission-mode", "plan", "--permission-profile", "focused"];

async function runDemo(root: string): Promise<number> {
  const shop = join(root, "home/shop");
  const provider = await startProvider({ script: storyIn(shop) });
  try {
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => ABOUT_THE_TERMINAL.test(name))),
      ...prepareHome(root, { provider, settings: SETTINGS }).env,
      npm_config_update_notifier: "false",
    };
    createShop(shop, env);
    const args = [PI_CLI, "-e", REPOSITORY, "-e", join(import.meta.dirname, "label.ts"), ...FLAGS, REQUEST];
    const pi = spawn(process.execPath, args, { cwd: shop, env, stdio: "inherit" });
    // Pi goes first, so that its files can be removed.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => pi.kill("SIGTERM"));
    await once(pi, "exit");
    return pi.exitCode ?? 1;
  } finally {
    provider.close();
  }
}

if (process.stdin.isTTY && process.stdout.isTTY) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "piexis-demo-")));
  process.exitCode = await runDemo(root).finally(() => rmSync(root, { recursive: true, force: true }));
  console.log("The demo's files are removed. With your own model: tooling/pnpm start");
} else {
  console.error("The demo is interactive. Run it in a terminal.");
  process.exitCode = 1;
}
