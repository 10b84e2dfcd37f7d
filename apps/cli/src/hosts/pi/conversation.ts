import { asList, asText, type Fields, fieldsOf } from "@piexis/shared";
import type { Turn } from "../host.ts";

export function turnsOf({ type, message }: Fields): Turn[] {
  const { role, content } = fieldsOf(message);
  const text =
    asText(content) ??
    asList(content)
      .flatMap((part) => asText(fieldsOf(part).text) ?? [])
      .join("\n");
  if (type !== "message" || text === "") return [];
  if (role === "assistant") return [{ type: "reply", text }];
  return role === "user" ? [{ type: "user-message", text }] : [];
}
