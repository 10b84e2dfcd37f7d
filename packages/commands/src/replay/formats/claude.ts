import { join } from "node:path";
import { claudeCall, claudeFolderOf, claudeFolders } from "@piexis/core/hosts/claude";
import { asList, fieldsOf } from "@piexis/shared";
import { type Format, requireText } from "./format.ts";

export const claude: Format = {
  name: "claude",
  title: "Claude Code",
  configFolder: claudeFolderOf,
  folders: claudeFolders,
  places: (config) => [join(config, "projects")],
  markers: ['"tool_use"'],
  owns: ({ type, message }) => type === "assistant" && message !== undefined,
  folderOf: ({ cwd }) => cwd,
  callsOf(entry, origin) {
    // A subagent's calls are echoed in `progress` entries, but have a transcript of their own.
    if (entry.type !== "assistant") return [];
    const message = fieldsOf(entry.message);
    return asList(message.content)
      .map(fieldsOf)
      .filter(({ type }) => type === "tool_use")
      .map(({ id, name, input }) => ({
        id: JSON.stringify([message.id, requireText(id)]),
        call: claudeCall(requireText(name), fieldsOf(input), origin),
      }));
  },
};
