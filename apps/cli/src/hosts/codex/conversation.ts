import { asText, type Fields, fieldsOf } from "@piexis/shared";
import { promptIntent } from "../events.ts";
import type { Turn } from "../host.ts";

export function turnsOf({ type, payload }: Fields): Turn[] {
  const { type: kind, message } = fieldsOf(payload);
  const text = asText(message);
  if (type !== "event_msg" || text === undefined) return [];
  if (kind === "agent_message") return [{ type: "reply", text }];
  return kind === "user_message" ? promptIntent({ prompt: text }, false) : [];
}
