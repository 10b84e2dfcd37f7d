const START = "[piexis-masked ";
const MARKER = /\[piexis-masked [\w .-]{1,64}\]/g;

/** What stands in a result in place of a secret. */
export const markerFor = (name: string): string => `${START}${name.replace(/[^\w .-]/g, "_").slice(0, 64)}]`;

export function markersIn(value: unknown): string[] {
  if (typeof value === "string") return value.includes(START) ? (value.match(MARKER) ?? []) : [];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(markersIn) : [];
}
