import {
  type ExtensionAPI,
  ExtensionRunner,
  type ToolResultEvent,
  type ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { watchMethod } from "../session/watch.ts";

type Mask = (event: ToolResultEvent, result: ToolResultEventResult) => Promise<ToolResultEventResult>;

/**
 * Has `mask` change each result after all other extensions have had their turn, just before Pi stores and sends it. Pi
 * ignores a handler that throws, but if `mask` does, the error takes the result's place.
 */
export function onFinalResult(pi: ExtensionAPI, mask: Mask): void {
  // Other sessions of this process have their results watched too, but only ours reach our handler.
  const ours = new WeakSet<object>();
  pi.on("tool_result", ({ input }) => void ours.add(input));
  watchMethod(pi, ExtensionRunner, "emitToolResult", (_runner, args) => async (handled) => {
    const event = args[0] as ToolResultEvent;
    const changed = (await handled) as ToolResultEventResult | undefined;
    if (!ours.has(event.input)) return changed;
    const { content, details, structuredContent, isError, usage } = event;
    const result = changed ?? { content, details, structuredContent, isError, usage };
    const masked = await mask(event, result);
    return masked === result ? changed : masked;
  });
}
