import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { promisify } from "node:util";
import { createFixture, type Machine, writeTree } from "@piexis/testing";
import { converse } from "../../src/doctor/converse.ts";
import { breakHooks, has, piexis } from "./machine.ts";
import { startModel, type Use } from "./model.ts";

const CODEX_CONFIG = `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.apps = false

[model_providers.mock]
name = "mock"
base_url = "http://127.0.0.1:1/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
`;

const GEMINI_SETTINGS = `{
  // Nothing may leave the machine.
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
  "privacy": { "usageStatisticsEnabled": false },
  "telemetry": { "enabled": false }
}
`;

function installed(t: TestContext, host: "codex" | "gemini"): Machine {
  const machine = createFixture();
  t.after(machine.remove);
  writeTree(machine.home, { ".codex/config.toml": CODEX_CONFIG, ".gemini/settings.json": GEMINI_SETTINGS });
  assert.equal(piexis(machine, "install", host).status, 0);
  return machine;
}

/** Runs an agent to its end, and gives all that it told the model last. */
async function drive(machine: Machine, host: "codex" | "gemini", uses: readonly Use[], more: string[] = []) {
  const model = await startModel(uses);
  const keys = { MOCK_KEY: "dummy", GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: model.url };
  const env = { ...machine.env, ...keys, GEMINI_CLI_NO_RELAUNCH: "true" };
  const args = {
    codex: ["exec", "-c", `model_providers.mock.base_url="${model.url}/v1"`, "-s", "danger-full-access", ...more],
    gemini: ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", ...more, "-p"],
  }[host];
  try {
    const running = promisify(execFile)(host, [...args, "Tidy up."], { cwd: machine.project, env, timeout: 120_000 });
    running.child.stdin?.end();
    await running;
    return model.requests.at(-1) ?? "";
  } finally {
    model.close();
  }
}

