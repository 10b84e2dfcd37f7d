import { fieldsOf } from "@piexis/shared";
import { claude as host } from "../hosts/claude.ts";
import { type Format, listOf, requireText } from "./format.ts";

export const claude: Format = {
  host: "claude",
  markers: ['"tool_use"'],
  owns: ({ type, message }) => type === "assistant" && message !== undefined,
  folderOf: ({ cwd }) => cwd,
  folders: host.folders,
  callsOf(entry, origin) {
    // A subagent's calls are echoed in `progress` entries, but have a transcript of their own.
    if (entry.type !== "assistant") return [];
    const message = fieldsOf(entry.message);
    return listOf(message.content)
      .filter(({ type }) => type === "tool_use")
      .map(({ id, name, input }) => ({
        id: JSON.stringify([message.id, requireText(id)]),
        call: host.toCall(requireText(name), fieldsOf(input), origin),
      }));
  },
};
