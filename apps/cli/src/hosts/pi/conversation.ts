import { type Fields, fieldsOf } from "@piexis/shared";
import { textIn } from "../events.ts";
import type { Turn } from "../host.ts";

export function turnsOf({ type, message }: Fields): Turn[] {
  const { role, content } = fieldsOf(message);
  const text = textIn(content);
  if (type !== "message" || text === "") return [];
  if (role === "assistant") return [{ type: "reply", text }];
  return role === "user" ? [{ type: "user-message", text }] : [];
}
