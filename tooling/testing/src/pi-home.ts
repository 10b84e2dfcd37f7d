import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Provider } from "./pi-provider.ts";

/** The repository's root, which is a Pi package. */
export const REPOSITORY = resolve(import.meta.dirname, "../../..");
export const PI_CLI = join(REPOSITORY, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");

// Pi's loader and Node both cache compiled code in `$TMPDIR`, keyed by content. Filling those caches takes seconds, so
// all homes share them.
const COMPILE_CACHE = join(REPOSITORY, "node_modules/.cache/jiti-tests");
const NODE_CACHE = join(REPOSITORY, "node_modules/.cache/node-tests");

const SETTINGS = {
  defaultProvider: "scripted",
  defaultModel: "agent",
  enableInstallTelemetry: false,
  enableAnalytics: false,
  retry: { enabled: false },
};

export interface PiHome {
  readonly home: string;
  readonly agentDir: string;
  /** Only `PATH` is inherited, so the caller's keys and proxies never reach Pi. */
  readonly env: Readonly<Record<string, string>>;
}

/** Makes, or reuses, a home folder and Pi's agent folder under `root`. `settings` are merged into the user's. */
export function prepareHome(root: string, options: { provider?: Provider; settings?: object } = {}): PiHome {
  const [home, agentDir, temp] = [resolve(root, "home"), resolve(root, "agent"), resolve(root, "tmp")];
  for (const folder of [home, agentDir, temp, COMPILE_CACHE]) mkdirSync(folder, { recursive: true });
  if (!existsSync(join(temp, "jiti"))) symlinkSync(COMPILE_CACHE, join(temp, "jiti"));

  const settingsFile = join(agentDir, "settings.json");
  const saved = existsSync(settingsFile) ? (JSON.parse(readFileSync(settingsFile, "utf8")) as object) : {};
  writeFileSync(settingsFile, JSON.stringify({ ...SETTINGS, ...saved, ...options.settings }));

  if (options.provider) {
    const { baseUrl, modelIds } = options.provider;
    const models = modelIds.map((id) => ({ id, cost: { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 } }));
    const scripted = { baseUrl, api: "openai-completions", apiKey: "unused", models };
    writeFileSync(join(agentDir, "models.json"), JSON.stringify({ providers: { scripted } }));
  }
  const env = {
    PATH: process.env.PATH ?? "",
    HOME: home,
    TMPDIR: temp,
    NODE_COMPILE_CACHE: NODE_CACHE,
    PI_CODING_AGENT_DIR: agentDir,
    PI_OFFLINE: "1",
    PI_SKIP_VERSION_CHECK: "1",
    PI_TELEMETRY: "0",
  };
  return { home, agentDir, env };
}
