import { join } from "node:path";
import { piCall } from "@piexis/core/hosts/pi";
import { asList, asText, expandHome, fieldsOf, parseJson } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";
import { requireText } from "../../replay/fields.ts";
import type { Format } from "../host.ts";

/** Pi's `sessionDir` setting. A relative one differs from project to project. */
function sessionDirIn(config: string): string | undefined {
  const { sessionDir } = fieldsOf(parseJson(readSettings(join(config, "settings.json"))));
  return asText(sessionDir)?.match(/^[~/].*/s)?.[0];
}

export const format: Format = {
  places(config, env, home) {
    const chosen = env.PI_CODING_AGENT_SESSION_DIR || sessionDirIn(config);
    return [join(config, "sessions"), ...(chosen ? [expandHome(chosen, home)] : [])];
  },
  markers: ['"session"', '"toolCall"', '"nestedCalls"'],
  owns: ({ type, message }) => type === "session" || (type === "message" && message !== undefined),
  folderOf: ({ type, cwd }) => (type === "session" ? cwd : undefined),
  callsOf(entry, { cwd }) {
    if (entry.type !== "message") return [];
    const { role, content, nestedCalls } = fieldsOf(entry.message);
    // The calls that a script made are recorded with its result, the large ones without their arguments.
    const calls =
      role === "assistant"
        ? asList(content)
            .map(fieldsOf)
            .filter(({ type }) => type === "toolCall")
        : asList(fieldsOf(nestedCalls).calls)
            .map(fieldsOf)
            .filter((call) => call.arguments !== undefined);
    return calls.map((call, index) => ({
      // Some providers number their calls from zero in each session.
      id: JSON.stringify([entry.timestamp, index, call.id]),
      call: piCall({ tool: requireText(call.name), input: call.arguments, cwd }),
    }));
  },
};