/** Records what a user's review in Codex's /hooks records. */
async function trustCodexHooks({ home, project }: Machine): Promise<void> {
  const { result } = await converse(
    "env",
    [`HOME=${home}`, "codex", "app-server"],
    [
      { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
      { id: 2, method: "hooks/list", params: { cwds: [project] } },
    ],
  );
  const { data } = result as { data: { hooks: { key: string; currentHash: string }[] }[] };
  for (const { key, currentHash } of data.flatMap(({ hooks }) => hooks))
    appendFileSync(join(home, ".codex/config.toml"), `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
}

const trustGeminiFolder = ({ home, project }: Machine) =>
  writeTree(home, { ".gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }) });

const codexShell = (cmd: string, more = {}): Use => ["exec_command", { cmd, ...more }];
const geminiShell = (command: string, more = {}): Use => ["run_shell_command", { command, ...more }];
const patch = (...lines: string[]) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

await test("Codex skips hooks until they are trusted, and doctor says so", async (t) => {
  const machine = installed(t, "codex");
  const before = piexis(machine, "doctor", "codex");
  assert.match(before.stdout, /not gated .*does not trust/);
  assert.equal(before.status, 1);
  await drive(machine, "codex", [codexShell("touch .envrc")]);
  assert.ok(has(machine, ".envrc"));

  await trustCodexHooks(machine);
  assert.match(piexis(machine, "doctor", "codex").stdout, /^codex +gated/);
  await drive(machine, "codex", [codexShell("touch src/.envrc")]);
  assert.ok(!has(machine, "src/.envrc"));
});

await test("Codex runs a harmless command and is stopped from a floor command", async (t) => {
  const machine = installed(t, "codex");
  await trustCodexHooks(machine);
  const told = await drive(machine, "codex", [
    codexShell("touch marker"),
    codexShell("git reset --hard"),
    codexShell("rm -r notes"),
    codexShell("touch marker", { workdir: join(machine.home, "Documents") }),
    codexShell("sh", { tty: true }),
  ]);
  assert.ok(has(machine, "marker"));
  assert.match(readFileSync(join(machine.project, "src/wip.ts"), "utf8"), /nowhere else/);
  assert.ok(has(machine, "notes/ideas.md"));
  assert.ok(!existsSync(join(machine.home, "Documents/marker")));
  assert.match(told, /Piexis: Permission denied.*notes\/ideas\.md.*piexis approve/);
  assert.match(told, /opens a prompt/);
});

await test("Codex's patches are judged once, and what they create is the agent's own", async (t) => {
  const machine = installed(t, "codex");
  await trustCodexHooks(machine);
  await drive(machine, "codex", [
    ["apply_patch", patch("*** Add File: drafts/a.md", "+A", "*** Add File: kept.md", "+K")],
    codexShell(`cd drafts && apply_patch <<'EOF'\n${patch("*** Add File: b.md", "+B")}\nEOF\n`),
    codexShell("cp drafts/b.md copy.md"),
    codexShell("rm -r drafts"),
    ["apply_patch", patch("*** Delete File: notes/ideas.md")],
    codexShell(`apply_patch <<'EOF'\n${patch("*** Add File: .envrc", "+x")}\nEOF`),
  ]);
  assert.deepEqual(
    ["kept.md", "copy.md", "drafts", "notes/ideas.md", ".envrc"].filter((path) => has(machine, path)),
    ["kept.md", "copy.md", "notes/ideas.md"],
  );
  assert.equal(piexis(machine, "log", "--json").stdout.match(/"tool":"apply_patch"/g)?.length, 4);
});

await test("Codex runs nothing when the hook is broken", async (t) => {
  const machine = installed(t, "codex");
  breakHooks(machine, ".codex/hooks.json");
  await trustCodexHooks(machine);
  assert.match(await drive(machine, "codex", [codexShell("touch marker")]), /touch marker/);
  assert.ok(!has(machine, "marker"));
  assert.match(piexis(machine, "doctor", "codex").stdout, /not gated .*does not work/);
});

await test("Gemini CLI runs a harmless command and is stopped from a floor command", async (t) => {
  const machine = installed(t, "gemini");
  assert.match(piexis(machine, "doctor", "gemini").stdout, /not gated .*does not trust/);
  trustGeminiFolder(machine);
  assert.match(piexis(machine, "doctor", "gemini").stdout, /^gemini +gated/);
  const told = await drive(machine, "gemini", [
    geminiShell("touch marker"),
    geminiShell("git reset --hard"),
    geminiShell("rm -r ../notes", { dir_path: "src" }),
    ["write_file", { file_path: "%2Eenvrc", content: "x" }],
    ["write_file", { file_path: "drafts/a.md", content: "A" }],
    geminiShell("cp drafts/a.md copy.md"),
    geminiShell("rm -r drafts"),
  ]);
  assert.deepEqual(
    ["marker", "copy.md", "drafts", "notes/ideas.md", ".envrc"].filter((path) => has(machine, path)),
    ["marker", "copy.md", "notes/ideas.md"],
  );
  assert.match(readFileSync(join(machine.project, "src/wip.ts"), "utf8"), /nowhere else/);
  assert.match(told, /Piexis: Permission denied.*notes\/ideas\.md.*piexis approve/);
});

await test("Gemini CLI runs nothing when the hook is broken", async (t) => {
  const machine = installed(t, "gemini");
  trustGeminiFolder(machine);
  breakHooks(machine, ".gemini/settings.json");
  assert.match(await drive(machine, "gemini", [geminiShell("touch marker")]), /piexis doctor/);
  assert.ok(!has(machine, "marker"));
});

for (const host of ["codex", "gemini"] as const)
  await test(`${host} tells its model no key that a program prints`, async (t) => {
    const machine = installed(t, host);
    await (host === "codex" ? trustCodexHooks(machine) : trustGeminiFolder(machine));
    const key = "9f3c7a1e5b2d48c6a0e7f1b3d5c9a2e4";
    writeTree(machine.project, { ".env": `SHOP_API_KEY=${key}\n`, "out.log": `key ${key}\n` });
    const commands = ["cat out.log", "cat out.log; exit 3"];
    const told = await drive(
      machine,
      host,
      commands.map((text) => (host === "codex" ? codexShell : geminiShell)(text)),
    );
    assert.equal(told.split("key [piexis-masked SHOP_API_KEY]").length, 3);
    assert.ok(!told.includes(key));
  });
