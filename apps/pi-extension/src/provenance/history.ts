import type { SessionEntry, SessionMessageEntry } from "@earendil-works/pi-coding-agent";
import type { HistoryItem, IntentEvent, Provenance } from "@piexis/core";
import { ENTRY } from "../session/entries.ts";

type UserContent = Extract<SessionMessageEntry["message"], { role: "user" }>["content"];

export function contentOf(content: UserContent): { text: string; images: number } {
  if (typeof content === "string") return { text: content, images: 0 };
  const texts = content.flatMap((part) => (part.type === "text" ? [part.text] : []));
  return { text: texts.join("\n"), images: content.length - texts.length };
}

type Reply = Extract<SessionMessageEntry["message"], { role: "assistant" }>;

/** What the user is shown of a message of the agent's: no thinking, and no tool call. */
export const visibleText = ({ content }: Reply): string =>
  content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");

/** The last that the agent has said, unless the user has spoken since. */
export function lastReply(branch: readonly SessionEntry[]): string | undefined {
  for (const entry of branch.toReversed()) {
    if (entry.type !== "message") continue;
    if (entry.message.role === "user") break;
    const text = entry.message.role === "assistant" ? visibleText(entry.message) : "";
    if (text.trim()) return text;
  }
  return undefined;
}

function itemOf(entry: SessionEntry): HistoryItem | undefined {
  if (entry.type === "message" && entry.message.role === "user")
    return { kind: "message", ...contentOf(entry.message.content) };
  if (entry.type === "message" && entry.message.role === "assistant")
    return { kind: "reply", text: visibleText(entry.message) };
  if (entry.type !== "custom" || !entry.data) return undefined;
  if (entry.customType === ENTRY.provenance) return { kind: "provenance", provenance: entry.data as Provenance };
  if (entry.customType === ENTRY.event) return { kind: "event", event: entry.data as IntentEvent };
  // Only our own tool writes these. A tool's result would not do: other extensions can rewrite or imitate it.
  if (entry.customType === ENTRY.answer)
    return { ...(entry.data as { question: string; answer: string }), kind: "answer" };
  return undefined;
}

/** What one branch says about the user's intent. */
export function historyOf(branch: readonly SessionEntry[]): HistoryItem[] {
  const items: HistoryItem[] = [];
  for (const entry of branch) {
    // Going back to a message leaves its provenance behind, and an extension may be the next to speak.
    const item = itemOf(entry);
    if ((entry.type === "custom_message" || item?.kind === "event") && items.at(-1)?.kind === "provenance") items.pop();
    if (item) items.push(item);
  }
  return items;
}
