import { readFileSync } from "node:fs";
import { join } from "node:path";
import { asList, asText, fieldsOf, parseJson } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import { isOwnCommand } from "../../settings/hooks.ts";
import { settingsIn, winningSetting } from "../../settings/read.ts";
import { MANAGED_FILE, projectFolders, settingsFiles } from "./settings.ts";
import { pluginsOf } from "./templates.ts";

export function problemOf(config: string): string | undefined {
  const userFile = join(config, "settings.json");
  if (parseJson(readFileSync(userFile, "utf8")) === undefined)
    return `${userFile} has comments or trailing commas, so Claude Code may skip all of it.`;
  if (settingsIn(MANAGED_FILE).allowManagedHooksOnly === true) return `${MANAGED_FILE} allows only managed hooks.`;
  const disabled = winningSetting(settingsFiles(config), (settings) => settings.disableAllHooks);
  return disabled?.value === true ? `${disabled.file} sets "disableAllHooks".` : undefined;
}

/** The hooks that can change a call's input, and what else each can do. */
const REWRITERS = { PreToolUse: "", PermissionRequest: ", and answer a prompt in your place" };

function otherHooksIn(file: string): string[] {
  const hooks = fieldsOf(settingsIn(file).hooks);
  return Object.entries(REWRITERS).flatMap(([event, more]) => {
    const others = asList(hooks[event])
      .flatMap((group) => asList(fieldsOf(group).hooks).map(fieldsOf))
      .filter(({ command, async: isAsync }) => isAsync !== true && !isOwnCommand(asText(command) ?? "", "claude"));
    return others.length > 0
      ? `Another ${event} hook, in ${file}, can rewrite a call after Piexis has judged it${more}.`
      : [];
  });
}

export function gapsOf(config: string): string[] {
  const files = settingsFiles(config);
  const isEnabled = (id: string) => winningSetting(files, (all) => fieldsOf(all.enabledPlugins)[id])?.value !== false;
  const plugins = pluginsOf({ config, folders: projectFolders() })
    .flatMap(({ id, root }) => (isEnabled(id) ? join(root, "hooks/hooks.json") : []))
    .filter(hasEntry);
  return [
    ...[...files, ...plugins].flatMap(otherHooksIn),
    "Not seen: hooks that a skill or a subagent's file brings, files that you attach with @, and a run with --bare or --safe-mode.",
  ];
}
