const START = "[piexis-masked ";
/** For `sed` and its kin, the brackets are escaped. */
const MARKER = /\[piexis-masked [\w .-]{1,64}\\{0,2}\]/g;

/** What stands in a result in place of a secret. */
export const markerFor = (name: string): string => `${START}${name.replace(/[^\w .-]/g, "_").slice(0, 64)}]`;

export function markersIn(value: unknown): string[] {
  if (typeof value === "string" && !value.includes(START)) return [];
  if (typeof value === "string") return (value.match(MARKER) ?? []).map((marker) => marker.replaceAll("\\", ""));
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(markersIn) : [];
}
