import type { ExtensionContext, ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import type { Answer, Question } from "@piexis/core";
import { Dialog } from "./component.ts";
import { diffOf } from "./diff.ts";
import { headingOf, layout } from "./layout.ts";
import { plainText } from "./lines.ts";
import type { Content } from "./sections.ts";

/** An RPC client wraps lines itself, so this only bounds the title. */
const TITLE_SIZE = { width: 240, height: 32 };
const SPACER = "piexis-dialog";
/** The lines of an empty editor and a footer, which the dialog covers. */
const COVERED = 5;

async function askClient(ui: ExtensionUIContext, content: Content, signal: AbortSignal): Promise<Answer | undefined> {
  const title = layout(content, TITLE_SIZE).lines.map(plainText).join("\n");
  const labels = content.choices.map(({ label }) => label);
  const picked = await ui.select(title, labels, { signal, blockedKind: "permission" });
  // An RPC client can answer with anything at all.
  const choice = content.choices.find(({ label }) => label === picked);
  if (choice?.kind !== "deny-and-instruct") return choice && { choice };
  const instruction: unknown = await ui.input("What should the agent do instead?", undefined, { signal });
  return { choice, instruction: typeof instruction === "string" ? instruction : undefined };
}

/**
 * An overlay leaves the draft alone, and no widget can push it off the screen. A spacer beneath it lifts the
 * conversation, so that the agent's last words stay in sight.
 */
async function askTerminal(ui: ExtensionUIContext, content: Content, signal: AbortSignal): Promise<Answer | undefined> {
  const closed = new AbortController();
  try {
    return await ui.custom<Answer | undefined>(
      (tui, theme, keys, done) => {
        signal.addEventListener("abort", () => done(undefined), { signal: closed.signal });
        const dialog = new Dialog(content, { tui, theme, keys, done });
        const render = (width: number) => dialog.render(width).slice(COVERED).fill("");
        ui.setWidget(SPACER, () => ({ render, invalidate: () => undefined }), { placement: "belowEditor" });
        return dialog;
      },
      {
        overlay: true,
        overlayOptions: { anchor: "bottom-left", width: "100%" },
        blocked: { kind: "permission", message: headingOf(content) },
      },
    );
  } finally {
    closed.abort();
    ui.setWidget(SPACER, undefined);
  }
}

/** Shows a question of the gate. The caller has queued it. */
export async function ask({ ui, mode }: ExtensionContext, question: Question, signal: AbortSignal) {
  const content = { ...question, diff: diffOf(question) };
  if (signal.aborted) return undefined;
  return mode === "tui" ? askTerminal(ui, content, signal) : askClient(ui, content, signal);
}
