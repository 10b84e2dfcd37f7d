import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { findWorkspace, homeOf } from "@piexis/core";
import { type Fields, fieldsOf, isWithin } from "@piexis/shared";
import { geminiFolder } from "../hosts/gemini.ts";
import { converse } from "./converse.ts";
import { readSettings } from "./installed.ts";

// Each function says why an agent, started in the current directory, would not run a gate that is installed.

const IS_MAC = process.platform === "darwin";
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The value that wins, and its file. Later files outrank earlier ones. */
const settingIn = (files: readonly string[], pick: (settings: Fields) => unknown) =>
  files.map((file) => ({ file, value: pick(readSettings(file)) })).findLast(({ value }) => value !== undefined);

function isPlainJson(file: string): boolean {
  try {
    JSON.parse(readFileSync(file, "utf8").trimStart());
    return true;
  } catch {
    return false;
  }
}

export function claudeProblem(userFile: string): string | undefined {
  if (!isPlainJson(userFile)) return `${userFile} has comments or trailing commas, so Claude Code may skip all of it.`;
  const managed = join(
    IS_MAC ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code",
    "managed-settings.json",
  );
  if (readSettings(managed).allowManagedHooksOnly === true) return `${managed} allows only managed hooks.`;
  const project = [findWorkspace(process.cwd()), process.cwd()].flatMap((folder) =>
    ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name)),
  );
  const disabled = settingIn([userFile, ...project, managed], (settings) => settings.disableAllHooks);
  return disabled?.value === true ? `${disabled.file} sets "disableAllHooks".` : undefined;
}

/** Only Codex can say whether it trusts a hook. */
export async function codexProblem(): Promise<string | undefined> {
  const { result, error } = await converse(
    "codex",
    ["app-server"],
    [
      { id: 1, method: "initialize", params: { clientInfo: { name: "piexis", version: "1" } } },
      { method: "initialized" },
      { id: 2, method: "hooks/list", params: { cwds: [process.cwd()] } },
    ],
  );
  if (error) return `Codex could not list its hooks: ${JSON.stringify(fieldsOf(error).message)}.`;
  const { hooks, warnings } = fieldsOf(listOf(fieldsOf(result).data)[0]);
  const own = listOf(hooks)
    .map(fieldsOf)
    .filter(({ command }) => /piexis.* hook codex/.test(String(command)));
  if (!own.some(({ eventName }) => eventName === "preToolUse"))
    return ["Codex does not load the hook.", ...listOf(warnings)].join(" ");
  if (own.some(({ trustStatus }) => trustStatus !== "trusted" && trustStatus !== "managed"))
    return "Codex does not trust the hooks, and skips them without a word. Start it, open /hooks and trust them.";
  return own.some(({ enabled }) => enabled === false)
    ? "A hook is switched off. Turn it on in Codex's /hooks."
    : undefined;
}

function isTrustedByGemini(files: readonly string[]): boolean {
  const { env } = process;
  if (env.GEMINI_RESTRICTED_MODE === "true" || env.GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  const checks = settingIn(files, ({ security }) => fieldsOf(fieldsOf(security).folderTrust).enabled);
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "true" || checks?.value === false) return true;
  const record = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(geminiFolder(env, homeOf(env)), "trustedFolders.json");
  const [, trust] =
    Object.entries(readSettings(record))
      .toSorted(([one], [other]) => other.length - one.length)
      .find(([path, level]) => {
        const folder = level === "TRUST_PARENT" ? dirname(path) : path;
        return existsSync(folder) && isWithin(process.cwd(), realpathSync(folder));
      }) ?? [];
  return trust === "TRUST_FOLDER" || trust === "TRUST_PARENT";
}

export function geminiProblem(userFile: string): string | undefined {
  const system =
    process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ||
    join(IS_MAC ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli", "settings.json");
  if (!isTrustedByGemini([userFile, system]))
    return "Gemini CLI does not trust this folder, and runs no hooks in it. Trust it with /permissions.";
  const files = [userFile, join(process.cwd(), ".gemini/settings.json"), system];
  const enabled = settingIn(files, ({ hooksConfig }) => fieldsOf(hooksConfig).enabled);
  if (enabled?.value === false) return `${enabled.file} turns "hooksConfig.enabled" off.`;
  const disabling = files.find((file) =>
    listOf(fieldsOf(readSettings(file).hooksConfig).disabled).some((name) => /piexis/.test(String(name))),
  );
  return disabling && `${disabling} lists the hook under "hooksConfig.disabled".`;
}

/** Pi says nothing of a package that has vanished or is filtered out, so we ask it what it has loaded. */
export async function piProblem(): Promise<string | undefined> {
  const { data } = await converse(
    "pi",
    ["--mode", "rpc", "--no-session", "--offline"],
    [{ id: "1", type: "get_commands" }],
  );
  const isLoaded = listOf(fieldsOf(data).commands)
    .map(fieldsOf)
    .some(({ name, source }) => name === "piexis-init" && source === "extension");
  return isLoaded
    ? undefined
    : 'Pi does not load Piexis here. See "pi list" for whether it is installed, and "pi config" for whether it is filtered out.';
}
