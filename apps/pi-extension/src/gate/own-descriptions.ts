import { confirmationOfTool, type Gate, type OwnDescription, parseToolEffects, type Standing } from "@piexis/core";
import { messageOf, printable } from "@piexis/shared";
import { claimedBy } from "../guard/tools.ts";
import type { Session } from "../session/session.ts";

/** What extensions say of their own tools that the user has not confirmed, and what is wrong with the rest. */
export async function unconfirmedTools(
  { pi }: Session,
  gate: Gate,
): Promise<{ items: Standing["unconfirmed"]; faults: string[] }> {
  const { confirmed, config } = await gate.store.load();
  const items: Standing["unconfirmed"][number][] = [];
  const faults: string[] = [];
  for (const tool of pi.getAllTools()) {
    const { name, sourceInfo } = tool;
    const effects = claimedBy(tool);
    // An MCP server's annotations are not an extension's, and the user's own description wins.
    if (effects === undefined || sourceInfo.path.startsWith("builtin:") || Object.hasOwn(config.tools, name)) continue;
    try {
      await parseToolEffects(effects);
      const item = confirmationOfTool(name, { by: sourceInfo.path, effects: effects as OwnDescription["effects"] });
      if (!Object.hasOwn(confirmed, item.id)) items.push(item);
    } catch (error) {
      faults.push(printable(`Ignoring what ${sourceInfo.path} says of its tool ${name}: ${messageOf(error)}`));
    }
  }
  return { items, faults };
}
