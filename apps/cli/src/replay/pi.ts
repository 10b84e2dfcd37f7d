import { fieldsOf } from "@piexis/shared";
import { type Format, listOf, requireText } from "./format.ts";

export const pi: Format = {
  host: "pi",
  markers: ['"session"', '"toolCall"', '"nestedCalls"'],
  owns: ({ type, message }) => type === "session" || (type === "message" && message !== undefined),
  folderOf: ({ type, cwd }) => (type === "session" ? cwd : undefined),
  callsOf(entry, { cwd }) {
    if (entry.type !== "message") return [];
    const { role, content, nestedCalls } = fieldsOf(entry.message);
    // The calls that a script made are recorded with its result, the large ones without their arguments.
    const calls =
      role === "assistant"
        ? listOf(content).filter(({ type }) => type === "toolCall")
        : listOf(fieldsOf(nestedCalls).calls).filter((call) => call.arguments !== undefined);
    return calls.map((call, index) => ({
      // Some providers number their calls from zero in each session.
      id: JSON.stringify([entry.timestamp, index, call.id]),
      call: { tool: requireText(call.name), input: call.arguments, cwd },
    }));
  },
};
