import { homedir } from "node:os";
import { sep } from "node:path";
import type { ExtensionAPI, ExtensionContext, SessionEntry, Theme } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import { type Activity, footerOf, type Readings } from "./footer.ts";

const HINTS = { "Alt+M": "mode", "/permissions": "rules and undo", "/hotkeys": "keys" };

function headerOf(theme: Theme, width: number): string[] {
  const hints = Object.entries(HINTS).map(([key, what]) => `${theme.fg("muted", key)} ${theme.fg("dim", what)}`);
  const name = theme.style("Piexis", { fg: "accent", bold: true });
  return [truncateToWidth(` ${name}  ${hints.join(theme.fg("dim", " · "))}`, width, "…")];
}

function costOf(entry: SessionEntry): number {
  const holder = entry.type === "message" ? entry.message : entry;
  return "usage" in holder ? (holder.usage?.cost.total ?? 0) : 0;
}

/** Both figures take a pass over the session, and the footer is drawn for every frame. */
function watchUsage(ctx: ExtensionContext): () => Pick<Readings, "context" | "cost"> {
  let last: (Pick<Readings, "context" | "cost"> & { key: string }) | undefined;
  return () => {
    const key = `${ctx.sessionManager.getLeafId()} ${ctx.model?.contextWindow}`;
    if (last?.key === key) return last;
    const cost = ctx.sessionManager.getEntries().reduce((sum, entry) => sum + costOf(entry), 0);
    return (last = { key, cost, context: ctx.getContextUsage()?.percent ?? undefined });
  };
}

function modelOf({ model, thinkingLevel }: ExtensionContext): string {
  if (!model) return "no model";
  return model.reasoning ? `${model.id} (thinking ${thinkingLevel ?? "off"})` : model.id;
}

/** The header and the footer. They only show what the gate publishes as statuses, so it works the same without them. */
export default function chrome(pi: ExtensionAPI): void {
  let prompts = 0;
  pi.on("ui_prompt_start", () => {
    prompts++;
  });
  pi.on("ui_prompt_end", () => {
    prompts--;
  });

  pi.on("session_start", (_event, ctx) => {
    if (ctx.mode !== "tui") return;
    const home = homedir();
    const folder = (ctx.cwd + sep).startsWith(home + sep) ? `~${ctx.cwd.slice(home.length)}` : ctx.cwd;
    const usage = watchUsage(ctx);
    const activity = (): Activity => (prompts > 0 ? "Waiting for you" : ctx.isIdle() ? "Ready" : "Working");

    if (pi.getSettings().quietStartup !== true)
      ctx.ui.setHeader(() => ({ render: (width) => headerOf(ctx.ui.theme, width), invalidate: () => undefined }));
    ctx.ui.setFooter((tui, _theme, data) => {
      const redraw = () => tui.requestRender();
      const stops = [
        data.onBranchChange(redraw),
        pi.on("agent_settled", redraw),
        pi.on("ui_prompt_start", redraw),
        pi.on("ui_prompt_end", redraw),
      ];
      const readings = (): Readings => ({
        ...usage(),
        activity: activity(),
        statuses: data.getExtensionStatuses(),
        folder,
        labels: [data.getGitBranch(), ctx.sessionManager.getSessionName()].flatMap((part) => part ?? []),
        model: modelOf(ctx),
      });
      return {
        render: (width) => footerOf(readings(), ctx.ui.theme, width),
        invalidate: () => undefined,
        dispose: () => stops.forEach((stop) => stop()),
      };
    });
  });
}
