import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { asList, fieldsOf, isWithin } from "@piexis/shared";
import { settingsIn, winningSetting } from "../../settings/read.ts";

const SYSTEM = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";

function isTrusted(config: string, files: readonly string[]): boolean {
  const { env } = process;
  if (env.GEMINI_RESTRICTED_MODE === "true" || env.GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  const checks = winningSetting(files, ({ security }) => fieldsOf(fieldsOf(security).folderTrust).enabled);
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "true" || checks?.value === false) return true;
  const record = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(config, "trustedFolders.json");
  const [, trust] =
    Object.entries(settingsIn(record))
      .toSorted(([one], [other]) => other.length - one.length)
      .find(([path, level]) => {
        const folder = level === "TRUST_PARENT" ? dirname(path) : path;
        return existsSync(folder) && isWithin(process.cwd(), realpathSync(folder));
      }) ?? [];
  return trust === "TRUST_FOLDER" || trust === "TRUST_PARENT";
}

export function problemOf(config: string): string | undefined {
  const userFile = join(config, "settings.json");
  const system = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(SYSTEM, "settings.json");
  if (!isTrusted(config, [userFile, system]))
    return "Gemini CLI does not trust this folder, and runs no hooks in it. Trust it with /permissions.";
  const files = [userFile, join(process.cwd(), ".gemini/settings.json"), system];
  const enabled = winningSetting(files, ({ hooksConfig }) => fieldsOf(hooksConfig).enabled);
  if (enabled?.value === false) return `${enabled.file} turns "hooksConfig.enabled" off.`;
  const disabling = files.find((file) =>
    asList(fieldsOf(settingsIn(file).hooksConfig).disabled).some((name) => /piexis/.test(String(name))),
  );
  return disabling && `${disabling} lists the hook under "hooksConfig.disabled".`;
}
