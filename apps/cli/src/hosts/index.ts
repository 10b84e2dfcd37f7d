import { join } from "node:path";
import { oneOf } from "@piexis/commands/usage";
import { homeOf } from "@piexis/shared/disk";
import { claude } from "./claude/index.ts";
import { codex } from "./codex/index.ts";
import { gemini } from "./gemini/index.ts";
import type { HookedHost, Host } from "./host.ts";
import { pi } from "./pi/index.ts";

/** To add a host, write its folder and list it here. */
export const HOSTS: readonly Host[] = [pi, claude, codex, gemini];

export const isHooked = (host: Host): host is HookedHost => "events" in host;
const HOOKED = HOSTS.filter(isHooked);
export const HOOKED_NAMES = HOOKED.map(({ name }) => name);
export const hookedHost = (name: string): HookedHost => oneOf("host", name, HOOKED);

export const configFolderOf = (host: Host): string => host.configFolder(process.env, homeOf(process.env));
export const settingsFileOf = (host: HookedHost): string => join(configFolderOf(host), host.settings.file);

/** Whether this process has a terminal that no agent gave it. */
export const isUsersTerminal = (): boolean =>
  process.stdin.isTTY && process.stdout.isTTY && !HOOKED.some(({ marksWith }) => marksWith && process.env[marksWith]);
