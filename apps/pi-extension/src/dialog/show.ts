import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { printable } from "@piexis/shared";
import { Dialog } from "./component.ts";
import type { Option, Picked, Sheet } from "./sheet.ts";

const SPACER = "piexis-dialog";
/** The lines of an empty editor and a footer, which the dialog covers. */
const COVERED = 5;

/**
 * An overlay leaves the draft alone, and no widget can push it off the screen. A spacer beneath it lifts the
 * conversation, so that the agent's last words stay in sight.
 */
export async function showInTerminal<T>(
  ui: ExtensionUIContext,
  sheet: Sheet<T>,
  signal: AbortSignal,
): Promise<Picked<T> | undefined> {
  if (signal.aborted) return undefined;
  const closed = new AbortController();
  try {
    return await ui.custom<Picked<T> | undefined>(
      (tui, theme, keys, done) => {
        signal.addEventListener("abort", () => done(undefined), { signal: closed.signal });
        const dialog = new Dialog(sheet, { tui, theme, keys, done });
        const render = (width: number) => dialog.render(width).slice(COVERED).fill("");
        ui.setWidget(SPACER, () => ({ render, invalidate: () => undefined }), { placement: "belowEditor" });
        return dialog;
      },
      {
        overlay: true,
        overlayOptions: { anchor: "bottom-left", width: "100%" },
        blocked: { kind: "permission", message: printable(sheet.title) },
      },
    );
  } finally {
    closed.abort();
    ui.setWidget(SPACER, undefined);
  }
}

/** An RPC client draws the choices itself. `title` is already printable. */
export async function showToClient<T>(
  ui: ExtensionUIContext,
  title: string,
  options: readonly Option<T>[],
  signal: AbortSignal,
): Promise<Picked<T> | undefined> {
  const labels = options.map(({ label }) => printable(label));
  const answer = await ui.select(title, labels, { signal, blockedKind: "permission" });
  // It can answer with anything at all.
  const option = options.find((_, index) => labels[index] === answer);
  if (option?.asks === undefined) return option && { value: option.value };
  const text: unknown = await ui.input(option.asks, undefined, { signal });
  return { value: option.value, text: typeof text === "string" ? text : undefined };
}
