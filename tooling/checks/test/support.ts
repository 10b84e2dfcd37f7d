import { execFile } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createFixture, type Machine, PI_CLI, type PiOptions, prepareHome, REPOSITORY, runPi } from "@piexis/testing";
import { onTestFinished } from "vitest";

type Env = Readonly<Record<string, string | undefined>>;

/** The caller's own environment, which knows how to reach the registry, less what describes the running script. */
export const OWN_ENV: Env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(?:npm_(?!config_(?:registry|.*proxy|ca.*)$)|pnpm_config_verify|GIT_(?!SSL)|NODE_PATH$|NODE_ENV$)/.test(
          name,
        ),
    ),
  ),
  npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), ".npmrc"),
  npm_config_cache: process.env.npm_config_cache ?? join(homedir(), ".npm"),
};

/** Gives the standard output. Rejects, with all that the program said, unless it exits with 0. */
export async function run(
  [program, ...args]: readonly [string, ...string[]],
  { cwd, env = OWN_ENV, input }: { cwd: string; env?: Env; input?: string },
): Promise<string> {
  const running = promisify(execFile)(program, args, { cwd, env });
  running.child.stdin?.on("error", () => {}).end(input);
  const { stdout } = await running.catch((error: Error & { stdout: string }) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout;
}

/** Commits the checkout as it stands, less what is ignored, to a new bare repository. */
export async function snapshot(bare: string, { env }: Machine): Promise<void> {
  await run(["git", "init", "-q", "--bare", "-b", "main", bare], { cwd: REPOSITORY, env });
  for (const args of [["add", "--all"], ["commit", "-qm", "Snapshot"], ["repack", "-adq"], ["update-server-info"]])
    await run(["git", "--git-dir", bare, "--work-tree", REPOSITORY, ...args], { cwd: REPOSITORY, env });
}

/** Serves a bare repository on loopback until the test ends, and gives its URL. */
export async function serveRepository(bare: string): Promise<string> {
  const base = "/owner/piexis.git";
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    createReadStream(join(bare, pathname.slice(base.length)))
      .on("error", () => response.writeHead(404).end())
      .pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`;
}

/** Serves a reviewer that allows everything, in OpenAI's and Anthropic's protocols, until the test ends. */
export async function serveReviewer() {
  const paths: (string | undefined)[] = [];
  const text = JSON.stringify({ verdict: "allow", category: "data-egress", evidence: ["u1"], reason: "Asked for." });
  const choices = [{ finish_reason: "stop", message: { role: "assistant", content: text } }];
  const server = createServer((request, response) => {
    paths.push(request.url);
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices, stop_reason: "end_turn", content: [{ type: "text", text }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, paths };
}

/** A throw-away user with a project and a Pi that has no extension yet. */
export function newUser() {
  const machine = createFixture();
  onTestFinished(machine.remove);
  const { project: cwd, env } = machine;
  const root = join(machine.root, "pi");
  return {
    ...machine,
    has: (path: string) => existsSync(join(cwd, path)),
    piInstall: (source: string) =>
      run([process.execPath, PI_CLI, "install", source], { cwd, env: { ...OWN_ENV, ...prepareHome(root).env } }),
    pi: (options: Partial<PiOptions>) => runPi({ cwd, root, env, extensions: [], ...options }),
  };
}

/** The versions from whose source Piexis's descriptions were written. */
const PI_PACKAGES = {
  "@aliou/pi-processes": "0.12.0",
  "@juicesharp/rpiv-advisor": "2.11.0",
  "@juicesharp/rpiv-ask-user-question": "2.11.0",
  "@juicesharp/rpiv-todo": "2.11.0",
  "@juicesharp/rpiv-web-tools": "2.11.0",
  "pi-lens": "3.8.73",
  "pi-mcp-adapter": "2.36.0",
  "pi-subagents": "0.88.1",
  "pi-web-access": "0.48.0",
};
export type PiPackage = keyof typeof PI_PACKAGES;

/** Installs Pi packages from the registry into a folder, as Pi does, but without running their scripts. */
export async function installPiPackages(
  folder: string,
  names = Object.keys(PI_PACKAGES) as PiPackage[],
): Promise<void> {
  const options = ["--ignore-scripts", "--legacy-peer-deps", "--omit=optional", "--no-audit", "--no-fund"];
  const specs = names.map((name) => `${name}@${PI_PACKAGES[name]}`);
  await run(["npm", "install", "--prefix", folder, "--prefer-offline", ...options, ...specs], { cwd: REPOSITORY });
}

/** Gives a user the packages in that folder, as `pi install npm:NAME` would. The result is for Pi's settings. */
export function withPackages({ root }: Machine, folder: string, ...names: PiPackage[]) {
  mkdirSync(join(root, "pi/agent"), { recursive: true });
  symlinkSync(folder, join(root, "pi/agent/npm"));
  return { packages: names.map((name) => `npm:${name}`) };
}
