import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** A Pi extension that keeps saying what this is. */
export default function label(pi: ExtensionAPI): void {
  pi.on("session_start", (_event, { ui }) => ui.setStatus("demo", "demo: the model is scripted"));
}
