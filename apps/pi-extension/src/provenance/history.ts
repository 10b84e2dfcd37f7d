import type { SessionEntry, SessionMessageEntry } from "@earendil-works/pi-coding-agent";
import type { HistoryItem, Provenance } from "@piexis/core";
import { ENTRY } from "../session/entries.ts";

type UserContent = Extract<SessionMessageEntry["message"], { role: "user" }>["content"];

export function contentOf(content: UserContent): { text: string; images: number } {
  if (typeof content === "string") return { text: content, images: 0 };
  const texts = content.flatMap((part) => (part.type === "text" ? [part.text] : []));
  return { text: texts.join("\n"), images: content.length - texts.length };
}

function itemOf(entry: SessionEntry): HistoryItem | undefined {
  if (entry.type === "message" && entry.message.role === "user")
    return { kind: "message", ...contentOf(entry.message.content) };
  if (entry.type === "message" && entry.message.role === "assistant") return { kind: "reply" };
  if (entry.type !== "custom" || !entry.data) return undefined;
  if (entry.customType === ENTRY.provenance) return { kind: "provenance", provenance: entry.data as Provenance };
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
    if (entry.type === "custom_message" && items.at(-1)?.kind === "provenance") items.pop();
    const item = itemOf(entry);
    if (item) items.push(item);
  }
  return items;
}
