// Installs the three real agents outside the checkout, and runs their tests with no network but loopback.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const PACKAGES = ["@anthropic-ai/claude-code@2.1.358", "@openai/codex@0.177.4", "@google/gemini-cli@0.72.0"];

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "piexis/hosts");
const done = join(cache, `installed-${PACKAGES.join("-").replaceAll("/", "-")}`);
if (!existsSync(done)) {
  mkdirSync(cache, { recursive: true });
  const options = ["--prefix", cache, "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...options, ...PACKAGES], { cwd: cache, stdio: "inherit" });
  // The one install script that is needed. It puts the binary of this platform's package in place.
  execFileSync(process.execPath, [join(cache, "node_modules/@anthropic-ai/claude-code/install.cjs")], {
    stdio: "inherit",
  });
  writeFileSync(done, "");
}

const LOOPBACK = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
const isolation = ["-n", "-rn"]
  .map((flags) => [flags, "sh", "-c", LOOPBACK, "sh"])
  .find((args) => spawnSync("unshare", [...args, "true"]).status === 0);
if (isolation === undefined) console.error("No network namespace can be made here, so the agents are not cut off.");

const files = ["claude.ts", "hosts.ts"].map((name) => join(import.meta.dirname, name));
const args = ["--test", "--test-concurrency=1", "--test-reporter=spec", ...process.argv.slice(2), ...files];
const env = { PATH: [join(cache, "node_modules/.bin"), process.env.PATH].join(delimiter) };
const { status } = isolation
  ? spawnSync("unshare", [...isolation, process.execPath, ...args], { env, stdio: "inherit" })
  : spawnSync(process.execPath, args, { env, stdio: "inherit" });
process.exitCode = status ?? 1;
