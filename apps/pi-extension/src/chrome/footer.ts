import { basename } from "node:path";
import type { Theme, ThemeColor } from "@earendil-works/pi-coding-agent";
import { replaceControlCharacters, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import { STATUS } from "../session/status.ts";

export type Activity = "Ready" | "Working" | "Waiting for you";

export interface Readings {
  readonly activity: Activity;
  /** By key, Piexis's own among them. */
  readonly statuses: ReadonlyMap<string, string>;
  readonly folder: string;
  /** The branch and the session's name. */
  readonly labels: readonly string[];
  readonly model: string;
  /** The part of the context window that is used, in per cent. */
  readonly context: number | undefined;
  readonly cost: number;
}

const ACTIVITY_COLOURS: Readonly<Record<Activity, ThemeColor>> = {
  Ready: "success",
  Working: "accent",
  "Waiting for you": "warning",
};
const MAX_STATUS_LINES = 3;

function statusesOf({ activity, statuses }: Readings, theme: Theme): string[] {
  const mode = statuses.get(STATUS.mode) ?? "Piexis is not loaded";
  const isUnguarded = /^(?:Bypass|Piexis is)/.test(mode);
  const ours = (key: string) => Number(key.startsWith("piexis-"));
  const others = [...statuses]
    .filter(([key, text]) => key !== STATUS.mode && text.trim() !== "")
    .toSorted(([one], [other]) => ours(other) - ours(one) || one.localeCompare(other))
    // Other extensions colour their statuses, so escape codes stay.
    .map(([key, text]) => theme.fg(key === STATUS.quarantine ? "warning" : "muted", text.replace(/\s+/g, " ").trim()));
  return [
    theme.style(mode, { fg: isUnguarded ? "error" : "accent", bold: true }),
    ...others,
    theme.fg(ACTIVITY_COLOURS[activity], activity),
  ];
}

/** Puts as many items on each line as it holds. */
function flow(items: readonly string[], separator: string, width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = [...lines.slice(-1), item].join(separator);
    if (visibleWidth(longer) <= width) lines.splice(-1, 1, longer);
    else lines.push(item);
  }
  return [...lines.slice(0, MAX_STATUS_LINES - 1), lines.slice(MAX_STATUS_LINES - 1).join(separator)].filter(Boolean);
}

function usageOf({ model, context, cost }: Readings, theme: Theme): string[] {
  const colour = context === undefined || context <= 70 ? "dim" : context <= 90 ? "warning" : "error";
  return [
    theme.fg("dim", replaceControlCharacters(model)),
    ...(context === undefined ? [] : [theme.fg(colour, `context ${Math.round(context)}%`)]),
    ...(cost < 0.005 ? [] : [theme.fg("dim", `$${cost.toFixed(2)}`)]),
  ];
}

/** The statuses, the mode first, then where Pi is and what it has used. */
export function footerOf(readings: Readings, theme: Theme, width: number): string[] {
  const separator = theme.fg("dim", " · ");
  const usage = usageOf(readings, theme).join(separator);
  const room = Math.max(0, width - visibleWidth(usage) - 2);
  const placeIn = (folder: string) => replaceControlCharacters([folder, ...readings.labels].join(" · "));
  const folder = visibleWidth(placeIn(readings.folder)) <= room ? readings.folder : basename(readings.folder);
  const place = truncateToWidth(placeIn(folder), room, "…", true);
  return [...flow(statusesOf(readings, theme), separator, width), `${theme.fg("dim", place)}  ${usage}`].map((line) =>
    truncateToWidth(line, width, "…"),
  );
}
