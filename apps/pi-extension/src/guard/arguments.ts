import { type ExtensionAPI, ExtensionRunner, type ToolCallEvent } from "@earendil-works/pi-coding-agent";
import { watchMethod } from "../watch.ts";

/**
 * Returns a function that gives the object which the tool will get. It is not `event.input` if an earlier extension has
 * assigned a new one, which Pi ignores.
 */
export function trackArguments(pi: ExtensionAPI): (event: ToolCallEvent) => object {
  const originals = new WeakMap<ToolCallEvent, object>();
  let stop: (() => void) | undefined;
  pi.on("session_start", () => {
    stop ??= watchMethod(ExtensionRunner.prototype, "emitToolCall", (_runner, args) => {
      const event = args[0] as ToolCallEvent;
      originals.set(event, event.input);
      return undefined;
    });
  });
  pi.on("session_shutdown", () => stop?.());
  return (event) => originals.get(event) ?? event.input;
}

export function deepFreeze(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  for (const inner of Object.values(Object.freeze(value))) deepFreeze(inner);
}
