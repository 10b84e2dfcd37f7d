import { join } from "node:path";
import type { ToolCall } from "@piexis/core";
import { packageOf, packageWith, piCall, piFolderOf } from "@piexis/core/hosts/pi";
import { asList, asText, BUILT_IN_TOOLS, expandHome, fieldsOf, parseJson } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";
import { type Format, requireText } from "./format.ts";

const settingsIn = (config: string) => fieldsOf(parseJson(readSettings(join(config, "settings.json"))));

/** Pi's `sessionDir` setting. A relative one differs from project to project. */
function sessionDirIn(config: string): string | undefined {
  const { sessionDir } = settingsIn(config);
  return asText(sessionDir)?.match(/^[~/].*/s)?.[0];
}

const packagesIn = (config: string) =>
  asList(settingsIn(config).packages).flatMap((entry) => {
    const source = asText(entry) ?? asText(fieldsOf(entry).source) ?? "";
    return packageOf({ origin: "package", scope: "user", source }) ?? [];
  });

/** A transcript does not say whose tool was called. If a package that the user has now registers one of its name, it was that. */
async function withOwner(call: ToolCall, home: string): Promise<ToolCall> {
  const owner = await packageWith(call.tool, packagesIn(piFolderOf(process.env, home)));
  return piCall(owner === undefined ? call : { ...call, about: { kind: "foreign", owner, package: owner } });
}

export const pi: Format = {
  name: "pi",
  title: "Pi",
  configFolder: piFolderOf,
  places(config, env, home) {
    const chosen = env.PI_CODING_AGENT_SESSION_DIR || sessionDirIn(config);
    return [join(config, "sessions"), ...(chosen ? [expandHome(chosen, home)] : [])];
  },
  markers: ['"session"', '"toolCall"', '"nestedCalls"'],
  owns: ({ type, message }) => type === "session" || (type === "message" && message !== undefined),
  folderOf: ({ type, cwd }) => (type === "session" ? cwd : undefined),
  callsOf(entry, { cwd, home }) {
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
    return calls.map(({ id, name, arguments: input }, index) => {
      const call = { tool: requireText(name), input, cwd };
      return {
        // Some providers number their calls from zero in each session.
        id: JSON.stringify([entry.timestamp, index, id]),
        call: BUILT_IN_TOOLS.includes(call.tool) ? piCall(call) : withOwner(call, home),
      };
    });
  },
};
