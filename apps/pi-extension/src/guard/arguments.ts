import {
  type ExtensionAPI,
  ExtensionRunner,
  type ToolCallEvent,
  type ToolCallEventResult,
} from "@earendil-works/pi-coding-agent";
import { watchMethod } from "../session/watch.ts";

type Admit = (event: ToolCallEvent, input: object) => Promise<ToolCallEventResult | undefined>;

/**
 * Has `admit` judge each call after all other extensions have had their turn, so that it sees their rewrites. `input`
 * is the object that the tool will get. It is not `event.input` if someone has assigned a new one, which Pi ignores.
 */
export function onFinalCall(pi: ExtensionAPI, admit: Admit): void {
  const watched = new WeakSet<ToolCallEvent>();
  // Other sessions of this process have their calls watched too, but only ours reach our handler.
  const ours = new WeakSet<ToolCallEvent>();
  watchMethod(pi, ExtensionRunner, "emitToolCall", (_runner, args) => {
    const event = args[0] as ToolCallEvent;
    const { input } = event;
    watched.add(event);
    return async (handled) => {
      const result = (await handled) as ToolCallEventResult | undefined;
      return result?.block || !ours.has(event) ? result : ((await admit(event, input)) ?? result);
    };
  });
  // A Pi that delivers calls some other way still has them judged, in our turn.
  pi.on("tool_call", (event) => (watched.has(event) ? void ours.add(event) : admit(event, event.input)));
}

export function deepFreeze(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  for (const inner of Object.values(Object.freeze(value))) deepFreeze(inner);
}
